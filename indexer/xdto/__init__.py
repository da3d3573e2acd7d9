"""XDTO packages as they refer to one another."""
