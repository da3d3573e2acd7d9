"""Help with code that is being read or written: definitions, what a name is, and what may be typed next."""
