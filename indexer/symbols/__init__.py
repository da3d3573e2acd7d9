"""Ranked search of methods and objects, by name or in plain words."""
