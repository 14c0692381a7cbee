"""Score pads, and importing old sheets."""
