class StoreError(Exception):
    """The database could not be opened, read or written. A failed write leaves nothing behind."""


class Conflict(Exception):
    """Somebody else appended at this place in the log first, or took this log's code."""
