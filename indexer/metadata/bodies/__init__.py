"""Readers of the files that hold an object's content, as opposed to its description."""
