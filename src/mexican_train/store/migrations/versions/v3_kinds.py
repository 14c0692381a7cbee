"""Score pads and record books are logs too, and a game may belong to a book."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.add_column("tables", sa.Column("kind", sa.Text, nullable=False, server_default="table"))
    op.add_column("tables", sa.Column("book", sa.Text))
    op.create_index("ix_tables_book", "tables", ["book"])
    op.create_index("ix_tables_phase_updated", "tables", ["phase", "updated"])
