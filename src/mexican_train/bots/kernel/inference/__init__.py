"""From what one seat has seen to deals that agree with it."""
