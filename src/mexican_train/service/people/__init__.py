"""What a server does for a player, across their games."""
