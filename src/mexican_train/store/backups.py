"""Copying a database while its server runs. A backup is itself an SQLite database."""

from __future__ import annotations

import shutil
import sqlite3
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from mexican_train.store.database import cause, for_writing, open_database, parse_url, sqlite_file, url_of
from mexican_train.store.errors import StoreError
from mexican_train.store.peers import is_shared
from mexican_train.store.schema import APART_FROM_LOGS, LASTING, entries, seats, tables

_ROWS_AT_ONCE = 5000
#: Few enough that a running game never waits long for the database.
_LOGS_AT_ONCE = 5


@contextmanager
def _opened(url: str) -> Iterator[sa.Engine]:
    engine = open_database(url)
    try:
        yield engine
    except sa.exc.SQLAlchemyError as error:
        raise StoreError(cause(error)) from None
    finally:
        engine.dispose()


def _dicts(rows: Any) -> list[dict[str, Any]]:
    return [row._asdict() for row in rows]


def back_up(url: str, file: Path) -> Counter[str]:
    """Write the database as it is at one moment to a new file. Counts the logs of each kind."""
    if file.exists():
        raise StoreError(f"{file} already exists; name a new file")
    if (source_file := sqlite_file(parse_url(url))) and not source_file.exists():
        raise StoreError(f"there is no database at {source_file}")
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        draft = Path(folder) / "draft"
        with _opened(url) as source, _opened(url_of(draft)) as copy:
            options = {"isolation_level": "REPEATABLE READ"} if is_shared(source) else {}
            with source.execution_options(**options).begin() as reading, for_writing(copy).begin() as writing:
                for table in LASTING:
                    for rows in reading.execute(table.select().execution_options(yield_per=_ROWS_AT_ONCE)).partitions():
                        writing.execute(table.insert(), _dicts(rows))
                counts = Counter(writing.scalars(sa.select(tables.c.kind)))
        draft.rename(file)
    return counts


def restore(file: Path, url: str) -> Counter[str]:
    """Add what the backup has and the database lacks. Nothing that is there is changed, so it can be run again.

    Counts the logs added of each kind, those `already there`, and those whose code is `taken` by another.
    """
    with tempfile.TemporaryDirectory() as folder:
        # An older backup is migrated, and that must not happen to the file itself.
        copy = Path(folder) / file.name
        for suffix in ("", "-wal") if Path(f"{file}-wal").exists() else ("",):
            shutil.copyfile(f"{file}{suffix}", f"{copy}{suffix}")
        _check(copy, file)
        with _opened(url_of(copy)) as source, source.connect() as reading, _opened(url) as target:
            counts: Counter[str] = Counter()
            for logs in reading.execute(tables.select()).partitions(_LOGS_AT_ONCE):
                with for_writing(target).begin() as writing:
                    counts.update(_restore_log(log, reading, writing) for log in _dicts(logs))
            for table in APART_FROM_LOGS:
                for rows in reading.execute(table.select()).partitions(100):
                    with for_writing(target).begin() as writing:
                        for row in _dicts(rows):
                            same = [column == row[column.name] for column in table.primary_key]
                            if writing.execute(table.select().where(*same)).first() is None:
                                writing.execute(table.insert(), row)
    return counts


def _check(copy: Path, named: Path) -> None:
    try:
        with closing(sqlite3.connect(copy)) as database:
            fault = _fault_in(database, copy.stat().st_size)
    except sqlite3.Error as error:
        fault = str(error)
    if fault:
        raise StoreError(f"{named} is not a whole backup of Mexican Train: {fault}")


def _fault_in(database: sqlite3.Connection, size: int) -> str | None:
    """SQLite reads what is missing of a page as zeros, and its own check does not look inside a text."""
    if not {("alembic_version",), ("entries",)} <= set(database.execute("SELECT name FROM sqlite_master")):
        return "it holds no games"
    if size % database.execute("PRAGMA page_size").fetchone()[0]:
        return "it is cut short"
    zeroed = "SELECT 1 FROM entries WHERE instr(CAST(data AS BLOB), x'00') LIMIT 1"
    if database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",) or database.execute(zeroed).fetchone():
        return "it is damaged"
    return None


def _restore_log(log: dict[str, Any], reading: sa.Connection, writing: sa.Connection) -> str:
    same = sa.select(tables.c.id).where((tables.c.id == log["id"]) | (tables.c.code == log["code"]))
    if found := writing.scalars(same).all():
        return "already there" if log["id"] in found else "taken"
    writing.execute(tables.insert(), log)
    for table in (entries, seats):
        if rows := _dicts(reading.execute(table.select().where(table.c.table_id == log["id"]))):
            writing.execute(table.insert(), rows)
    return str(log["kind"])
