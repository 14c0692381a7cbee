"""What the site answers where a server would be asked: forms, files, the planner and hints.

An answer has one of `page`, `see`, `json`, `file` and `refusal`.
"""

from __future__ import annotations

import time
from collections.abc import Sequence
from datetime import date
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from mexican_train import view, write_record
from mexican_train.coach.hints import network_hint
from mexican_train.engine.rules import MIN_PLAYERS
from mexican_train.in_browser.asking import Answer, Asking
from mexican_train.in_browser.bringing import bring
from mexican_train.in_browser.device import Device, language_of
from mexican_train.in_browser.open_log import PERSON
from mexican_train.in_browser.open_table import LEVELS, OpenTable
from mexican_train.logs.ids import new_id
from mexican_train.pads.opening import blank_sheet, opening
from mexican_train.people.house_rules import Saving, latest
from mexican_train.people.naming import persons_named
from mexican_train.plain_text import one_line
from mexican_train.practice.openings import lesson_opening
from mexican_train.refusals import Refusal
from mexican_train.sheets.files import to_csv
from mexican_train.sheets.sheets import Sheet
from mexican_train.tables.commands.play import note_hint, seat_to_hint
from mexican_train.tables.commands.seating import person_seat
from mexican_train.tables.entries import Entry, Options, Seated
from mexican_train.tables.opening import hosted_opening, similar_opening
from mexican_train.tables.rights import rights_at
from mexican_train.tables.sheet import scores_of
from mexican_train.tables.state import Table
from mexican_train.tables.views.table import round_end
from mexican_train.web.practice.plan_words import Question, plans_for, told_facts
from mexican_train.web.practice.words import shown_advice
from mexican_train.web.replies import Hint
from mexican_train.web.setup.family import rules_from, sheet_link
from mexican_train.web.setup.form import SetupForm, colour_named
from mexican_train.web.setup.play_now import whole_form
from mexican_train.web.shell.refusals import in_words


async def answer(device: Device, request: dict[str, Any]) -> Answer:
    route, language = urlsplit(request["route"]), language_of(request["language"])
    form = SetupForm.of(request["fields"] or parse_qsl(route.query, keep_blank_values=True))
    own = request["name"], request["colour"], request["folder"]
    asking = Asking(route.path, form, language, *own, await device.storage.notes())
    try:
        return await (_post if request["method"] == "POST" else _get)(device, asking)
    except Refusal as refusal:
        return {"refusal": {"code": refusal.code, "text": in_words(refusal, language)}}


async def _page(device: Device, asking: Asking, refusal: Refusal | None = None, table: Table | None = None) -> Answer:
    await device.need("pages")
    from mexican_train.in_browser.pages import page_for, render

    return {"page": render(page_for(asking, await device.storage.logs(), refusal, table), asking)}


async def _puzzle(device: Device, asking: Asking) -> Answer:
    await device.need("pages")
    from mexican_train.in_browser.puzzles import answer_puzzle, next_puzzle

    return next_puzzle(asking) if asking.path.endswith("next") else await answer_puzzle(device.storage, asking)


async def _get(device: Device, asking: Asking) -> Answer:
    match asking.path.split("/")[1:]:
        case ["puzzles", "next"]:
            return await _puzzle(device, asking)
        case ["p", pad_id, "sheet.csv"]:
            pad = (await device.found(device.new_pad(pad_id, asking.language))).state
            return await _sheet(device, asking, pad.sheet, pad.day or date.fromtimestamp(pad.started), pad_id)
        case ["t", table_id, *rest]:
            table = (await device.found(device.new_table(table_id, asking.language))).state
            return await _of_a_table(device, asking, table, rest)
    return await _page(device, asking)


async def _of_a_table(device: Device, asking: Asking, table: Table, rest: list[str]) -> Answer:
    assert table.game is not None
    match rest:
        case ["rules"]:
            return await _page(device, asking, table=table)
        case ["round", number] if number.isdecimal():
            return {"json": round_end(table, int(number))}
        case ["record.json"]:
            return _file(write_record(table.game, finished_only=True), table.id, "json")
        case ["sheet.csv"]:
            scores = scores_of(table)
            return await _sheet(device, asking, scores.sheet, date.fromtimestamp(scores.started), table.id)
    raise Refusal("no-such-page")


async def _sheet(device: Device, asking: Asking, sheet: Sheet, day: date, name: str) -> Answer:
    await device.need("pages")  # It has what languages put between numbers.
    return _file(to_csv(sheet, asking.language.gettext, asking.language.delimiter, day).decode(), name, "csv")


def _file(text: str, name: str, suffix: str) -> Answer:
    return {"file": {"name": f"mexican-train-{name}.{suffix}", "text": text}}


