"""Score pads, for games with real tiles."""
