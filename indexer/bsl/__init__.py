"""The 1C:Enterprise language: text in, syntax and facts out."""
