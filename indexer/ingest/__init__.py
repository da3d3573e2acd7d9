"""From files on disk to events in the log, and from the log to the derived tables."""
