"""The tables as they are after the last migration."""

import secrets

import sqlalchemy as sa

metadata = sa.MetaData()


def _new_stamp() -> int:
    return secrets.randbits(63)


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
    sa.Column("book", sa.Text),
    # For a rematch, the first table in its line of rematches.
    sa.Column("series", sa.Text, index=True),
    # Set by a migration, until what is derived from the log has been made again.
    sa.Column("stale", sa.Boolean, index=True),
    sa.Index("ix_tables_phase_updated", "phase", "updated"),
    sa.Index("ix_tables_book_id", "book", "id"),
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

# Every person whom a log has ever named.
seats = sa.Table(
    "seats",
    metadata,
    sa.Column("table_id", sa.Text, sa.ForeignKey("tables.id"), primary_key=True),
    sa.Column("person", sa.Text, primary_key=True),
    # Whether it belongs on their list now.
    sa.Column("listed", sa.Boolean, nullable=False, server_default=sa.true()),
    # These are in no log: when they removed the game from their list, when they last left the table,
    # and the `seq` up to which they have read the chat.
    sa.Column("removed", sa.Double),
    sa.Column("seen", sa.Double),
    sa.Column("chat_read", sa.Integer),
    sa.Index("ix_seats_lists", "person", "table_id", "listed", "removed"),
)

# The owner is a person or a record book.
house_rules = sa.Table(
    "house_rules",
    metadata,
    sa.Column("owner", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("data", sa.Text, nullable=False),
)

#: The kind of document that says that a log went with the last of its persons, so that no backup brings it back.
ERASED_LOG = "erased-log"
#: And the kind that holds one first answer to a puzzle.
PUZZLE_TRY = "puzzle-try"

documents = sa.Table(
    "documents",
    metadata,
    sa.Column("kind", sa.Text, primary_key=True),
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("data", sa.Text, nullable=False),
    # The person or the log that it is deleted with.
    sa.Column("owner", sa.Text, index=True),
)

# A row is never removed, so that a backup cannot bring back what has been ended.
persons = sa.Table(
    "persons",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    # Their own id, or that of the person whom they have been joined to. Only that row has the next two.
    sa.Column("same_as", sa.Text, nullable=False, index=True),
    sa.Column("profile", sa.Text),
    # The person on whose devices they can be picked from a list.
    sa.Column("plays_with", sa.Text, index=True),
    sa.Column("deleted", sa.Boolean, index=True),
)

# The id is the digest of a cookie. One with no row is a person by itself, with the same id.
sessions = sa.Table(
    "sessions",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("person", sa.Text, nullable=False, index=True),
    sa.Column("label", sa.Text, nullable=False),
    sa.Column("added", sa.Double, nullable=False),
    sa.Column("used", sa.Double),
    # The session whose code or recovery link brought it.
    sa.Column("came_through", sa.Text),
    sa.Column("ended", sa.Boolean, nullable=False),
)

# Secret codes and links. A link to several seats has a row for each.
grants = sa.Table(
    "grants",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    # A person, a seat or a record book.
    sa.Column("place", sa.Text, primary_key=True, index=True),
    sa.Column("kind", sa.Text, nullable=False),
    # With spaces between: the session that made it, and those that made the grants by which its maker came.
    sa.Column("sessions", sa.Text, nullable=False),
    sa.Column("made", sa.Double, nullable=False),
    # When nobody more can use it. Those who have used it keep their place.
    sa.Column("expires", sa.Double),
)

# Who has used a grant to a seat or a book.
borrowers = sa.Table(
    "borrowers",
    metadata,
    sa.Column("place", sa.Text, primary_key=True),
    sa.Column("person", sa.Text, primary_key=True, index=True),
    sa.Column("digest", sa.Text, nullable=False),
    # Set for an owner who is kept out of the place for as long as the grant lasts: the session that did it.
    sa.Column("barred_by", sa.Text),
)

# What one person did in one game. It outlives a table that expires.
results = sa.Table(
    "results",
    metadata,
    sa.Column("table_id", sa.Text, primary_key=True),
    sa.Column("seat", sa.Text, primary_key=True),
    sa.Column("person", sa.Text, primary_key=True),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("data", sa.Text, nullable=False),
    # What has been worked out of its rounds since, and how many steps of that are left.
    sa.Column("study", sa.Text),
    sa.Column("to_study", sa.Integer, nullable=False, server_default="2"),
    # Every write gives it a new one.
    sa.Column("stamp", sa.BigInteger, nullable=False, server_default="0", default=_new_stamp, onupdate=_new_stamp),
    sa.Index("ix_results_to_study_at", "to_study", "at"),
    sa.Index("ix_results_stamps", "person", "table_id", "seat", "stamp"),
)

# The one try that a person has at a day's deal.
dailies = sa.Table(
    "dailies",
    metadata,
    sa.Column("day", sa.Text, primary_key=True),
    sa.Column("person", sa.Text, primary_key=True, index=True),
    sa.Column("table_id", sa.Text, nullable=False, index=True),
)

subscriptions = sa.Table(
    "subscriptions",
    metadata,
    sa.Column("endpoint", sa.Text, primary_key=True),
    sa.Column("session", sa.Text, nullable=False, index=True),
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
    sa.Column("seats", sa.Text, nullable=False),
)
