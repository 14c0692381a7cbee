"""What happened, in words. It tells only what everyone at a table would see, and the person's own draws."""

from __future__ import annotations

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from mexican_train.cli.printing import player
from mexican_train.cli.terminal.drawing import tile, tiles, train_label
from mexican_train.engine.events import draws_for_hub
from mexican_train.engine.game import Game
from mexican_train.engine.state import Round
from mexican_train.engine.views import View

_PAST_TENSE = {"draw": "drew", "pass": "passed", "knock": "knocked", "stop": "stopped"}


def how_the_hub_was_found(game: Game, round_: Round) -> Text:
    hub, starter = tile((round_.hub, round_.hub)), player(game, round_.starter)
    if game.rules.hub == "countdown":
        return Text.assemble("The hub, ", hub, ", was set aside before the deal. ", starter, " went first.")
    wanted = "an unused double" if game.rules.hub == "highest-held" else "the hub"
    draws = draws_for_hub(round_.events)
    laps = "once" if draws == 1 else f"{draws} times"
    drew = "the players drew in turn" if game.rules.hub_draw == "in-turn" else f"everyone drew {laps}"
    return Text.assemble(
        f"Nobody held {wanted}, so {drew}. " if draws else "",
        starter,
        " held the highest unused double, " if game.rules.hub == "highest-held" else " held the next double, ",
        hub,
        ", laid it as the hub and went first.",
    )


def last_move(after: View) -> Text:
    """A view's latest move, without its player's name."""
    move, caused = after.moves[-1], [event for event in after.events if event.after == len(after.moves)]
    kinds = [event.kind for event in caused]
    if move.train is not None:
        laid = after.trains[move.train][-1]
        words = Text.assemble("played ", tile(laid), f" on {train_label(move.train, move.seat)}")
    elif move.action == "miss":
        words = Text(f"missed the knock and drew {kinds.count('drew') or 'nothing'}")
    else:
        words = Text(_PAST_TENSE[move.action])
    if drawn := [event.tile for event in caused if event.kind == "drew" and event.tile]:
        words += Text(": " if move.action == "miss" else " ") + tiles(drawn)
    if "marker-on" in kinds or "marker-off" in kinds:
        words.append(" (marker on)" if "marker-on" in kinds else " (marker off)", "yellow")
    return words


def how_the_round_ended(game: Game) -> RenderableType:
    result = game.results[-1]
    scores = Table.grid(padding=(0, 2))
    for justify in ("left", "right", "left"):
        scores.add_column(justify=justify)
    for seat, left in enumerate(result.left):
        scores.add_row(player(game, seat), str(result.scores[seat]), tiles(sorted(left, reverse=True)))
    if result.out is None:
        return Group("The round is blocked: the boneyard is empty and nobody can play.", "", scores)
    emptied = Text(" and ").join(player(game, seat) for seat, left in enumerate(result.left) if not left)
    return Group(Text.assemble(emptied, " went out."), "", scores)
