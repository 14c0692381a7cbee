"""A book's statistics and its ladder."""
