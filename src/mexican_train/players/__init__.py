"""A person without an account: their devices, and what is kept of them outside the games."""
