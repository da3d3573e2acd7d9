"""The server: one for each home, with MCP over HTTP and a private control port."""
