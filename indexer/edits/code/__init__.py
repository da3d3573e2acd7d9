"""Changing the code of modules."""
