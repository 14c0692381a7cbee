"""Renders scenes of tiles, and trains the two networks on them. It needs the `train` extra."""
