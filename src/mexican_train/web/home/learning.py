"""What the Learn page shows, on a server and on the site."""

from typing import Any

from mexican_train.logs.summaries import GameList
from mexican_train.practice.puzzles.progress import Progress


def learn_values(games: GameList, progress: Progress, mistakes: int = 0) -> dict[str, Any]:
    """A person is a newcomer until they have tried a puzzle or finished a round, the lesson's or any other."""
    known = (game.summary for game in (*games.unfinished, *games.finished, *games.removed))
    has_played = any(summary.phase in ("between-rounds", "over") or summary.round > 1 for summary in known)
    return {"is_newcomer": not (has_played or progress.tries), "solved": len(progress.solved), "mistakes": mistakes}
