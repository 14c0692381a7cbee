"""Takes seeded steps on a real server and in the model, and after each holds what the server shows against the model.

Steps are chosen from the model alone, so a seed takes the same ones whatever ids and tiles the server draws.
"""

import functools
import json
import random
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

from websockets.sync.client import connect

from mexican_train import Rules
from tests.people.model import Model
from tests.people.things import ROUNDS
from tests.support.person import Person as Client
from tests.support.seeding import find_position
from tests.support.server import Server

# No timer runs out unless a step makes it, and then at once.
_SERVE = """
import functools
from mexican_train.cli import main
from mexican_train.web.serving import server
server.Timing = functools.partial(server.Timing, after_start=0, refuse_request=1e6, host_away=1e6)
main()
"""
_RULES = {"set": 6, "hand": 4, "rounds": ROUNDS, "knock_penalty": 0, "hints": "false"}
_MEMBERS = ("Ada", "Bo", "Eli")
#: The home page lists ten finished games.
_MOST_TABLES, _MOST_SEATS, _MOST_DEVICES, _MOST_SOCKETS = 10, 4, 8, 14
#: By name: each step's weight, and the steps that are likely to follow it. Faults lie at the ends of such chains.
_STEPS = {}


def start_server(folder):
    return Server(folder, "--bot-pause", "0", command=(sys.executable, "-c", _SERVE), shared=True)


def step(weight, then=""):
    def note(method):
        _STEPS[method.__name__] = weight, then.split()
        return method

    return note


class NotNow(Exception):
    """The model has nothing to take this step with."""


class Socket(Client):
    def __init__(self, server, secret, table_id):
        super().__init__(server, secret)
        address = f"{server.url.replace('http', 'ws')}/t/{table_id}/socket"
        options = {"additional_headers": {"Cookie": f"mt_device={secret}"}, "proxy": None, "max_queue": None}
        self.socket = self._open.enter_context(connect(address, source_address=(server.next_address(), 0), **options))
        self.lines, self.was_seated = set(), False

    def new_lines(self):
        chats = [json.loads(text) for text in self.heard if '"lines"' in text]
        self.heard.clear()
        return {line["text"] for chat in chats for line in chat["lines"]}

    def outcome(self, kind, **fields):
        self.sync()
        return self.insist(self.command(kind, **fields))


@functools.cache
def _a_game():
    return find_position(lambda game: game.history, players=2, rules=Rules(set=6))


