"""Changing an object together with all that refers to it: renaming, deleting, cloning and adopting."""
