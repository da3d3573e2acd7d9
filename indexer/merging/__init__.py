"""Applying what another revision changed to the working tree."""
