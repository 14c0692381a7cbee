"""What the Learn page shows, on a server and on the site."""

from typing import Any

from mexican_train.logs.summaries import GameList
from mexican_train.practice.puzzles.progress import Progress


def has_finished_a_round(games: GameList) -> bool:
    """The lesson's, or any other."""
    known = (game.summary for game in (*games.unfinished, *games.finished, *games.removed))
    return any(summary.phase in ("between-rounds", "over") or summary.round > 1 for summary in known)


def learn_values(has_played: bool, progress: Progress, mistakes: int = 0) -> dict[str, Any]:
    """A person is a newcomer until they have tried a puzzle or finished a round."""
    return {"is_newcomer": not (has_played or progress.tries), "solved": len(progress.solved), "mistakes": mistakes}
