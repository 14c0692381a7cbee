"""What a player would tell of a real position."""

from mexican_train import MEXICAN, Move
from mexican_train.coach.real_table.told import Told, ToldTrain
from mexican_train.engine.moves import train_name


def told_of(round_, last_tiles=0):
    """The mover becomes seat 0. A double at a train's end is told only if it is open, or may be once the runs end."""
    turn, players = round_.turn, len(round_.hands)
    order = [*((turn.seat + step) % players for step in range(players)), MEXICAN]
    trains = []
    for train in order:
        tiles = round_.trains[train]
        is_owed = train in round_.open_doubles or (round_.runs_left and tiles and tiles[-1].tile.is_double)
        known = max(last_tiles, bool(is_owed))
        trains.append(
            ToldTrain(
                end=tiles[-1].far if tiles else None,
                tiles=list(map(str, tiles[-known:])) if known else [],
                marker=train in round_.markers,
                held=None if train in (turn.seat, MEXICAN) else len(round_.hands[train]),
            )
        )
    return Told(
        hub=round_.hub,
        hand=list(map(str, round_.hands[turn.seat])),
        trains=trains,
        open_doubles=["M" if train == MEXICAN else train_name(order.index(train)) for train in round_.open_doubles],
        boneyard=len(round_.boneyard),
        so_far="nothing" if not turn.played else "run" if round_.in_run(turn.seat) else "double",
        drawn=turn.drawn and str(turn.drawn),
    )


def real_move(move, round_):
    """A move of seat 0 in what was told, as it is in the round."""
    seat, players = round_.turn.seat, len(round_.hands)
    train = move.train if move.train in (None, MEXICAN) else (seat + move.train) % players
    return Move(seat, move.action, move.tile, train, move.end)
