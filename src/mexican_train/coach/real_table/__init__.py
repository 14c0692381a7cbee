"""A position at a real table: what a player tells of it, whether that can be, and what a move makes of it."""
