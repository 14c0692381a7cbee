"""What every request passes through: guards, identity, limits and the client's files."""
