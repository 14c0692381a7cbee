"""Starting a server, and what its operator sees."""
