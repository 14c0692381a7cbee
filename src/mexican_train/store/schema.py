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
    # Null for a table from before `results`, until its rows there have been made.
    sa.Column("credited", sa.Boolean, index=True),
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
    # Nor are these: when it last left the table, and the `seq` up to which it has read the chat.
    sa.Column("seen", sa.Double),
    sa.Column("chat_read", sa.Integer),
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
    sa.Column("label", sa.Text, nullable=False),
    sa.Column("added", sa.Double, nullable=False),
    # Its cookie opens nothing any more. Logs still know the player by it, so the row stays.
    sa.Column("shut_out", sa.Boolean, nullable=False),
)

profiles = sa.Table(
    "profiles",
    metadata,
    sa.Column("device", sa.Text, primary_key=True),
    sa.Column("data", sa.Text, nullable=False),
)

# Short codes, and with no `expires` recovery links. `device` made it.
join_keys = sa.Table(
    "join_keys",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("device", sa.Text, nullable=False, index=True),
    sa.Column("made", sa.Double, nullable=False),
    sa.Column("expires", sa.Double),
)

# What one person did in one game, for each of their seat's devices. It outlives a table that expires.
results = sa.Table(
    "results",
    metadata,
    sa.Column("table_id", sa.Text, primary_key=True),
    sa.Column("seat", sa.Text, primary_key=True),
    sa.Column("device", sa.Text, primary_key=True, index=True),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("data", sa.Text, nullable=False),
    # What has been worked out of its rounds since, and whether more is to be.
    sa.Column("study", sa.Text),
    sa.Column("unstudied", sa.Boolean, nullable=False),
    sa.Index("ix_results_unstudied_at", "unstudied", "at"),
)

# The one try that a player has at a day's deal.
dailies = sa.Table(
    "dailies",
    metadata,
    sa.Column("day", sa.Text, primary_key=True),
    sa.Column("device", sa.Text, primary_key=True, index=True),
    sa.Column("table_id", sa.Text, nullable=False, index=True),
)

subscriptions = sa.Table(
    "subscriptions",
    metadata,
    sa.Column("endpoint", sa.Text, primary_key=True),
    sa.Column("device", sa.Text, nullable=False, index=True),
    sa.Column("added", sa.Double, nullable=False),
    sa.Column("data", sa.Text, nullable=False),
    # The push service has asked to be left alone until then.
    sa.Column("not_before", sa.Double, nullable=False),
)

# Pushes that have yet to be delivered. A newer one on the same topic replaces the older.
pushes = sa.Table(
    "pushes",
    metadata,
    sa.Column("endpoint", sa.Text, primary_key=True),
    sa.Column("topic", sa.Text, primary_key=True),
    sa.Column("due", sa.Double, nullable=False, index=True),
    sa.Column("tries", sa.Integer, nullable=False),
    sa.Column("data", sa.Text, nullable=False),
)

server_secrets = sa.Table(
    "server_secrets",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)

#: What is kept of a player outside the logs, by the column `device`. It is deleted with them.
PERSONAL = (house_rules, profiles, join_keys, results, dailies, subscriptions)
#: What is worth a backup and belongs to no log.
APART_FROM_LOGS = (documents, server_secrets, devices, *PERSONAL)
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
