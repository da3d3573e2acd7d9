"""Creating and changing metadata by name. Each kind of edit has its module."""
