"""What people attach to a project without changing it: tags, groups and bookmarks, each in a YAML file."""
