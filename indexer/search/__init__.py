"""Text search: the index narrows, and the true pattern decides."""
