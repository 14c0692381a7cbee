"""Web Push: the one case in which the server contacts another host."""
