"""Readers of 1C sources, and the work done with what they read."""
