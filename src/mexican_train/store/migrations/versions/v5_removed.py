"""A device can remove a game from its own list."""

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"


def upgrade() -> None:
    op.add_column("seats", sa.Column("removed", sa.Double))
