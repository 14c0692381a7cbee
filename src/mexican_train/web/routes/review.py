"""Reviews of the finished rounds of a table, or of an uploaded record. Either is a review's subject."""

from __future__ import annotations

import asyncio
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response
from starlette.datastructures import UploadFile

from mexican_train import Game, Move, Refusal, read_record, write_record
from mexican_train.coach import reviews
from mexican_train.phrases import Phrase
from mexican_train.tables import coaching
from mexican_train.tables.errors import Denied
from mexican_train.tables.keys import new_table_id
from mexican_train.tables.text import MAX_NAME, one_line
from mexican_train.web.move_words import VERDICTS, shown_move
from mexican_train.web.visit import Visit, Visiting, see

router = APIRouter()

_replayed = lru_cache(maxsize=16)(read_record)


@router.get("/review")
async def upload_form(visit: Visiting) -> Response:
    return visit.page("upload.html", error=None)


@router.post("/review")
async def upload(visit: Visiting, request: Request) -> Response:
    visit.limits.new_tables.spend(visit.sender)
    _ = visit.language.gettext
    async with request.form(max_files=1) as form:
        file = form.get("record")
        data = await file.read() if isinstance(file, UploadFile) else b""
    try:
        game = await asyncio.to_thread(read_record, data)
    except Refusal as refusal:
        return visit.page("upload.html", 400, error=_("That is not a valid game record: {cause}", cause=refusal))
    if not game.history:
        return visit.page("upload.html", 400, error=_("No round is finished yet, so there is nothing to review."))
    names = tuple(one_line(name)[:MAX_NAME] or str(seat + 1) for seat, name in enumerate(game.players))
    subject = new_table_id()
    await visit.hall.store.keep_document(
        "record", subject, write_record(replace(game, players=names), finished_only=True)
    )
    return see(f"/review/{subject}")


async def _subject(visit: Visit, subject: str, number: int = 1, seat: int = 0) -> tuple[Game, int | None, bool]:
    """The game, the visitor's seat in it, and whether it is a table's."""
    if record := await visit.hall.store.document("record", subject):
        game, own, at_table = await asyncio.to_thread(_replayed, record), None, False
    else:
        table = (await visit.hall.table(subject)).table
        if table.game is None or not table.game.history:
            raise Denied("nothing-to-review")
        game, own, at_table = table.game, table.seat_of(visit.device), True
    if not (1 <= number <= len(game.history) and 0 <= seat < len(game.players)):
        raise Denied("no-such-round")
    return game, own, at_table


@router.get("/review/{subject}")
async def review_page(visit: Visiting, subject: str) -> Response:
    game, own, at_table = await _subject(visit, subject)
    data = {"subject": subject, "names": game.players, "you": own, "rounds": len(game.history)}
    return visit.page("review.html", data=data, at_table=at_table)


@router.get("/review/{subject}/{number}")
async def steps(visit: Visiting, subject: str, number: int) -> dict[str, Any]:
    game, *_ = await _subject(visit, subject, number)

    def step(now: Game) -> dict[str, Any]:
        round_ = now.round
        assert round_ is not None
        return {
            "move": shown_move(round_.moves[-1], game.players, visit.language, past=True) if round_.moves else None,
            "turn": now.turn,
            "hands": [list(map(str, sorted(hand, reverse=True))) for hand in round_.hands],
            "trains": [list(map(str, train)) for train in round_.trains],
            "markers": sorted(round_.markers),
            "boneyard": len(round_.boneyard),
        }

    found = await asyncio.to_thread(lambda: list(map(step, reviews.positions(game, number))))
    return {"hub": game.results[number - 1].hub, "steps": found}


@router.post("/review/{subject}/{number}/{seat}")
async def judge(visit: Visiting, subject: str, number: int, seat: int) -> dict[str, Any]:
    visit.limits.planning.spend(visit.sender)
    game, *_ = await _subject(visit, subject, number, seat)
    review, language = await visit.hall.reviewer.review(game, number, seat), visit.language
    if not review.finished:
        return {"progress": len(review.answers) / (review.questions or 1)}

    def shown(each: reviews.Answer) -> dict[str, Any]:
        words = {
            key: [Phrase.from_json(one).worded(language.gettext) for one in getattr(each, key)]
            for key in ("why", "why_not")
        }
        moves = {
            key: text and shown_move(Move.parse(text), game.players, language)
            for key, text in (("played", each.played), ("best", each.best))
        }
        return (
            each._asdict()
            | words
            | moves
            | {"verdict": each.verdict, "label": language.gettext(VERDICTS[each.verdict])}
        )

    scores = game.results[number - 1].scores
    result = {"score": scores[seat], "moves": len(game.history[number - 1].moves)}
    split = reviews.split(scores, seat, review.answers)._asdict()
    return {"progress": 1, "answers": list(map(shown, review.answers)), **result, **split}


@router.post("/review/{subject}/try")
async def try_again(
    visit: Visiting, subject: str, number: Annotated[int, Form(alias="round")], move: Annotated[int, Form()]
) -> Response:
    visit.limits.new_tables.spend(visit.sender)
    game, *_ = await _subject(visit, subject)
    return see(f"/t/{await visit.hall.open_with(lambda: coaching.retry_opening(visit.device, game, number, move))}")
