"""A table's pages, links and socket."""
