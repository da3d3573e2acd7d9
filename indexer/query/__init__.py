"""The 1C query language: text in; a tree, the metadata that it uses and its problems out."""
