"""Each result has a stamp, which tells that it has changed. Indexes alone list a person's logs, and a book's."""

import sqlalchemy as sa
from alembic import op

revision = "8"
down_revision = "7"


def upgrade() -> None:
    op.add_column("results", sa.Column("stamp", sa.BigInteger, nullable=False, server_default="0"))
    op.drop_index("ix_results_person")
    op.create_index("ix_results_stamps", "results", ["person", "table_id", "seat", "stamp"])
    op.drop_index("ix_seats_person")
    op.create_index("ix_seats_lists", "seats", ["person", "table_id", "listed", "removed"])
    op.drop_index("ix_tables_book")
    op.create_index("ix_tables_book_id", "tables", ["book", "id"])
