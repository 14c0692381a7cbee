"""The durable log of each table, and the indexes that find tables. It never looks inside an entry."""

from mexican_train.store.errors import Conflict, StoreError
from mexican_train.store.store import Append, Listing, Row, Store

__all__ = ["Append", "Conflict", "Listing", "Row", "Store", "StoreError"]
