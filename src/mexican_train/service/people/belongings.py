"""All that the server holds of a player: as a download, and deleting it."""

from __future__ import annotations

import asyncio
import contextlib
import io
import json
import zipfile
from datetime import UTC, datetime
from typing import Any

from mexican_train import write_record
from mexican_train.logs.summaries import GameSummary
from mexican_train.pads.live import LivePad
from mexican_train.players.history import PastGame
from mexican_train.players.identity import Player
from mexican_train.refusals import Refusal
from mexican_train.service.house_rules import HouseRules
from mexican_train.service.pads import Pads
from mexican_train.service.people.players import Players
from mexican_train.service.tables import Tables, stored_table
from mexican_train.sheets.files import to_csv
from mexican_train.store import Store
from mexican_train.tables.live import LiveTable
from mexican_train.tables.state import Table


class Belongings:
    def __init__(self, store: Store, players: Players, tables: Tables, pads: Pads, house_rules: HouseRules) -> None:
        self._store, self._players, self._tables, self._pads = store, players, tables, pads
        self._house_rules = house_rules

    async def archive(self, player: Player) -> bytes:
        """A zip file. docs/players.md lists what is in it."""
        packed, books, chat = io.BytesIO(), [], []
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            listings = [listing for listing, _ in await self._store.every_listing(player.devices)]
            results = await self._store.results.of(player.devices)
            tables = [each.id for each in listings if each.kind == LiveTable.kind]
            for table_id in dict.fromkeys([*tables, *(row.table_id for row in results if row.is_kept)]):
                table = await stored_table(self._store, table_id)
                chat += _own_lines(table, player)
                if table.game and table.game.history:
                    archive.writestr(f"games/{table_id}.json", write_record(table.game, finished_only=True))
            for listing in listings:
                if listing.kind == LivePad.kind:
                    archive.writestr(f"pads/{listing.id}.csv", to_csv((await self._pads.live(listing.id)).state.sheet))
                elif listing.kind != LiveTable.kind:
                    books.append(f"/book/{listing.code}")
            played = await asyncio.to_thread(lambda: [_result(PastGame.read(row)) for row in results])
            about = await self._about(player) | {"books": books, "chat": chat, "results": played}
            archive.writestr("player.json", json.dumps(about, ensure_ascii=False, indent=1))
        return packed.getvalue()

    async def _about(self, player: Player) -> dict[str, Any]:
        saved = await self._house_rules.saved(player)
        notified = await self._store.pushes.subscribed_among(player.devices)
        return (await self._players.profile(player)).model_dump(mode="json") | {
            "saved_rules": {name: rules.to_json() | options.model_dump() for name, (rules, options) in saved.items()},
            "devices": [
                {"label": each.label, "added": _time(each.added), "notified": each.device in notified}
                for each in (await self._players.devices(player)).joined
            ],
            "daily_deals": {each.day: each.table_id for each in await self._store.results.tries_by(player.devices)},
        }

    async def delete(self, player: Player) -> None:
        """A game that others or a record book have a part in stays theirs. It can be run again after a failure."""
        for listing, book in await self._store.every_listing(player.devices):
            if listing.kind not in (LiveTable.kind, LivePad.kind):
                continue
            if book is None and await self._is_only_theirs(player, listing.id, listing.kind, listing.summary):
                await self._store.delete(listing.id)
            elif listing.kind == LiveTable.kind:
                with contextlib.suppress(Refusal):
                    await self._tables.withdraw(listing.id, player.devices)
        await self._players.erase(player)

    async def _is_only_theirs(self, player: Player, log_id: str, kind: str, summary: str) -> bool:
        known = {*await self._store.visits(log_id), *GameSummary.model_validate_json(summary).seats}
        if kind == LiveTable.kind:  # Somebody who has left still has their rounds in it.
            lineups = (await stored_table(self._store, log_id)).lineups
            known.update(device for lineup in lineups for seat in lineup.seats for device in seat.devices)
        return known <= player.devices


def _time(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="seconds")


def _own_lines(table: Table, player: Player) -> list[dict[str, Any]]:
    own = {seat.key for seat in table.seats if not player.devices.isdisjoint(seat.devices)}
    return [
        {"game": table.id, "at": _time(at), "text": said.text or said.reaction}
        for _, at, said in table.chat
        if said.seat in own
    ]


def _result(game: PastGame) -> dict[str, Any]:
    rounds = [each._asdict() | {"choices": game.study.costs.get(each.number)} for each in game.result.rounds]
    rivals = [each._asdict() for each in game.result.rivals]
    return {"game": game.row.table_id, "at": _time(game.row.at), **game.result.model_dump()} | {
        "rounds": rounds,
        "rivals": rivals,
    }
