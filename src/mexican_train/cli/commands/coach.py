"""`mexican-train hint` and `mexican-train review`."""

from __future__ import annotations

import json
from collections import defaultdict
from typing import TYPE_CHECKING, Annotated

import typer

from mexican_train.cli.files import read_game
from mexican_train.cli.messages import Failure, printable
from mexican_train.cli.options import AsJson, RecordFile
from mexican_train.engine.game import Game
from mexican_train.engine.views import view
from mexican_train.processes import cores

if TYPE_CHECKING:
    from mexican_train.coach import rating, reviews

    #: By round and seat.
    Answers = dict[tuple[int, int], list[reviews.Answer]]

_TURNING_POINTS = 3


def hint(file: RecordFile, as_json: AsJson = False) -> None:
    """Rank the legal moves at the end of an unfinished record."""
    from mexican_train.coach import hints

    game = read_game(file)
    if game.turn is None:
        state = "the game is finished" if game.finished else "the record ends between rounds"
        raise Failure(f"{state}, so there is no move to hint at; try review")
    advice = [option.to_json() for option in hints.hint(1, view(game, game.turn), game.players)]
    if as_json:
        print(json.dumps({"moves": advice}), flush=True)
        return
    for place, option in enumerate(advice):
        cost = f"costs {option['cost']} ± {option['error']}" if place else "best"
        print(f"{option['move']}  ({cost})\n    {printable(option['why'])}", flush=True)


def review(
    file: RecordFile,
    seat: Annotated[int | None, typer.Option(metavar="N", help="One seat, from 0. By default, all.")] = None,
    as_json: AsJson = False,
) -> None:
    """Review the finished rounds of a record."""
    from mexican_train.coach import reviews

    game = read_game(file)
    if seat is not None and not 0 <= seat < len(game.players):
        raise Failure(f"there is no seat {seat}; this game has seats 0 to {len(game.players) - 1}")
    seats = range(len(game.players)) if seat is None else range(seat, seat + 1)
    answers = _answers(game, seats)
    ratings = _ratings(game, answers, seats)
    if not as_json:
        return _show(game, answers, ratings)
    decisions = [
        {"round": number, "index": answer.number, "seat": mover, "played": answer.played, "best": answer.best}
        | {"cost": answer.cost, "error": answer.error, "verdict": answer.verdict}
        for (number, mover), found in answers.items()
        for answer in found
    ]
    results = [
        {"round": number, "seat": mover, **reviews.split(game.results[number - 1].scores, mover, found)._asdict()}
        for (number, mover), found in answers.items()
    ]
    decisions.sort(key=lambda decision: (decision["round"], decision["index"]))
    skills = {mover: found and found._asdict() for mover, found in ratings.items()}
    skill = {"skills": list(skills.values())} if seat is None else {"skill": skills[seat]}
    return print(json.dumps({"decisions": decisions, "results": results, **skill}), flush=True)


def _ratings(game: Game, answers: Answers, seats: range) -> dict[int, rating.Rating | None]:
    from mexican_train.coach import rating

    numbers = range(1, len(game.history) + 1)
    sums = {seat: [rating.sums_of(game, number, seat, answers[number, seat]) for number in numbers] for seat in seats}
    return {seat: rating.rating_of(rating.together(sums[seat])) for seat in seats}


def _answers(game: Game, seats: range) -> Answers:
    from concurrent.futures import ThreadPoolExecutor

    from mexican_train.cli.progress import progress
    from mexican_train.coach import reviews

    answers: Answers = {(number + 1, seat): [] for number in range(len(game.history)) for seat in seats}
    asked = [(key, question) for key in answers for question in reviews.questions(game, *key) if question.is_choice]
    threads = ThreadPoolExecutor(cores())
    try:
        with progress(len(asked), "Reviewing") as show:
            found = threads.map(lambda item: reviews.answer(item[1], game.players), asked)
            for done, ((key, _), answer) in enumerate(zip(asked, found, strict=True), 1):
                answers[key].append(answer)
                show(done)
    finally:
        threads.shutdown(cancel_futures=True)
    return answers


def _show(game: Game, answers: Answers, ratings: dict[int, rating.Rating | None]) -> None:
    from rich.padding import Padding

    from mexican_train.cli.printing import new_console, new_table, player
    from mexican_train.coach import rating, reviews
    from mexican_train.phrases import Phrase

    console, splits = new_console(), defaultdict(list)
    if not answers:
        return console.print("No round is finished, so there is nothing to review.")
    for (number, seat), reviewed in answers.items():
        splits[seat].append(reviews.split(game.results[number - 1].scores, seat, reviewed))
    for number in range(1, len(game.history) + 1):
        slips = [(seat, answer) for seat in splits for answer in answers[number, seat] if answer.verdict != "fine"]
        console.print(f"Round {number}{'' if slips else ': every choice was fine'}", style="bold")
        for seat, answer in sorted(slips, key=lambda slip: -slip[1].cost)[:_TURNING_POINTS]:
            why = printable(str(Phrase.from_json(answer.why))) if answer.why else ""
            verdict = f"{answer.played}: {answer.verdict}, {answer.cost} ± {answer.error} points"
            console.print(f"  Move {answer.number},", player(game, seat))
            console.print(Padding(f"{verdict}\nBetter: {answer.best}. {why}", (0, 0, 0, 4), expand=False))
    table = new_table()
    for title in ("Player", "Above the table's mean", "Own choices", "Luck", "Rating"):
        table.add_column(title, justify="left" if title == "Player" else "right")
    for seat, rounds in splits.items():
        rated = "{} ± {}".format(*found) if (found := ratings[seat]) else "no choices"
        table.add_row(player(game, seat), *(f"{sum(part):+.1f}" for part in zip(*rounds, strict=True)), rated)
    easy, medium, hard = (rating.PLACES[bot] for bot in ("greedy", "planner", "strong"))
    return console.print(
        "", table, f"A rating is from choices alone. Easy has {easy}, Medium {medium} and Hard {hard}."
    )