async def _post(device: Device, asking: Asking) -> Answer:
    form = asking.form
    match asking.path.split("/")[1:]:
        case ["play"]:
            return await _new_game(device, asking, whole_form(form, latest(asking.saved)))
        case ["new"] | ["pad"]:
            try:
                return await (_new_game if asking.path == "/new" else _new_pad)(device, asking, form)
            except Refusal as refusal:
                return await _page(device, asking, refusal)
        case ["learn"]:
            own = person_seat(form["name"] or asking.name_for_a_seat, PERSON.id, colour_named(form["colour"]))
            return await _open(device, asking, lesson_opening(own))
        case ["t", table_id, "again"]:
            table = (await device.found(device.new_table(table_id, asking.language))).state
            seat = form["name"], colour_named(form["colour"]), asking.name_for_a_seat
            entries = similar_opening(table, rights_at(table, PERSON), *seat, harder=form["harder"] == "true")
            return await _open(device, asking, entries)
        case ["t", table_id, "hint"]:
            return await _hint(device, await device.found(device.new_table(table_id, asking.language)), asking)
        case ["plan"]:
            end = form.number("end", 0) if form["end"] else None
            return {"json": plans_for(form["tiles"], end, form.number("set", 12)).model_dump()}
        case ["puzzles", "answer"]:
            return await _puzzle(device, asking)
        case ["plan", "facts"]:
            return {"json": told_facts(form, asking.saved, asking.language).model_dump()}
        case ["plan", "hint"]:
            question = Question.of(form, asking.saved, asking.language)
            await device.need("hard")
            return {"json": question.answered(network_hint(question.sketch, question.names)).model_dump()}
        case ["family"]:
            return {"see": sheet_link(form["name"], rules_from(form.fields))}
        case ["family", "rules"]:
            return await _save_rules(device, asking)
        case ["house-rules", "delete"]:
            kept = {name: rules for name, rules in asking.notes.saved_rules.items() if name != form["name"]}
            await device.storage.commit(saved_rules=kept)
            return {"see": "/pad" if form["back"] == "/pad" else "/new"}
        case ["games", log_id, "remove" | "put-back" as action]:
            await device.storage.commit([{"id": log_id, "removed": time.time() if action == "remove" else None}])
            return {"see": f"/?removed={log_id}#game-{log_id}" if action == "remove" else f"/#game-{log_id}"}
        case ["me", "bring"]:
            return await bring(device, asking)
    raise Refusal("needs-server")


def _saving(asking: Asking, options: Options | None) -> dict[str, dict[str, str]]:
    """The notes that a form changes, if it names its rules."""
    form = asking.form
    if not form["save_as"]:
        return {}
    saving = Saving(form["save_as"], form.rules(), options.model_dump() if options else None, bool(form["replace"]))
    return {"saved_rules": saving.added_to(asking.notes.saved_rules, time.time())}


async def _new_game(device: Device, asking: Asking, form: SetupForm) -> Answer:
    names, options = form.names(asking.name_for_a_seat), form.options().model_copy(update={"turn_seconds": 0})
    persons, new = persons_named(names, PERSON.id, asking.name, asking.companions, is_lent=form.is_lent)
    entries = hosted_opening(form.seats(names, persons, PERSON.id), form.rules(), options, form.bots, lobby=False)
    notes = _saving(asking, options)
    if new:
        notes["companions"] = asking.notes.companions | {other.id: other.name for other in new}
    return await _open(device, asking, entries, notes)


async def _open(
    device: Device, asking: Asking, entries: Sequence[Entry], notes: dict[str, dict[str, str]] | None = None
) -> Answer:
    seats = (seat for entry in entries if isinstance(entry, Seated) for seat in entry.seats)
    if any(seat.bot and seat.bot not in LEVELS for seat in seats):
        raise Refusal("needs-server")
    table = device.new_table(new_id(), asking.language)
    await table.change(lambda _: entries)
    if notes:
        await device.storage.commit(**notes)
    return {"see": f"/t/{table.id}"}


async def _new_pad(device: Device, asking: Asking, form: SetupForm) -> Answer:
    rules, notes, pad = form.rules(), _saving(asking, None), device.new_pad(new_id(), asking.language)
    await pad.change(
        lambda _: opening(PERSON.id, rules, blank_sheet(form.players, rules), time.time(), None, date.today())
    )
    if notes:
        await device.storage.commit(**notes)
    return {"see": f"/p/{pad.id}"}


async def _save_rules(device: Device, asking: Asking) -> Answer:
    form, rules = asking.form, asking.form.rules()
    try:
        rules.hand_size(MIN_PLAYERS)
        saving = Saving(form["name"], rules, None, bool(form["replace"]))
        await device.storage.commit(saved_rules=saving.added_to(asking.notes.saved_rules, time.time()))
    except Refusal as refusal:
        return await _page(device, asking, refusal)
    return {"see": sheet_link(one_line(form["name"]), rules)}


async def _hint(device: Device, opened: OpenTable, asking: Asking) -> Answer:
    await device.need("hard")
    before = opened.state
    seat = seat_to_hint(before, rights_at(before, PERSON))
    assert before.game is not None
    advice = network_hint(view(before.game, seat), before.game.players)
    await opened.change(lambda table: note_hint(table, rights_at(table, PERSON), before.position, seat))
    moves = [shown_advice(move, before.game.players, asking.language) for move in advice]
    return {"json": Hint(position=before.position, moves=moves).model_dump()}
