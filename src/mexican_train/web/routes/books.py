"""Record books. A book's address is its shared link, which its keeper can replace."""

from __future__ import annotations

import asyncio
import io
import json
import re
import zipfile
from typing import Annotated

from fastapi import APIRouter, Form, Response

from mexican_train import write_record
from mexican_train.scores import book as statistics
from mexican_train.tables import house_rules
from mexican_train.tables.books import keeping
from mexican_train.tables.books.live import LiveBook
from mexican_train.tables.errors import Denied
from mexican_train.tables.keys import digest, new_book_link, new_secret
from mexican_train.tables.text import clean_name
from mexican_train.web.downloads import csv_in, download
from mexican_train.web.qr import qr_image
from mexican_train.web.refusals import http_status, in_words
from mexican_train.web.visit import Visit, Visiting, see

router = APIRouter()

Text = Annotated[str, Form()]


@router.get("/book")
async def new_book_form(visit: Visiting) -> Response:
    return visit.page("book_setup.html", name="", members="", error=None)


@router.post("/book")
async def new_book(visit: Visiting, name: Text = "", members: Text = "") -> Response:
    try:
        visit.limits.new_tables.spend(visit.sender)
        book = await keeping.open_book(visit.hall.store, visit.device, name, re.split("[\n,]", members))
    except Denied as denied:
        error = in_words(denied, visit.language)
        return visit.page("book_setup.html", http_status(denied), name=name, members=members, error=error)
    return see(f"/book/{book.link}")


@router.api_route("/book/{link}", methods=["GET", "HEAD"])
async def book_page(visit: Visiting, link: str, year: int = 0, kind: int = 0) -> Response:
    live = await visit.hall.book_at(link)
    every_game = await keeping.games_in(visit.hall.store, live)
    games = [game for game in every_game if year in (0, game.day.year)]
    counted = [game for game in games if game.counts]
    kinds = statistics.kinds(counted)
    chosen = kinds[kind] if 0 <= kind < len(kinds) else next(iter(kinds), None)
    alike = [game for game in counted if game.kind == chosen]
    address = f"{visit.origin.url}/book/{link}"
    return visit.page(
        "book.html",
        book=live.state,
        book_id=live.id,
        is_keeper=visit.device in live.state.keepers,
        members=keeping.members_of(live.state, every_game),
        saved=list(await house_rules.saved(visit.hall.store, live.rules_owner)),
        games=games,
        years=sorted({game.day.year for game in every_game}, reverse=True),
        year=year,
        kinds=kinds,
        kind=chosen,
        standings=statistics.standings(counted, chosen),
        ahead=statistics.head_to_head(counted),
        lowest=statistics.lowest_totals(alike),
        heaviest=statistics.heaviest_round(alike),
        run_out=statistics.longest_run_out(alike),
        link=address,
        qr=qr_image(address),
        reachable=visit.origin.reachable,
    )


async def _kept(visit: Visit, link: str) -> LiveBook:
    visit.limits.commands.spend(visit.device)
    live = await visit.hall.book_at(link)
    live.state.require_keeper(visit.device)
    return live


async def _keeper_page(visit: Visit, live: LiveBook, denied: Denied | None = None, secret: str = "") -> Response:
    games = await keeping.games_in(visit.hall.store, live)
    private = secret and f"{visit.origin.url}/keeper/{live.id}#{secret}"
    return visit.page(
        "keeper.html",
        http_status(denied) if denied else 200,
        book=live.state,
        games=games,
        members=keeping.members_of(live.state, games),
        saved=list(await house_rules.saved(visit.hall.store, live.rules_owner)),
        error=denied and in_words(denied, visit.language),
        private=private,
        qr=private and qr_image(private),
    )


@router.get("/book/{link}/keep")
async def keeper_page(visit: Visiting, link: str) -> Response:
    return await _keeper_page(visit, await _kept(visit, link))


@router.post("/book/{link}/keep")
async def keep(visit: Visiting, link: str, do: Text, which: Text = "", name: Text = "") -> Response:
    live, store = await _kept(visit, link), visit.hall.store
    games = await keeping.games_in(store, live)
    try:
        match do:
            case "rename":
                await live.change(lambda book: book.changed(name=clean_name(name)))
            case "add-member":
                await live.change(lambda book: keeping.add_member(book, name))
            case "rename-member":
                await live.change(lambda book: keeping.rename_member(book, games, which, name))
            case "forget-rules":
                await house_rules.forget(store, live.rules_owner, which)
            case "delete-game" if any(game.id == which for game in games):
                await store.delete(which)
            case "replace-link":
                await live.change(lambda book: book.changed(link=new_book_link()))
            case "private-link":
                secret = new_secret()
                await live.change(lambda book: book.changed(keeper_link=digest(secret), keepers=(visit.device,)))
                return await _keeper_page(visit, live, secret=secret)
            case "delete":
                if name.strip().casefold() != live.state.name.casefold():
                    raise Denied("wrong-book-name")
                await store.delete(live.id, live.rules_owner)
                return see("/")
            case _:
                raise Denied("unreadable")
    except Denied as denied:
        return await _keeper_page(visit, live, denied)
    return see(f"/book/{live.state.link}{'#share' if do == 'replace-link' else '/keep'}")


@router.get("/book/{link}/export.zip")
async def export(visit: Visiting, link: str) -> Response:
    visit.limits.new_tables.spend(visit.sender)
    live, store = await _kept(visit, link), visit.hall.store
    games, files, index = await keeping.games_in(store, live), {}, []
    for game in games:
        stem = f"{game.day}-{game.id}"
        files[f"{stem}.csv"] = csv_in(visit.language, game.sheet)
        if game.online and (played := (await visit.hall.table(game.id)).table.game):
            files[f"{stem}.json"] = write_record(played, finished_only=True).encode()
        facts = {"day": str(game.day), "online": game.online, "over": game.over, "bots": sorted(game.bots)}
        index.append({"sheet": f"{stem}.csv", **facts, "rules": game.rules.to_json()})
    saved = await house_rules.saved(store, live.rules_owner)
    about = {
        "name": live.state.name,
        "members": keeping.members_of(live.state, games),
        "aliases": live.state.aliases,
        "house_rules": {name: rules.to_json() | options.model_dump() for name, (rules, options) in saved.items()},
        "games": index,
    }
    files["book.json"] = json.dumps(about, indent=1, ensure_ascii=False).encode()
    return download(await asyncio.to_thread(_zipped, files), "record-book", "zip")


def _zipped(files: dict[str, bytes]) -> bytes:
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return zipped.getvalue()


@router.get("/keeper/{book_id}")
async def keeper_link_page(visit: Visiting, book_id: str) -> Response:
    await visit.hall.book(book_id)
    return visit.page("keeper_link.html")


@router.post("/keeper/{book_id}")
async def follow_keeper_link(visit: Visiting, book_id: str, secret: Text = "") -> Response:
    visit.limits.asking.spend(visit.sender)
    live = await visit.hall.book(book_id)
    await live.change(lambda book: keeping.follow_keeper_link(book, visit.device, digest(secret)))
    return see(f"/book/{live.state.link}/keep")
