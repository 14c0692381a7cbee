"""Devices, the others who play on them, and deleting a person."""
