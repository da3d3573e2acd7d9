"""Writing metadata: objects and text in, text out."""
