"""Score pads, for games with real tiles. Like `tables`, it is pure."""
