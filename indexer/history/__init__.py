"""The past: revisions, their trees, and what each changed."""
