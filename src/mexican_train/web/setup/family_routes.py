"""“How does your family play?”, and the rule sheet that it leads to. The sheet's address holds the rules."""

from __future__ import annotations

from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response

from mexican_train import Rules
from mexican_train.engine.rules import CHOICES, MAX_PLAYERS, MIN_PLAYERS
from mexican_train.logs.text import MAX_NAME
from mexican_train.people.saved_rules import Saving, latest
from mexican_train.plain_text import one_line
from mexican_train.refusals import Refusal
from mexican_train.tables.entries import Options
from mexican_train.web.setup.family import rules_from, rules_query, sheet_link
from mexican_train.web.setup.family_words import QUESTIONS
from mexican_train.web.setup.form import SetupForm
from mexican_train.web.setup.page import book_of, owners_rules
from mexican_train.web.shell.context import Context, RequestContext, see
from mexican_train.web.shell.qr import qr_image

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
    rules, name, saved = (
        asked.rules().in_effect(),
        one_line(asked["name"])[:MAX_NAME],
        await owners_rules(context, asked),
    )
    newest = latest(saved)
    try:
        rules.hand_size(MIN_PLAYERS)
    except Refusal as too_big:
        refusal = too_big
    # The link that is passed on leaves out the book's, which would open the book.
    link = context.origin.url + sheet_link(name, rules)
    return context.form_page(
        "family_rules.html",
        refusal,
        rules=rules,
        name=name,
        form=SetupForm({**SetupForm.filled(rules, Options()).fields, "book": asked["book"]}),
        query=rules_query(rules),
        to_play=urlencode({**rules_query(rules), "book": asked["book"]}),
        is_saved=newest is not None and (newest.name, newest.rules.in_effect()) == (name, rules),
        replaces=name in saved and saved[name].rules.in_effect() != rules,
        hands=_hand_sizes(rules),
        sets=CHOICES["set"],
        link=link,
        qr=qr_image(link),
        origin=context.origin,
    )


def _hand_sizes(rules: Rules) -> dict[int, list[int]]:
    """The numbers of players that get each size of hand, as far as the set goes round."""
    sizes: dict[int, list[int]] = {}
    for players in range(MIN_PLAYERS, MAX_PLAYERS + 1):
        try:
            sizes.setdefault(rules.hand_size(players), []).append(players)
        except Refusal:
            break
    return sizes
