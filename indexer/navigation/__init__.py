"""Questions about one tree: its objects, modules and markers."""
