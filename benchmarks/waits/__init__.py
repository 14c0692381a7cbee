"""Every wait that a user has, beside what its job needs. docs/speed.md has the method."""
