"""Tiles from a photo. Two small networks do it: one finds the tiles, and one reads each."""
