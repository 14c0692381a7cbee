"""A table: its entries, state, commands and views. It is pure: no clock, socket, thread or database."""
