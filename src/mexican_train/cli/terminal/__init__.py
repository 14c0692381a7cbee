"""The game in a terminal: one person in seat 0, and bots in the others."""
