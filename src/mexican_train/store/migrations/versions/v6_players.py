"""Players with several devices, their results and daily deals, and pushes."""

import sqlalchemy as sa
from alembic import op

revision = "6"
down_revision = "5"


def upgrade() -> None:
    op.add_column("tables", sa.Column("credited", sa.Boolean))
    op.create_index("ix_tables_credited", "tables", ["credited"])
    op.add_column("seats", sa.Column("seen", sa.Double))
    op.add_column("seats", sa.Column("chat_read", sa.Integer))
    op.create_table(
        "devices",
        sa.Column("device", sa.Text, primary_key=True),
        sa.Column("player", sa.Text, nullable=False, index=True),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("added", sa.Double, nullable=False),
        sa.Column("shut_out", sa.Boolean, nullable=False),
    )
    op.create_table(
        "profiles",
        sa.Column("device", sa.Text, primary_key=True),
        sa.Column("data", sa.Text, nullable=False),
    )
    op.create_table(
        "join_keys",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("device", sa.Text, nullable=False, index=True),
        sa.Column("made", sa.Double, nullable=False),
        sa.Column("expires", sa.Double),
    )
    op.create_table(
        "results",
        sa.Column("table_id", sa.Text, primary_key=True),
        sa.Column("seat", sa.Text, primary_key=True),
        sa.Column("device", sa.Text, primary_key=True, index=True),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("data", sa.Text, nullable=False),
        sa.Column("study", sa.Text),
        sa.Column("unstudied", sa.Boolean, nullable=False),
        sa.Index("ix_results_unstudied_at", "unstudied", "at"),
    )
    op.create_table(
        "dailies",
        sa.Column("day", sa.Text, primary_key=True),
        sa.Column("device", sa.Text, primary_key=True, index=True),
        sa.Column("table_id", sa.Text, nullable=False, index=True),
    )
    op.create_table(
        "subscriptions",
        sa.Column("endpoint", sa.Text, primary_key=True),
        sa.Column("device", sa.Text, nullable=False, index=True),
        sa.Column("added", sa.Double, nullable=False),
        sa.Column("data", sa.Text, nullable=False),
        sa.Column("not_before", sa.Double, nullable=False),
    )
    op.create_table(
        "pushes",
        sa.Column("endpoint", sa.Text, primary_key=True),
        sa.Column("topic", sa.Text, primary_key=True),
        sa.Column("due", sa.Double, nullable=False, index=True),
        sa.Column("tries", sa.Integer, nullable=False),
        sa.Column("data", sa.Text, nullable=False),
    )
    op.create_table(
        "server_secrets",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
