"""The sockets of tables and score pads."""
