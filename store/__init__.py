"""PostgreSQL: the tables, the event log, one named function per query, and the private cluster."""
