"""The page of the form that sets up a table or a score pad."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import Response

from mexican_train import Rules
from mexican_train.people.house_rules import Saved, Saving, latest
from mexican_train.refusals import Refusal
from mexican_train.tables.entries import Options
from mexican_train.tables.state import Table
from mexican_train.web.books.memory import book_memory
from mexican_train.web.setup.filling import filled_form, form_values
from mexican_train.web.setup.form import SetupForm
from mexican_train.web.shell.context import RequestContext

_LARGEST_FAMILY = 8


async def book_of(context: RequestContext, form: SetupForm) -> str | None:
    return (await context.features.books.at(form["book"])).id if form["book"] else None


async def owners_rules(context: RequestContext, form: SetupForm) -> dict[str, Saved]:
    """Rules that are saved from a record book's form are the whole group's."""
    return await context.features.saved_rules.of(await book_of(context, form) or context.person.id)


async def offered_rules(context: RequestContext, form: SetupForm) -> dict[str, Saved]:
    """In a record book, the person's own as well as the group's."""
    own = await context.features.saved_rules.of(context.person.id) if form["book"] else {}
    return own | await owners_rules(context, form)


@asynccontextmanager
async def saving_if_named(context: RequestContext, form: SetupForm, options: Options | None) -> AsyncIterator[None]:
    """Around what a form does. Its rules are saved only if that is done, which it is not if they cannot be."""
    if not form["save_as"]:
        yield
        return
    saving = Saving(form["save_as"], form.rules(), options.model_dump() if options else None, bool(form["replace"]))
    saving.check(await owners_rules(context, form))
    yield
    await context.features.saved_rules.save(context.session, await book_of(context, form), saving)


async def filled_page(
    context: RequestContext, template: str, table: Table | None = None, *, names_players: bool = True
) -> Response:
    """The form as its address asks for it. It starts with the rules saved last, or a record book's later game."""
    asked = SetupForm.posted(context.connection.query_params)
    usual, players = (table.rules, table.options) if table else (Rules(), Options()), asked.players
    saved, newest = await offered_rules(context, asked), None if table else latest(await owners_rules(context, asked))
    if asked["book"]:
        contents = await context.features.books.contents(asked["book"])
        last = next((game for game in contents.games if not game.sheet.totals_only), None)
        if last and not (newest and context.day_at(newest.at) >= last.day):
            its = (night for night in contents.evenings.values() if last.id in night.pads)
            usual, newest = (
                (next((Rules.from_json(night.rules) for night in its), last.rules_as_chosen), Options()),
                None,
            )
        elif not (newest or table):
            newest = latest(saved)
        # A family is the same people each time, and a club picks from its members.
        if names_players and len(members := contents.book.members) <= _LARGEST_FAMILY:
            players = players or ([last.sheet.players[member] for member in last.members] if last else list(members))
    is_new_game = template == "setup.html" and not table
    form, chosen = filled_form(asked, saved, newest, usual, players, is_new_game=is_new_game, at_table=bool(table))
    return await form_page(context, template, form, table.id if table else None, chosen=chosen)


async def form_page(
    context: RequestContext,
    template: str,
    form: SetupForm,
    table_id: str | None = None,
    refusal: Refusal | None = None,
    chosen: str = "",
) -> Response:
    saved = await offered_rules(context, form)
    book = await context.features.books.at(form["book"]) if form["book"] else None
    return context.form_page(
        template,
        refusal,
        table_id=table_id,
        memory=book and book_memory(book.id, await context.features.books.settled(book), context.person),
        companions=[other.name for other in await context.features.companions.of(context.session)],
        **form_values(form, saved, chosen, refusal),
    )
