"""The durable log of each table, pad and book, and the indexes that find them. It never looks inside an entry."""

from mexican_train.rows import Row
from mexican_train.store.appends import Append, Credit
from mexican_train.store.errors import Conflict, StoreError
from mexican_train.store.listings import Listing
from mexican_train.store.store import Store

__all__ = ["Append", "Conflict", "Credit", "Listing", "Row", "Store", "StoreError"]
