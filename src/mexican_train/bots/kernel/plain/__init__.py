"""What lets the kernel's own source run without Numba: well enough to score plays, but too slowly for playouts."""
