"""A round by the rules: the kernel's counterpart of the referee."""