def _in_a_thread(work, *arguments):
    """The operator's commands start a loop, and Playwright may have one in the main thread."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(work, *arguments).result()


def expect(what, found, wanted):
    assert found == wanted, f"{what}: the server has {found!r}, and the model {wanted!r}"


class Driver:
    def __init__(self, server, seed):
        self.server, self.seed, self.chance, self.model = server, seed, random.Random(seed), Model()
        self.steps, self.backups, self.sockets, self.expected, self.words = [], [], {}, {}, 0
        self.named, self.deals = [], {}
        #: What the server calls each table and book, each grant's secret, and each book's links, oldest first.
        self.ids, self.secrets, self.links, self.clients = {}, {}, {}, {}

    def take(self, count):
        try:
            for _ in range(3):
                self.new_device()
            likely = []
            while len(self.steps) < count:
                likely = _STEPS[self.take_a_step(likely if self.chance.random() < 0.8 else [])][1]
                self.check()
            self.check(everything=True)
        except Exception as error:
            lines = [f"{number:4} {text}" for number, text in enumerate(self.steps, 1)]
            error.add_note("\n".join([*lines, f"Seed {self.seed} failed at step {len(self.steps)}: {self.steps[-1]}"]))
            raise
        finally:
            for socket in self.sockets.values():
                socket.leave()
            for client in self.clients.values():
                client.http.close()

    # Choosing

    def take_a_step(self, likely):
        names, weights = self.chance.sample(likely, len(likely)), [weight for weight, _ in _STEPS.values()]
        while True:
            name = names.pop() if names else self.chance.choices(list(_STEPS), weights)[0]
            with suppress(NotNow):
                getattr(self, name)()
                return name

    def pick(self, options):
        """The later ones are likelier, since they are the newer."""
        if not (options := list(options)):
            raise NotNow
        return options[max(self.chance.randrange(len(options)) for _ in range(2))]

    def device(self, fits=lambda person: True, *, slip=0.0):
        """By a `slip` it is anybody's, so that what must be refused is tried too."""
        slipped = self.chance.random() < slip
        found = [own for own in self.model.devices if not own.ended and (slipped or fits(own.person))]
        self.require(found)
        return self.dwell_on(found) or self.chance.choice(found)

    def table(self, *phases):
        found = [table for table in self.model.tables if table.people and (table.phase in phases or not phases)]
        return self.dwell_on(found) or self.pick(found)

    def dwell_on(self, options):
        """Often the one that a step has named last."""
        latest = next((part for part in reversed(self.named) if part in options), None)
        return latest if self.chance.random() < 0.6 else None

    def grant(self, *kinds):
        found = [grant for grant in self.model.grants if grant.kind in kinds]
        return self.dwell_on(found) or self.pick(found)

    def word(self, person):
        """A text that is in no row but for this person."""
        self.words += 1
        return self.model.bear(f"Zq{self.seed}x{self.words}z", person)

    def note(self, *parts):
        self.named = [*self.named, *parts][-24:]
        self.steps.append(" ".join(str(getattr(part, "label", part)) for part in parts))

    @staticmethod
    def require(holds):
        if not holds:
            raise NotNow

    def require_one_way_in(self, device, held):
        """Of two links that each gave somebody a place, it is not said which one their own links rest on."""
        self.require(all(len(place.loans_to(device.person)) < 2 for place in held))

    # Talking to the server

    def http(self, device):
        """From a new address every so often, so that no rate limit is met."""
        client = self.clients.get(device)
        if client is None or client.uses == 5:
            if client:
                client.http.close()
            client = self.clients[device] = Client(self.server, self.secret(device))
            client.uses = 0
        client.uses += 1
        return client.http

    def secret(self, device):
        return f"seed{self.seed}-{device.label}-".ljust(32, "x")

    def post(self, device, path, /, *, allowed=True, **fields):
        response = self.http(device).post(path, data=fields)
        assert response.status_code in (200, 303, 400, 403, 404), (path, response.status_code)
        expect(f"whether POST {path} is allowed", response.status_code < 400, allowed)
        return response

    def socket(self, device, table):
        socket = self.sockets.pop((device, table), None) or Socket(self.server, self.secret(device), self.ids[table])
        self.sockets[device, table] = socket
        return socket

    def send(self, device, table, kind, *, allowed=True, **fields):
        outcome = self.socket(device, table).outcome(kind, **fields)
        expect(f"whether {kind} is allowed ({outcome})", outcome == "ack", allowed)

    def key(self, device, table, seat):
        return self.socket(device, table).sync()["seats"][table.seats.index(seat)]["key"]

    def holder(self, seat):
        return next(own for own in self.model.devices if not own.ended and seat.is_held_by(own.person))

    def host(self, table):
        """A device of the first person. Hosting goes to whoever is connected, so it is brought back to them."""
        device = self.device(table.people[0].is_held_by)
        if (hosting := table.seats[self.socket(device, table).sync()["host"]]) is not table.people[0]:
            self.send(self.holder(hosting), table, "make-host", seat=self.key(device, table, table.people[0]))
        return device

    def opened(self, device, table, table_id):
        self.ids[table] = table_id
        page = self.http(device).get(f"/t/{table_id}").text
        books = [book.label for book in self.model.books if self.ids[book] in page]
        expect(f"the book of {table.label}", books, [table.book.label] if table.book else [])

    def book_path(self, book):
        return f"/book/{self.links[book][-1]}"

    def query(self, statement, *values):
        with closing(sqlite3.connect(self.server.db.removeprefix("sqlite:///"), timeout=30)) as database:
            return database.execute(statement, values).fetchall()
