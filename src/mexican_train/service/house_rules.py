"""House rules that somebody has saved under a name. Their owner is a player or a record book."""

from __future__ import annotations

import time
from typing import NamedTuple

from mexican_train import Rules
from mexican_train.logs.text import clean_name
from mexican_train.players.identity import Player
from mexican_train.refusals import Refusal
from mexican_train.store import Store
from mexican_train.tables.entries import Configured, Options

MAX_SAVED = 20


class _Stored(Configured):
    at: float = 0.0


class Latest(NamedTuple):
    name: str
    rules: Rules
    options: Options
    at: float


class HouseRules:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def _stored(self, owner: Player) -> dict[str, _Stored]:
        stored = await self._store.house_rules(owner.devices)
        return {name: _Stored.model_validate_json(data) for name, data in stored.items()}

    async def saved(self, owner: Player) -> dict[str, tuple[Rules, Options]]:
        return {name: (Rules.from_json(each.rules), each.options) for name, each in (await self._stored(owner)).items()}

    async def latest(self, owner: Player) -> Latest | None:
        """Those that were saved last, which a new game starts with."""
        stored = (await self._stored(owner)).items()
        found = (Latest(name, Rules.from_json(each.rules), each.options, each.at) for name, each in stored)
        return max(found, key=lambda each: each.at, default=None)

    async def save(self, owner: Player, name: str, rules: Rules, options: Options) -> None:
        """Save, replacing any rules of the same name."""
        name = clean_name(name)
        saved = await self._store.house_rules(owner.devices)
        if name not in saved and len(saved) >= MAX_SAVED:
            raise Refusal("too-many-saved", most=MAX_SAVED)
        data = _Stored(rules=rules.to_json(), options=options, at=time.time()).model_dump_json()
        await self._store.put_house_rules(owner.id, name, data, owner.devices)

    async def forget(self, owner: Player, name: str) -> None:
        await self._store.put_house_rules(owner.id, name, None, owner.devices)
