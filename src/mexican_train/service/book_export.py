"""Everything in a record book, as one zip file. docs/scores.md describes it."""

from __future__ import annotations

import asyncio
import io
import json
import zipfile
from collections.abc import Callable
from dataclasses import asdict

from mexican_train import write_record
from mexican_train.scores.sheets import Sheet
from mexican_train.service.books import Books


async def export(books: Books, link: str, keeper: str, to_csv: Callable[[Sheet], bytes]) -> bytes:
    contents, files, index = await books.contents(link, keeper=keeper), {}, []
    for game in contents.games:
        stem = f"{game.day}-{game.id}"
        files[f"{stem}.csv"] = to_csv(game.sheet)
        if game.online and (played := (await books.table(game.id)).game):
            files[f"{stem}.json"] = write_record(played, finished_only=True).encode()
        facts = {"day": str(game.day), "online": game.online, "over": game.over, "bots": sorted(game.bots)}
        credits = {"credits": asdict(game.credits)} if game.credits else {}
        index.append({"sheet": f"{stem}.csv", **facts, **credits, "rules": game.rules.to_json()})
    saved = {name: rules.to_json() | options.model_dump() for name, (rules, options) in contents.saved.items()}
    about = {
        "name": contents.book.name,
        "members": contents.members,
        "aliases": contents.book.aliases,
        "house_rules": saved,
        "games": index,
    }
    files["book.json"] = json.dumps(about, indent=1, ensure_ascii=False).encode()
    return await asyncio.to_thread(_zipped, files)


def _zipped(files: dict[str, bytes]) -> bytes:
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return zipped.getvalue()
