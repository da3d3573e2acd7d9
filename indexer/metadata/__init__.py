"""Metadata in the EDT and Designer formats: text in, one model out."""
