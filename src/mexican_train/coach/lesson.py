"""A guided first round: a fixed deal, and the one move that is made at each step."""

from __future__ import annotations

from typing import Final, NamedTuple

from mexican_train.engine.moves import Move
from mexican_train.engine.rules import Rules
from mexican_train.engine.state import Deal
from mexican_train.engine.tiles import Tile, full_set
from mexican_train.phrases import N_


class Step(NamedTuple):
    move: Move
    #: Shown while this move is awaited. `{name}` is the bot.
    text: str


RULES: Final = Rules(set=6, hand=9, rounds=1)

_HANDS = tuple(
    tuple(map(Tile.parse, hand.split()))
    for hand in ("6-6 6-4 4-2 5-3 6-1 2-2 2-1 6-2 2-0", "6-3 5-0 4-1 4-0 5-1 5-4 5-2 1-1 4-4")
)
_DRAWN = (Tile(1, 0), Tile(6, 5))
DEAL: Final = Deal(_HANDS, (*_DRAWN, *sorted(set(full_set(6)).difference(*_HANDS, _DRAWN))))

_STUCK = N_("{name} has no 3 and no 6. A player who cannot play draws a tile, and passes if that does not fit.")
STEPS: Final = tuple(
    Step(Move.parse(move), text)
    for move, text in {
        "0 play 6-4 0": N_(
            "The aim is to get rid of your tiles. You had the highest double, 6-6, so it is the hub. "
            "Every train starts from it. Start yours with 6-4."
        ),
        "1 play 6-3 1": N_("That is your train. {name} starts one too."),
        "0 play 4-2 0": N_("The circle shows the number that a train needs. Yours needs a 4, so play 4-2."),
        "1 draw": _STUCK,
        "1 pass": _STUCK,
        "0 play 3-5 1": N_(
            "The little locomotive is a marker. It opens {name}’s train to everyone. Get rid of 5-3 there."
        ),
        "1 play 5-0 1": N_("A marker comes off when its owner plays on their own train."),
        "0 play 6-1 M": N_("The Mexican train is shared by all. It is a good place for spares: start it with 6-1."),
        "1 play 1-4 M": N_("{name} may play on the Mexican train too."),
        "0 play 2-2 0": N_("A double gives you two tiles in one turn. Lay 2-2 on your train."),
        "0 play 2-1 0": N_("Nothing else may be played until a double is covered. Cover it with 2-1."),
        "1 play 0-4 1": N_("Well done. A covered double ends your turn."),
        "0 draw": N_("You have no 1 for your train and no 4 for the Mexican train. Draw from the boneyard."),
        "0 pass": N_("The new tile does not fit either. Pass, and your marker goes on."),
        "1 play 1-5 0": N_("Your train is open now, so {name} may play on it."),
        "0 play 5-6 0": N_("{name} left a 5 at the end of your train. Play 6-5 there, and your marker comes off."),
        "1 play 4-5 1": N_("You have two tiles left."),
        "0 play 6-2 0": N_("Play 6-2. That leaves you one tile, and the others must be warned."),
        "0 knock": N_("Knock! In a real game you have eight seconds, and a miss costs you a tile."),
        "1 play 5-2 1": N_("{name} gets one more turn."),
        "0 play 2-0 0": N_("Play your last tile and go out. The others score the pips left in their hands."),
    }.items()
)
ENDING: Final = N_("That is the whole game. A real one has many rounds, and the lowest total wins.")
