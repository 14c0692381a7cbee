"""How servers that share PostgreSQL hear of each other's changes.

A notification can be lost, so whoever starts listening reads everything again, and no race is
ever decided by one.
"""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable, Sequence
from typing import Any, Final

import sqlalchemy as sa

from mexican_train.store.database import cause

#: In place of a `seq`: who is connected to this log has changed, or it was deleted.
LOOK_AGAIN: Final = 0
#: In place of a `seq`, after a person in place of a log: their sessions or their rights have changed.
PERSON_CHANGED: Final = -1

_CHANNEL = "mexican_train"
_MOST_AT_ONCE = 100  # A notification holds under 8,000 bytes.

logger = logging.getLogger(__name__)


def is_shared(engine: sa.Engine | sa.Connection) -> bool:
    return engine.dialect.name == "postgresql"


def tell_servers(connection: sa.Connection, changes: Sequence[tuple[str, int]]) -> None:
    """Tell every server of these logs and their last `seq`, once the transaction commits."""
    for first in range(0, len(changes) if is_shared(connection) else 0, _MOST_AT_ONCE):
        payload = " ".join(f"{log_id}:{seq}" for log_id, seq in changes[first : first + _MOST_AT_ONCE])
        connection.execute(sa.select(sa.func.pg_notify(_CHANNEL, payload)))


class Listener:
    """Both callbacks are called in a thread of its own. `resumed` means that something may have been missed."""

    def __init__(self, engine: sa.Engine, heard: Callable[[str, int], object], resumed: Callable[[], object]) -> None:
        self._engine, self._heard, self._resumed = engine, heard, resumed
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name="store-listener", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def _run(self) -> None:
        while not self._closed.is_set():
            try:
                self._listen()
            except Exception as error:
                logger.warning("Lost the database's notifications, and will listen again: %s", cause(error))
                self._closed.wait(1)

    def _listen(self) -> None:
        pooled = self._engine.raw_connection()
        driver: Any = pooled.driver_connection
        pooled.detach()
        with driver:
            driver.autocommit = True
            driver.execute(f"LISTEN {_CHANNEL}")
            self._resumed()
            while not self._closed.is_set():
                for notification in driver.notifies(timeout=0.5):
                    for change in notification.payload.split():
                        log_id, _, seq = change.rpartition(":")
                        self._heard(log_id, int(seq))
