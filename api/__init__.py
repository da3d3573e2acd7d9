"""The command line, the MCP server and its tools, and the settings."""
