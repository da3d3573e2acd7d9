"""Questions about history: who changed what, and when."""
