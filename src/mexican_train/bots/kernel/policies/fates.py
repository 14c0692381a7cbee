"""What becomes of a seat after a move, when the round is played to its end. The coach takes its reasons from this."""

from __future__ import annotations

from mexican_train.bots.kernel.compiling import compiled
from mexican_train.bots.kernel.policies.choosing import play_on
from mexican_train.bots.kernel.policies.network import Network
from mexican_train.bots.kernel.policies.workspace import Workspace
from mexican_train.bots.kernel.records import Record, Row
from mexican_train.bots.kernel.rules.rounds import advance
from mexican_train.bots.kernel.rules.state import NOTHING, Round

#: "Soon" is in this turn or in the seat's next so many.
SOON = 3


class Fate(Record):
    went_out: float
    #: The seat ended a turn with its marker on, or drew a tile.
    marked_soon: float
    drew_soon: float
    #: The rival who went out before the seat's next turn, or `NOTHING`.
    out_at_once: float
    own_points: float
    #: Their mean.
    rivals_points: float


@compiled
def follow(round_: Round, move: int, networks: Row[Network], work: Workspace, fate: Fate) -> None:
    board, seat = round_.board, round_.board.turn
    mover, boneyard, turns = seat, board.boneyard, 0
    advance(round_, move)
    while True:
        if mover == seat and turns <= SOON:
            fate.drew_soon = max(fate.drew_soon, 1 * (board.boneyard < boneyard))
            fate.marked_soon = max(fate.marked_soon, (board.turn != seat) & board.markers >> seat & 1)
        if board.over:
            break
        turns += (board.turn == seat) & (mover != seat)
        mover, boneyard = board.turn, board.boneyard
        play_on(round_, networks, work, 1)
    everyone = 0
    for player in range(board.rules.players):
        everyone += round_.hands[player].points
    fate.went_out = board.sizes[seat] == 0
    fate.out_at_once = board.out if turns == 0 and board.out != seat else NOTHING
    fate.own_points = round_.hands[seat].points
    fate.rivals_points = (everyone - round_.hands[seat].points) / (board.rules.players - 1)
