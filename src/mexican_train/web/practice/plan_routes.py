"""The best train in a hand, and the hint for a position at a real table."""

from __future__ import annotations

import asyncio
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from mexican_train.practice.hints import advice_for
from mexican_train.web.practice.plan_words import Question, page_values, plans_for, told_facts
from mexican_train.web.replies import Plans, ToldFacts, ToldHint
from mexican_train.web.setup.form import SetupForm
from mexican_train.web.shell.context import Context, Text

router = APIRouter()


@router.get("/plan")
async def planner_page(context: Context) -> Response:
    return context.page("plan.html", **page_values(context.language))


@router.post("/plan")
async def plan(
    tiles: Text = "",
    end: Annotated[int | None, Form()] = None,
    highest: Annotated[int, Form(alias="set")] = 12,
) -> Plans:
    return await asyncio.to_thread(plans_for, tiles, end, highest)


@router.post("/plan/facts")
async def facts(context: Context, request: Request) -> ToldFacts:
    saved = await context.features.saved_rules.of(context.person.id)
    return await asyncio.to_thread(told_facts, SetupForm.posted(await request.form()), saved, context.language)


@router.post("/plan/hint")
async def hint(context: Context, request: Request) -> ToldHint:
    saved = await context.features.saved_rules.of(context.person.id)
    question = Question.of(SetupForm.posted(await request.form()), saved, context.language)
    # By address, since this needs no seat, and a cookie costs nothing.
    context.limits.hints.spend(context.sender)
    return question.answered(await advice_for(context.features.pool, question.sketch, question.names))
