"""A summary in an older form is made again from its log, once."""

from __future__ import annotations

from mexican_train.logs.summaries import GameSummary
from mexican_train.pads import live as pads
from mexican_train.pads.state import Pad
from mexican_train.refusals import Refusal
from mexican_train.service.tables import stored_table
from mexican_train.store import Listing, Store
from mexican_train.tables.pending import summary_of


def is_outdated(listing: Listing, summary: GameSummary) -> bool:
    if listing.kind == pads.LivePad.kind:
        return not (summary.scores and summary.scores.ordered)
    return summary.table is None or bool(summary.scores and summary.scores.credits is None)


async def renewed(store: Store, listing: Listing, old: GameSummary) -> GameSummary:
    """A damaged log keeps the old one, and does not cost the list that it is in."""
    try:
        if listing.kind == pads.LivePad.kind:
            summary = pads.summary_of(pads.replayed(Pad(), await store.rows(listing.id, kind=listing.kind)))
        else:
            summary = summary_of(await stored_table(store, listing.id))
    except (ValueError, Refusal):
        return old
    await store.replace_summary(listing, summary.model_dump_json())
    return summary
