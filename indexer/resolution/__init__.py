"""What names in code mean: found in a piece alone when it is indexed, and resolved in a tree when asked."""
