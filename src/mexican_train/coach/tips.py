"""The six tips that players pass on. `bots/kernel/policies/tips.py` says exactly when each applies."""

from __future__ import annotations

from typing import Final, NamedTuple

from mexican_train.phrases import N_


class Tip(NamedTuple):
    name: str
    text: str


TIPS: Final = (
    Tip("own-train-first", N_("Play on your own train first when you can.")),
    Tip("plan-your-train", N_("Arrange your hand in the order you can lay it on your own train.")),
    Tip("shed-heavy", N_("Shed heavy tiles early.")),
    Tip("covered-double", N_("Play a double when you hold many tiles and can cover it.")),
    Tip("blocking-double", N_("When someone is about to go out, lay a double that you cannot cover.")),
    Tip("last-tile", N_("If you can guess where a player’s last tile goes, play there first.")),
)
