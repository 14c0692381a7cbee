"""`mexican-train replay`."""

import json
from typing import Any

from mexican_train.cli.files import read_game
from mexican_train.cli.options import AsJson, RecordFile
from mexican_train.engine.game import FinishedRound, Game, legal_moves
from mexican_train.engine.seals import seal


def replay(file: RecordFile, as_json: AsJson = False) -> None:
    """Check a record and show its result."""
    game = read_game(file)
    if as_json:
        print(json.dumps(_summary(game)), flush=True)
    else:
        _show(game)


def _summary(game: Game) -> dict[str, Any]:
    return {
        "rounds": list(map(_round, game.history)),
        "totals": game.totals,
        "finished": game.finished,
        "winners": game.winners,
        "legal": [str(move) for move in legal_moves(game)],
    }


def _round(past: FinishedRound) -> dict[str, Any]:
    sealed = {"seal": seal(past.deal)} if past.deal.salt else {}
    return {"hub": past.result.hub, "out": past.result.out, "scores": past.result.scores, **sealed}


def _show(game: Game) -> None:
    from mexican_train.cli.printing import new_console, player, print_score_sheet

    console = new_console()
    print_score_sheet(console, game)
    if game.turn is not None:
        console.print(f"Round {len(game.results) + 1} is unfinished. To move:", player(game, game.turn))
        for move in legal_moves(game):
            console.print(f"  {move}")
