"""The course of a game at a table: starting, moving, taking back, and from one round to the next."""

from __future__ import annotations

from collections.abc import Container, Iterator

from mexican_train import Game, IllegalMove, Move, Rules, shuffle
from mexican_train.engine.game import FinishedRound
from mexican_train.engine.legality import allowed
from mexican_train.engine.state import Round
from mexican_train.logs.secrets import new_id
from mexican_train.refusals import Refusal
from mexican_train.tables import entries as log
from mexican_train.tables.commands.claims import seat_latecomers
from mexican_train.tables.state import Table


def configure(table: Table, device: str, rules: Rules, options: log.Options) -> list[log.Entry]:
    table.require_host(device)
    table.require_lobby()
    return [log.Configured(rules=rules.to_json(), options=options)]


def set_timer(table: Table, device: str, seconds: log.TurnSeconds) -> list[log.Entry]:
    """The present turn starts afresh."""
    table.require_host(device)
    table.require_unfinished()
    options = table.options.model_copy(update={"turn_seconds": seconds})
    return [] if options == table.options else [log.Configured(rules=table.rules.to_json(), options=options)]


def start(table: Table, device: str) -> list[log.Entry]:
    table.require_host(device)
    table.require_lobby()
    return [started(table.rules, len(table.seats))]


def started(rules: Rules, players: int) -> log.Started:
    return log.Started(rules=rules.for_players(players).to_json())


def make_move(table: Table, device: str, text: str) -> list[log.Entry]:
    table.require_unfinished()
    move = Move.parse(text)
    if move.seat not in table.seats_of(device):
        raise Refusal("not-your-seat")
    if table.game is None or table.game.round is None:
        raise IllegalMove("no-round")
    move = allowed(table.game.round, move)
    if table.scripted not in (None, move):
        raise Refusal("follow-the-lesson")
    return [*_returns(table, move.seat), log.Moved(move=str(move))]


def moves_kept_by_take_back(table: Table, seat: int) -> int | None:
    """How many moves stand if this seat takes back its last play; None if it may not."""
    if not table.options.take_back or table.phase != "playing" or table.bot_plays(seat):
        return None
    for index in reversed(range(len(table.moves))):
        move = table.moves[index]
        if move.seat != seat or move.action in ("draw", "miss") or (table.options.is_slow and index in table.stood_in):
            return None
        if move.action == "play":
            return index
    return None


def take_back(table: Table, device: str) -> list[log.Entry]:
    for seat in table.seats_of(device):
        if (keep := moves_kept_by_take_back(table, seat)) is not None:
            return [log.TookBack(seat=seat, keep=keep)]
    raise Refusal("too-late-to-take-back" if table.options.take_back else "take-back-off")


def step_on(table: Table) -> list[log.Entry]:
    if not (table.self_paced and table.scripted and table.bot_plays(table.scripted.seat)):
        raise Refusal("follow-the-lesson")
    return [log.Moved(move=str(table.scripted))]


def step_back(table: Table) -> list[log.Entry]:
    if not (table.self_paced and table.scripted and table.moves):
        raise Refusal("follow-the-lesson")
    return [log.TookBack(seat=0, keep=len(table.moves) - 1)]


def ready(table: Table, device: str) -> list[log.Entry]:
    table.require_unfinished()
    if table.phase != "between-rounds":
        raise Refusal("round-not-over")
    return [log.Readied(seat=seat) for seat in table.seats_of(device) if seat not in table.ready]


def end(table: Table, device: str) -> list[log.Entry]:
    table.require_host(device)
    return [] if table.phase == "over" else [log.Ended()]


def rematch(table: Table, device: str, here: Container[str]) -> list[log.Entry]:
    """Whoever asks for it hosts it, unless the host can be expected to follow at once."""
    asker = table.seats[table.own_seat(device)]
    if table.phase != "over":
        raise Refusal("game-not-over")
    host_is_near = not table.options.is_slow and any(
        each in here for each in table.seats[table.numbered(table.host)].devices
    )
    host = None if host_is_near or table.is_hosted_by(device) else asker.key
    return [] if table.rematch else [log.Rematched(table=new_id(), host=host)]


def consequence(table: Table) -> log.Entry | None:
    """What follows at once from the entries so far. It is committed together with them."""
    game = table.game
    if game is None or table.ended_early:
        return None
    if len(game.history) > table.rounds_scored:
        return log.Scored.of(game.results[-1])
    # Somebody must be ready, or bots that stand in for everyone would finish the game in an empty room.
    all_ready = table.rounds_dealt == 0 or (table.ready and not table.awaited)
    if table.phase != "between-rounds" or not all_ready:
        return None
    if latecomers := seat_latecomers(table):
        # They count as ready, so that they sit down and are dealt in as one step.
        unready = {number for number, seat in enumerate(latecomers.seats) if seat != table.seats[number]}
        return log.Readied(seat=min(unready - table.ready)) if unready - table.ready else latecomers
    return log.Dealt.of(shuffle(game))


def entries_of(game: Game) -> Iterator[log.Entry]:
    """The log of a game that was played elsewhere, from its first deal."""
    rounds: list[FinishedRound | Round] = [
        *game.history,
        *([game.round] if game.round and game.turn is not None else []),
    ]
    for each in rounds:
        yield log.Dealt.of(each.deal)
        yield from (log.Moved(move=str(move)) for move in each.moves)
        if each.result:
            yield log.Scored.of(each.result)


def _returns(table: Table, seat: int) -> list[log.Entry]:
    """A person who moves has taken their hand back."""
    if not table.seats[seat].stand_in:
        return []
    return [table.seating(seats=table.seats_with(seat, stand_in=False))]


def note_hint(table: Table, device: str, position: int, seat: int) -> list[log.Entry]:
    """The advice is for `seat` at `position`, and is given only once the others have been told of it."""
    if table.position != position or table.seat_of(device) != seat:
        raise Refusal("stale")
    return [] if (len(table.moves), seat) in table.hints else [log.Hinted(seat=seat)]
