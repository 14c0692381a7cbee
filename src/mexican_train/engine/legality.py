"""Which moves are legal in a position, and which rule forbids the rest."""

from __future__ import annotations

from collections.abc import Container, Sequence

from mexican_train.engine.errors import IllegalMove
from mexican_train.engine.moves import MEXICAN, Move, train_name
from mexican_train.engine.state import Round, Turn
from mexican_train.engine.tiles import Tile
from mexican_train.refusals import Code


def legal_in(round_: Round) -> tuple[Move, ...]:
    if round_.legal is None:
        object.__setattr__(round_, "legal", _legal(round_))
    return round_.legal or ()


def _legal(round_: Round) -> tuple[Move, ...]:
    if round_.result:
        return ()
    turn = round_.turn
    if turn.knock_due:
        return Move(turn.seat, "knock"), Move(turn.seat, "miss")
    plays = _plays(round_, turn, round_.markers)
    if turn.played and round_.in_run(turn.seat):
        return (*plays, Move(turn.seat, "stop"))
    may_draw = bool(round_.boneyard) and turn.drawn is None
    if not plays:
        return (Move(turn.seat, "draw" if may_draw else "pass"),)
    if may_draw and round_.rules.free_draw and not round_.open_doubles:
        return (*plays, Move(turn.seat, "draw"))
    return tuple(plays)


def allowed(round_: Round, move: Move) -> Move:
    """The referee's copy of a legal move, which has the matching number first. Raises `IllegalMove` for any other."""
    for legal in legal_in(round_):
        if legal == move:
            return legal
    raise broken_rule(round_, move)


def is_blocked(round_: Round) -> bool:
    """Between two turns: whether nothing can be drawn, and nobody could play with every marker on."""
    seats = range(len(round_.hands))
    return not round_.boneyard and not any(_plays(round_, Turn(seat), seats) for seat in seats)


def _plays(round_: Round, turn: Turn, markers: Container[int]) -> list[Move]:
    seat = turn.seat
    tiles: Sequence[Tile] = round_.hands[seat]
    if turn.played or turn.drawn is not None:
        tiles = [tile for tile in tiles if not _tile_rule(round_, turn, tile)]
    plays = []
    for train in (*range(len(round_.hands)), MEXICAN):
        if not _train_rule(round_, turn, train, markers):
            end = round_.end(train)
            plays += [Move(seat, "play", tile, train, end) for tile in tiles if end in tile]
    if round_.rules.own_train_first and any(play.train == seat for play in plays):
        return [play for play in plays if play.train in (seat, *round_.open_doubles[:1])]
    return plays


def _tile_rule(round_: Round, turn: Turn, tile: Tile) -> Code | None:
    """The rule, if any, that keeps this tile in the hand for now."""
    if turn.drawn is not None and tile != turn.drawn:
        return "drawn-tile-only"
    follows_double = turn.played and not round_.in_run(turn.seat)
    if follows_double and tile.is_double and round_.rules.after_double == "anywhere":
        return "second-double"
    return None


def _train_rule(round_: Round, turn: Turn, train: int, markers: Container[int]) -> Code | None:
    """The rule, if any, that closes this train to the seat for now."""
    rules, seat = round_.rules, turn.seat
    if round_.in_run(seat):
        return None if train == seat else "run-own-train"
    if round_.open_doubles:
        if train == round_.open_doubles[0]:
            return None
        if train in round_.open_doubles:
            return "oldest-double"
        if not turn.played or rules.after_double == "cover":
            return "cover-double"
    if train == seat:
        return None
    if rules.open_play == "after-two-trains" and sum(map(bool, round_.trains[:MEXICAN])) < 2:
        return "two-trains"
    if rules.open_play == "after-own-train" and not round_.trains[seat]:
        return "start-own-train"
    if train == MEXICAN and rules.mexican_train == "after-all-trains" and not all(round_.trains[:MEXICAN]):
        return "all-trains"
    return None if train == MEXICAN or train in markers else "train-closed"


def broken_rule(round_: Round, move: Move) -> IllegalMove:
    """Name the rule that an illegal move breaks. It tells the mover nothing that they cannot see."""
    turn = round_.turn
    if round_.result:
        return IllegalMove("no-round")
    if move.seat != turn.seat:
        return IllegalMove("not-your-turn", turn=turn.seat)
    if turn.knock_due:
        return IllegalMove("knock-due")
    if move.action == "play":
        return _broken_by_play(round_, move)
    if move.action in ("knock", "miss"):
        return IllegalMove("no-knock-due")
    if move.action == "stop":
        return IllegalMove("nothing-to-stop")
    legal = {allowed.action for allowed in legal_in(round_)}
    if "stop" in legal:
        return IllegalMove("play-or-stop")
    if move.action == "draw" and turn.drawn is not None:
        return IllegalMove("already-drew")
    if "play" in legal:
        return IllegalMove("must-play")
    return IllegalMove("boneyard-empty" if move.action == "draw" else "must-draw")


def _broken_by_play(round_: Round, move: Move) -> IllegalMove:
    tile, train = move.tile, move.train
    if train is None or not MEXICAN <= train < len(round_.hands):
        return IllegalMove("no-such-train", train=train)
    if tile is None or tile not in round_.hands[move.seat]:
        return IllegalMove("not-in-hand", tile=str(tile))
    rule = _train_rule(round_, round_.turn, train, round_.markers)
    if rule in ("cover-double", "oldest-double"):
        oldest = round_.open_doubles[0]
        return IllegalMove(rule, double=str(round_.trains[oldest][-1]), train=train_name(oldest))
    if rule:
        return IllegalMove(rule, train=train_name(train))
    if round_.end(train) not in tile:
        return IllegalMove("does-not-fit", tile=str(tile), train=train_name(train), end=round_.end(train))
    return IllegalMove(_tile_rule(round_, round_.turn, tile) or "own-train-first")
