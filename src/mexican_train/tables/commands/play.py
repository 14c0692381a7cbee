"""The course of a game at a table: starting, moving, taking back, and from one round to the next."""

from __future__ import annotations

from collections.abc import Container, Iterator

from mexican_train import Game, IllegalMove, Move, Rules, shuffle
from mexican_train.engine.game import FinishedRound
from mexican_train.engine.legality import allowed
from mexican_train.engine.state import Round
from mexican_train.logs.ids import new_id
from mexican_train.refusals import Refusal
from mexican_train.tables import entries as log
from mexican_train.tables.commands.requests import seat_latecomers
from mexican_train.tables.rights import Rights
from mexican_train.tables.state import Table


def configure(table: Table, rights: Rights, rules: Rules, options: log.Options) -> list[log.Entry]:
    rights.require_host()
    table.require_lobby()
    return [log.Configured(rules=rules.to_json(), options=options)]


def set_timer(table: Table, rights: Rights, seconds: log.TurnSeconds) -> list[log.Entry]:
    """The present turn starts afresh."""
    rights.require_host()
    table.require_unfinished()
    options = table.options.model_copy(update={"turn_seconds": seconds})
    return [] if options == table.options else [log.Configured(rules=table.rules.to_json(), options=options)]


def start(table: Table, rights: Rights) -> list[log.Entry]:
    rights.require_host()
    table.require_lobby()
    return [started(table.rules, len(table.seats))]


def started(rules: Rules, players: int) -> log.Started:
    return log.Started(rules=rules.for_players(players).to_json())


def make_move(table: Table, rights: Rights, text: str) -> list[log.Entry]:
    table.require_unfinished()
    move = Move.parse(text)
    if move.seat not in rights.seats:
        raise Refusal("not-your-seat")
    if table.game is None or table.game.round is None:
        raise IllegalMove("no-round")
    move = allowed(table.game.round, move)
    if table.scripted not in (None, move):
        raise Refusal("follow-the-lesson")
    # A person who moves has taken their hand back.
    returns = [table.reseated(move.seat, stand_in=False)] if table.seats[move.seat].stand_in else []
    return [*returns, log.Moved(move=str(move))]


def moves_kept_by_take_back(table: Table, seat: int) -> int | None:
    """How many moves stand if this seat takes back its last play; None if it may not.

    Against bots alone their replies go too, so they need not wait for a change of mind.
    """
    if not table.options.take_back or table.phase != "playing" or table.bot_plays(seat):
        return None
    rewinds = table.lone_player == seat
    keeps_stand_ins = table.options.is_slow
    for index in reversed(range(len(table.moves))):
        move = table.moves[index]
        if move.seat != seat and rewinds:
            keeps_stand_ins = True
            continue
        if move.seat != seat or move.action in ("draw", "miss") or (keeps_stand_ins and index in table.latest.stood_in):
            return None
        if move.action == "play":
            return index
    return None


def may_take_back(table: Table) -> int | None:
    """The one seat that may, if any."""
    if not table.moves:
        return None
    seat = table.moves[-1].seat if table.lone_player is None else table.lone_player
    return None if moves_kept_by_take_back(table, seat) is None else seat


def take_back(table: Table, rights: Rights) -> list[log.Entry]:
    for seat in rights.seats:
        if (keep := moves_kept_by_take_back(table, seat)) is not None:
            return [log.TookBack(seat=seat, keep=keep)]
    raise Refusal("too-late-to-take-back" if table.options.take_back else "take-back-off")


def step_on(table: Table) -> list[log.Entry]:
    if not (table.scripted and table.bot_plays(table.scripted.seat)):
        raise Refusal("follow-the-lesson")
    return [log.Moved(move=str(table.scripted))]


def step_back(table: Table) -> list[log.Entry]:
    if not (table.scripted and table.moves):
        raise Refusal("follow-the-lesson")
    return [log.TookBack(seat=0, keep=len(table.moves) - 1)]


def ready(table: Table, rights: Rights) -> list[log.Entry]:
    table.require_unfinished()
    if table.phase != "between-rounds":
        raise Refusal("round-not-over")
    return [log.Readied(seat=seat) for seat in rights.seats if seat not in table.latest.ready]


def end(table: Table, rights: Rights) -> list[log.Entry]:
    rights.require_host()
    return [] if table.phase == "over" else [log.Ended()]


def rematch(table: Table, rights: Rights, here: Container[str]) -> list[log.Entry]:
    """Whoever asks for it hosts it, unless the host can be expected to follow at once."""
    if table.phase != "over":
        raise Refusal("game-not-over")
    host_is_near = table.seating.host in here and not table.options.is_slow
    host = None if host_is_near or rights.hosts else table.seats[rights.own_seat()].key
    return [] if table.rematch else [log.Rematched(table=new_id(), host=host, book=rights.book)]


def play_on(table: Table, rights: Rights) -> list[log.Entry]:
    """It stays one game, so its result is open again. Whoever asks is ready for the next round."""
    rights.require_host()
    if table.plays_on_to is None:
        raise Refusal("cannot-play-on" if table.phase == "over" else "game-not-over")
    return [log.Lengthened(rounds=table.plays_on_to), *(log.Readied(seat=seat) for seat in rights.seats)]


def consequence(table: Table) -> log.Entry | None:
    """What follows at once from the entries so far. It is committed together with them."""
    game = table.game
    if game is None or table.ended_early:
        return None
    if len(game.history) > table.rounds_scored:
        return log.Scored.of(game.results[-1])
    if table.phase != "between-rounds":
        return None
    # Somebody must be ready, or bots that stand in for everyone would finish the game in an empty room.
    if table.rounds_dealt and (table.awaited or not table.latest.ready):
        return None
    if latecomers := seat_latecomers(table):
        # They count as ready, so that they sit down and are dealt in as one step.
        unready = {number for number, seat in enumerate(latecomers.seats) if seat != table.seats[number]}
        return log.Readied(seat=min(unready - table.latest.ready)) if unready - table.latest.ready else latecomers
    return log.Dealt.of(shuffle(game))


def entries_of(game: Game) -> Iterator[log.Entry]:
    """The log of a game that was played elsewhere, from its first deal."""
    rounds: list[FinishedRound | Round] = [
        *game.history,
        *([game.round] if game.round and game.turn is not None else []),
    ]
    for round_ in rounds:
        yield log.Dealt.of(round_.deal)
        yield from (log.Moved(move=str(move)) for move in round_.moves)
        if round_.result:
            yield log.Scored.of(round_.result)


def note_hint(table: Table, rights: Rights, position: int, seat: int) -> list[log.Entry]:
    """The advice is for `seat` at `position`, and is given only once the others have been told of it."""
    if table.position != position or rights.seat != seat:
        raise Refusal("stale")
    return [] if (len(table.moves), seat) in table.latest.hints else [log.Hinted(seat=seat)]


def seat_to_hint(table: Table, rights: Rights) -> int:
    seat = rights.own_seat()
    if not table.options.hints:
        raise Refusal("hints-off")
    if table.turn != seat:
        raise Refusal("not-your-turn")
    return seat


def require_uncoverable(table: Table, rights: Rights, position: int) -> list[log.Entry]:
    """A shared screen may be shown the hand of the seat to move. That changes no log."""
    if position != table.position:
        raise Refusal("stale")
    if table.hand_shown_to != (table.rounds_dealt, rights.own_seat()):
        raise Refusal("not-your-turn")
    return []
