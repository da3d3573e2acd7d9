"""Turning the values that a caller sends into those of the model, or refusing them."""
