"""The game's two hosts, a server and the site, as a journey in the browser needs them."""

import json
import time
from urllib.parse import parse_qsl

from mexican_train.in_browser.addresses import address
from mexican_train.in_browser.open_table import OpenTable
from mexican_train.logs.device_file import OWNER
from mexican_train.logs.ids import new_id
from mexican_train.rows import rows_of
from mexican_train.tables.changes import changes_from
from mexican_train.tables.commands.play import entries_of
from mexican_train.tables.entries import Options, Seat, Seated
from mexican_train.tables.opening import opening
from mexican_train.web.shell.language import languages
from tests.support.browser import LAN_NAME, open_table, sit
from tests.support.seeding import seed_table
from tests.support.site import put_stored

_POST = """([action, fields]) => {
  const form = Object.assign(document.createElement("form"), {method: "post", action});
  for (const [name, value] of fields) form.append(Object.assign(document.createElement("input"), {name, value}));
  document.body.append(form);
  form.requestSubmit();
}"""


def settled(page):
    """A page of the site takes nothing until its own script has run."""
    page.wait_for_load_state()
    page.wait_for_selector("html:not([data-starting], [data-waiting])", state="attached", timeout=60_000)


class _Host:
    def __init__(self, running):
        self.running, self.url = running, running.url

    def use_plain_http(self):
        self.url = self.url.replace("127.0.0.1", LAN_NAME)

    def open(self, page, path="/"):
        page.goto(self.at(path))
        settled(page)

    def post(self, page, path, form=""):
        """Send a form that opens a table or a pad."""
        self.open(page, "/learn")
        page.evaluate(_POST, [path, parse_qsl(form)])
        page.wait_for_selector("#table[data-position], [data-cell]", timeout=60_000)


class OnServer(_Host):
    is_site = False

    def at(self, path):
        return self.url + path

    def sit(self, page, game, seat=None, bot="greedy"):
        """Open this position, by default in the seat to move, with bots in the rest. Gives the table's id."""
        table = seed_table(self.running.db, game, None if seat is None else [seat], bot=bot)
        sit(page, self.url, table)
        return table.id


class OnSite(_Host):
    is_site = True

    def at(self, path):
        return f"{self.url}/{address(path, 'en')}"

    def sit(self, page, game, seat=None, bot="greedy"):
        own = (game.turn or 0) if seat is None else seat
        seats = [
            Seat(key=f"seat{number}", name=name, **({"person": OWNER} if number == own else {"bot": bot}))
            for number, name in enumerate(game.players)
        ]
        first = opening(game.rules, Options(), Seated(seats=seats, host=f"seat{own}"), lobby=False)
        table = OpenTable(new_id(), None, languages()["en"], None)
        change, *_ = changes_from(table.state, [*first, *entries_of(game)], time.time())
        log = json.loads(json.dumps(table.to_store(change.after, rows_of(change.entries, 0, time.time(), None))))
        rows, _ = log.pop("rows"), log.pop("view")
        self.open(page, "/learn")
        revisions = {"games": 1, "notes": 0, "last": ""}
        stores = {"logs": [[table.id, log]], "rows": [[[table.id, row[0]], row] for row in rows]}
        put_stored(page, stores | {"notes": [["revisions", revisions]]})
        open_table(page, self.at(f"/t/{table.id}"))
        return table.id
