"""Reviews of the finished rounds of a table, or of an uploaded record."""

from __future__ import annotations

import asyncio
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response
from starlette.datastructures import UploadFile

from mexican_train import read_record
from mexican_train.hosting.reviewer import replayed
from mexican_train.practice.reviews import Subject
from mexican_train.refusals import Refusal
from mexican_train.tables.commands.seating import person_seat
from mexican_train.tables.rights import rights_at
from mexican_train.web.home.games import shown_game
from mexican_train.web.practice.review_seats import shown_seats, your_seat
from mexican_train.web.practice.words import shown_review, shown_round
from mexican_train.web.replies import Review, ReviewedRound, ReviewProgress
from mexican_train.web.shell.context import Context, RequestContext, see
from mexican_train.web.shell.refusals import in_words, record_fault

router = APIRouter()


async def _subject(context: Context, subject: str) -> Subject:
    return await context.features.reviews.subject(subject, context.table)


Reviewed = Annotated[Subject, Depends(_subject)]


async def _games_page(context: RequestContext, error: str = "") -> Response:
    """`error` says why an upload was refused."""
    games = [shown_game(game, context.person) for game in await context.features.game_lists.to_review(context.person)]
    return context.page("review_games.html", 400 if error else 200, games=games, error=error)


@router.get("/review")
async def games_to_review(context: Context) -> Response:
    return await _games_page(context)


@router.post("/review")
async def upload(context: Context, request: Request) -> Response:
    context.limits.new_tables.spend(context.sender)
    async with request.form(max_files=1) as form:
        file = form.get("record")
        data = await file.read() if isinstance(file, UploadFile) else b""
    try:
        game = await asyncio.to_thread(read_record, data)
    except Refusal as refusal:
        return await _games_page(context, record_fault(refusal, context.language))
    try:
        return see(f"/review/{await context.features.reviews.upload(context.person, game)}")
    except Refusal as refusal:
        return await _games_page(context, in_words(refusal, context.language))


@router.get("/review/{subject}")
async def review_page(context: Context, found: Reviewed) -> Response:
    you = rights_at(found.table, context.person).seat if found.table else None
    data = {"subject": found.id, "names": found.game.players, "you": you, "rounds": len(found.game.history)}
    return context.page(
        "review.html", data=data | {"seats": shown_seats(found, context.person)}, at_table=bool(found.table)
    )


@router.get("/review/{subject}/{number}")
async def steps(context: Context, found: Reviewed, number: int) -> ReviewedRound:
    positions = await asyncio.to_thread(replayed, found.for_round(number), number)
    return await asyncio.to_thread(shown_round, positions, context.language, your_seat(found, context.person, number))


@router.post("/review/{subject}/{number}/{seat}")
async def judge(context: Context, found: Reviewed, number: int, seat: int) -> Review | ReviewProgress:
    review = await context.features.reviews.review(found, number, seat)
    if not review.finished:
        return ReviewProgress(progress=review.progress)
    you = your_seat(found, context.person, number)
    return shown_review(found.for_round(number), number, seat, review.answers, context.language, you)


@router.post("/review/{subject}/try")
async def try_again(
    context: Context, found: Reviewed, number: Annotated[int, Form(alias="round")], move: Annotated[int, Form()]
) -> Response:
    context.limits.new_tables.spend(context.sender)
    own = person_seat(context.name_for_a_seat(await context.own_name()), context.person.id)
    return see(f"/t/{await context.features.reviews.try_again(found, own, number, move)}")
