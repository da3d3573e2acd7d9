"""Edits: planned on a draft, checked, logged, and replayed to disk."""
