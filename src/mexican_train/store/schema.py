"""The tables as they are after the last migration."""

import sqlalchemy as sa

metadata = sa.MetaData()

# One row for each log: a table's, a score pad's or a record book's.
# Everything here but the id can be derived from the log. It exists to be searched.
tables = sa.Table(
    "tables",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("code", sa.Text, nullable=False, unique=True),
    sa.Column("phase", sa.Text, nullable=False),
    sa.Column("updated", sa.Double, nullable=False),
    sa.Column("wake_at", sa.Double, index=True),
    sa.Column("summary", sa.Text, nullable=False),
    sa.Column("kind", sa.Text, nullable=False, server_default="table"),
    sa.Column("book", sa.Text, index=True),
    sa.Index("ix_tables_phase_updated", "phase", "updated"),
)

entries = sa.Table(
    "entries",
    metadata,
    sa.Column("table_id", sa.Text, sa.ForeignKey("tables.id"), primary_key=True),
    sa.Column("seq", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("command", sa.Text),
    sa.Column("data", sa.Text, nullable=False),
    sqlite_with_rowid=False,
)

seats = sa.Table(
    "seats",
    metadata,
    sa.Column("table_id", sa.Text, sa.ForeignKey("tables.id"), primary_key=True),
    sa.Column("device", sa.Text, primary_key=True, index=True),
    # When the device removed the game from its own list. This is in no log.
    sa.Column("removed", sa.Double),
)

house_rules = sa.Table(
    "house_rules",
    metadata,
    sa.Column("device", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("data", sa.Text, nullable=False),
)

documents = sa.Table(
    "documents",
    metadata,
    sa.Column("kind", sa.Text, primary_key=True),
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("data", sa.Text, nullable=False),
)

# A device with no row here is a player by itself.
devices = sa.Table(
    "devices",
    metadata,
    sa.Column("device", sa.Text, primary_key=True),
    sa.Column("player", sa.Text, nullable=False, index=True),
)

#: What is kept of a player outside the logs, by the column `device`. It is downloaded and deleted with them.
PERSONAL = (
    house_rules,
    devices,
)
#: What is worth a backup and belongs to no log.
APART_FROM_LOGS = (
    documents,
    *PERSONAL,
)
#: In an order that can be inserted.
LASTING = (tables, entries, seats, *APART_FROM_LOGS)

servers = sa.Table(
    "servers",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("seen", sa.Double, nullable=False),
)

presence = sa.Table(
    "presence",
    metadata,
    sa.Column("table_id", sa.Text, primary_key=True),
    sa.Column("server", sa.Text, primary_key=True),
    sa.Column("devices", sa.Text, nullable=False),
)
