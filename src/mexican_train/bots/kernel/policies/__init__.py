"""How the kernel's bots choose a move, and the network of `strong`."""
