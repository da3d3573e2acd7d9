"""References to metadata objects and their members."""
