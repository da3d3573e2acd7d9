"""Edits of projects as wholes."""
