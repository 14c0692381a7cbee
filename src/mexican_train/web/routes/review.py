"""Reviews of the finished rounds of a table, or of an uploaded record."""

from __future__ import annotations

import asyncio
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from starlette.datastructures import UploadFile

from mexican_train import read_record
from mexican_train.refusals import Refusal
from mexican_train.web.http.context import Context, see
from mexican_train.web.pages.review_seats import shown_seats, your_seat
from mexican_train.web.replies import Review, ReviewedRound, ReviewProgress
from mexican_train.web.words.coach import shown_review, shown_round
from mexican_train.web.words.refusals import in_words, record_fault

router = APIRouter()


@router.get("/review")
async def upload_form(context: Context) -> Response:
    return context.form_page("upload.html")


@router.post("/review")
async def upload(context: Context, request: Request) -> Response:
    context.limits.new_tables.spend(context.sender)
    async with request.form(max_files=1) as form:
        file = form.get("record")
        data = await file.read() if isinstance(file, UploadFile) else b""
    try:
        game = await asyncio.to_thread(read_record, data)
    except Refusal as refusal:
        return context.page("upload.html", 400, error=record_fault(refusal, context.language))
    try:
        return see(f"/review/{await context.services.reviews.upload(game)}")
    except Refusal as refusal:
        return context.page("upload.html", 400, error=in_words(refusal, context.language))


@router.get("/review/{subject}")
async def review_page(context: Context, subject: str) -> Response:
    game, table = found = await context.services.reviews.subject(subject)
    you = table.seat_of(context.device) if table else None
    data = {"subject": subject, "names": game.players, "you": you, "rounds": len(game.history)}
    seats = shown_seats(found, context.device)
    return context.page("review.html", data=data | {"seats": seats}, at_table=table is not None)


@router.get("/review/{subject}/{number}")
async def steps(context: Context, subject: str, number: int) -> ReviewedRound:
    positions = await context.services.reviews.positions(subject, number)
    you = your_seat(await context.services.reviews.subject(subject), context.known_device, number)
    return await asyncio.to_thread(shown_round, positions, context.language, you)


@router.post("/review/{subject}/{number}/{seat}")
async def judge(context: Context, subject: str, number: int, seat: int) -> Review | ReviewProgress:
    context.limits.planning.spend(context.sender)
    game, review = await context.services.reviews.review(subject, number, seat)
    if not review.finished:
        return ReviewProgress(progress=review.progress)
    you = your_seat(await context.services.reviews.subject(subject), context.known_device, number)
    return shown_review(game, number, seat, review.answers, context.language, you)


@router.post("/review/{subject}/try")
async def try_again(
    context: Context, subject: str, number: Annotated[int, Form(alias="round")], move: Annotated[int, Form()]
) -> Response:
    context.limits.new_tables.spend(context.sender)
    return see(f"/t/{await context.services.reviews.try_again(subject, context.device, number, move)}")
