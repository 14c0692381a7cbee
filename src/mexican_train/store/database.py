"""Opening a database: durability settings and migrations."""

from __future__ import annotations

import sqlite3
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from mexican_train.store.errors import StoreError

_BUSY_SECONDS = 10


def open_database(url: str) -> sa.Engine:
    """Connect, and bring the schema up to date."""
    try:
        parsed = sa.make_url(url)
    except (sa.exc.ArgumentError, ValueError):
        raise StoreError("the database must be given as a URL, such as sqlite:///games.sqlite3") from None
    try:
        is_sqlite = parsed.get_backend_name() == "sqlite"
        engine = _sqlite_engine(parsed) if is_sqlite else sa.create_engine(parsed, hide_parameters=True)
        with for_writing(engine).begin() as connection:
            _migrate(connection)
    except (sa.exc.SQLAlchemyError, sqlite3.Error, ImportError, OSError, StoreError) as error:
        raise StoreError(f"cannot open the database {parsed}: {cause(error)}") from None
    return engine


def for_writing(engine: sa.Engine) -> sa.Engine:
    return engine.execution_options(writing=True)


def cause(error: BaseException) -> str:
    """The driver's own words, without the statement."""
    return str(getattr(error, "orig", None) or error)


def _sqlite_engine(url: sa.URL) -> sa.Engine:
    if not url.database or url.database == ":memory:":
        raise StoreError("every move is stored on disk, so name a file")
    path = Path(url.database).expanduser()
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)  # It holds every hand.
    engine = sa.create_engine(
        url.set(database=str(path)), connect_args={"timeout": _BUSY_SECONDS}, hide_parameters=True
    )

    @sa.event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        connection.isolation_level = None  # The driver would open no transaction for DDL.
        # Anything less than FULL can lose a commit when the power goes.
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            connection.execute(f"PRAGMA {pragma}")

    @sa.event.listens_for(engine, "begin")
    def begin(connection: sa.Connection) -> None:
        # A transaction that reads first and writes later fails at once if another writer got in between.
        writing = connection.get_execution_options().get("writing")
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")

    return engine


def _migrate(connection: sa.Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    found = MigrationContext.configure(connection).get_current_revision()
    if found is not None and found not in known:
        raise StoreError(f"it was written by a newer release (schema {found}); upgrade Mexican Train")
    command.upgrade(config, "head")
