"""House rules that somebody has saved under a name. Their owner is a device or a record book."""

from __future__ import annotations

from mexican_train import Rules
from mexican_train.store import Store
from mexican_train.tables.entries import Configured, Options
from mexican_train.tables.errors import Denied
from mexican_train.tables.text import clean_name

MAX_SAVED = 20


async def saved(store: Store, owner: str) -> dict[str, tuple[Rules, Options]]:
    stored = {name: Configured.model_validate_json(data) for name, data in (await store.house_rules(owner)).items()}
    return {name: (Rules.from_json(each.rules), each.options) for name, each in stored.items()}


async def save(store: Store, owner: str, name: str, rules: Rules, options: Options) -> None:
    """Save, replacing any rules of the same name."""
    name = clean_name(name)
    if len({*await store.house_rules(owner), name}) > MAX_SAVED:
        raise Denied("too-many-saved", most=MAX_SAVED)
    await store.put_house_rules(owner, name, Configured(rules=rules.to_json(), options=options).model_dump_json())


async def forget(store: Store, owner: str, name: str) -> None:
    await store.put_house_rules(owner, name, None)
