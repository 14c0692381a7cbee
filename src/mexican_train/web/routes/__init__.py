"""One module for each group of routes. docs/protocol.md lists them all."""
