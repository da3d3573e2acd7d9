"""Comparing revisions in 1C terms."""
