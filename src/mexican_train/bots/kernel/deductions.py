"""What a seat can work out about the other hands, without sampling any deal."""

from __future__ import annotations

from mexican_train.bots.kernel.inference.hidden_tiles import NEVER, HiddenTiles, lay_out_only
from mexican_train.bots.kernel.position import Position
from mexican_train.bots.kernel.records import as_list
from mexican_train.engine.events import draws_for_hub
from mexican_train.engine.sketches import Sketch
from mexican_train.engine.views import View


class Deductions(Position):
    def __init__(self, view: View, seed: int = 0) -> None:
        super().__init__(view, seed)
        self.hidden = HiddenTiles.blank()
        self.hidden.used_hubs = sum(1 << hub for hub in view.used_hubs)
        self.hidden.laps = draws_for_hub(view.events)

    def cannot_hold(self, seat: int, number: int) -> bool:
        """Whether what was seen rules out every tile with this number in a rival's hand."""
        if isinstance(self.view, Sketch):  # The table that was laid for it is only a guess.
            return not any(number in tile for tile in self.view.unseen)
        hidden = self.hidden
        if not hidden.count:  # It is slow uncompiled, so it waits until somebody asks.
            lay_out_only(hidden, self.rounds[0], self.boards, self.steps)
        slots = range(hidden.first[seat], hidden.first[seat + 1])
        bearing = [tile for tile in as_list(hidden.tiles[: hidden.count]) if number in (tile >> 5, tile & 31)]
        unplayed = [tile for tile in bearing if hidden.played_at[tile] == NEVER]
        return not any(hidden.allowed[slot, tile] for slot in slots for tile in unplayed)
