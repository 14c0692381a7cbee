"""What the server's operator can do from the command line, whether or not the server is running."""

from __future__ import annotations

import asyncio
from contextlib import closing

from mexican_train.logs.secrets import digest, new_secret
from mexican_train.refusals import Refusal
from mexican_train.service import Services
from mexican_train.store import Store
from mexican_train.tables.commands import claims
from mexican_train.tables.state import Table
from mexican_train.web.routes.seats import private_link
from mexican_train.web.serving.addresses import local_url, origin_for_links
from mexican_train.web.serving.settings import CannotStart, Settings
from mexican_train.web.words.language import Language
from mexican_train.web.words.refusals import in_words


def make_seat_link(settings: Settings, table: str, seat: str) -> str:
    secret = new_secret()
    with closing(Store(settings.database_url)) as store:
        try:
            table_id = asyncio.run(_set_link(Services(store, keeps_time=False), table, seat, digest(secret)))
        except Refusal as refusal:
            raise CannotStart(in_words(refusal, Language("en"))) from None
    return private_link(origin_for_links(settings, local_url(settings)).url, table_id, secret)


async def _set_link(services: Services, named: str, seat: str, link: str) -> str:
    is_code = not any(char.isalpha() for char in named)
    table_id = (
        (await services.registry.with_code(named)).id if is_code else named.strip().split("/t/")[-1].split("/")[0]
    )
    live = await services.tables.live(table_id)
    await live.change(lambda table: claims.settle_owner(table, _seat_named(table, seat), link))
    return table_id


def _seat_named(table: Table, named: str) -> int:
    by_number = {str(number): number for number in table.people}
    by_name = {table.seats[number].name.casefold(): number for number in table.people}
    found = (by_number | by_name).get(named.strip().casefold())
    if found is None:
        people = ", ".join(f"{number} {table.seats[number].name}" for number in table.people)
        raise CannotStart(f"nobody at this table is {named!r}; its people are: {people}")
    return found
