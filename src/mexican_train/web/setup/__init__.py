"""The forms that open a game, and the rules in words."""
