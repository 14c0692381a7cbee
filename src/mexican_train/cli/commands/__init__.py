"""One file for each subcommand, or for two that belong together."""
