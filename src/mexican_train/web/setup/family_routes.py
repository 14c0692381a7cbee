"""“How does your family play?”, and the rule sheet that it leads to. The sheet's address holds the rules."""

from __future__ import annotations

from fastapi import APIRouter, Request, Response

from mexican_train.engine.rules import MIN_PLAYERS
from mexican_train.people.house_rules import Saving
from mexican_train.plain_text import one_line
from mexican_train.refusals import Refusal
from mexican_train.web.setup.family import rules_from, sheet_link
from mexican_train.web.setup.family_words import QUESTIONS
from mexican_train.web.setup.form import SetupForm
from mexican_train.web.setup.page import book_of, owners_rules
from mexican_train.web.setup.rule_pages import sheet_values
from mexican_train.web.shell.context import Context, RequestContext, see

router = APIRouter()


@router.get("/family")
async def questions(context: Context, book: str = "") -> Response:
    return context.page("family.html", questions=QUESTIONS, book=book)


@router.post("/family")
async def answers(request: Request) -> Response:
    form = SetupForm.posted(await request.form())
    return see(sheet_link(form["name"], rules_from(form.fields), book=form["book"]))


@router.get("/family/rules")
async def rule_sheet(context: Context, request: Request) -> Response:
    return await _sheet(context, SetupForm.posted(request.query_params))


@router.post("/family/rules")
async def save(context: Context, request: Request) -> Response:
    context.limits.asking.spend(context.sender)
    form = SetupForm.posted(await request.form())
    book, rules = await book_of(context, form), form.rules()
    try:
        rules.hand_size(MIN_PLAYERS)
        await context.features.saved_rules.save(
            context.session, book, Saving(form["name"], rules, None, bool(form["replace"]))
        )
    except Refusal as refusal:
        return await _sheet(context, form, refusal)
    return see(sheet_link(one_line(form["name"]), rules, book=form["book"]))


async def _sheet(context: RequestContext, asked: SetupForm, refusal: Refusal | None = None) -> Response:
    values, refusal = sheet_values(
        asked, await owners_rules(context, asked), lambda path: context.origin.url + path, refusal
    )
    return context.form_page("family_rules.html", refusal, origin=context.origin, **values)
