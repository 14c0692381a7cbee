"""Counting the tiles in a photo."""
