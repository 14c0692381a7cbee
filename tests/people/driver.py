"""Takes seeded steps on a real server and in the model, and after each holds what the server shows against the model.

Steps are chosen from the model alone, so a seed takes the same ones whatever ids and tiles the server draws.
"""

import functools
import io
import json
import random
import re
import sqlite3
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from mexican_train import Rules, write_record
from mexican_train.people.secrets import digest
from mexican_train.store.backups import back_up
from mexican_train.web.serving import operator
from mexican_train.web.serving.settings import Settings
from tests.people.model import ROUNDS, Book, Device, Line, Model, Person, Seat, same
from tests.support.person import Person as Client
from tests.support.seeding import add_entries, find_position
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


class Run:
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

    # Persons and devices

    @step(3, "sit_down join follow_seat_link ask")
    def new_device(self):
        self.require(sum(not own.ended for own in self.model.devices) < _MOST_DEVICES)
        label = f"device{len(self.model.devices)}"
        self.model.devices.append(device := Device(label, Person(label)))
        self.note(device, "arrives")
        if self.chance.random() < 0.6:
            self.set_name(device)

    def set_name(self, device):
        device.person.name = self.word(device.person)
        self.http(device).post("/me/profile", json={"name": device.person.name}).raise_for_status()

    @step(1, "share_a_tablet")
    def rename(self):
        self.note(device := self.device(), "changes their name")
        self.set_name(device)

    def offer_person(self, device, kind, person, who=""):
        grant = self.model.offer_person(device, kind, person)
        self.note(device, "makes", grant, "for", person)
        page = self.post(device, f"/me/{kind}", who=who).text
        found = (
            re.findall(r"<span>(\d{4})</span>", page) if kind == "code" else re.findall(r"recover#([\w-]+)", page)[:1]
        )
        self.secrets[grant] = "".join(found)

    @step(3, "join")
    def make_code(self):
        device = self.device()
        self.offer_person(device, self.chance.choice(["code", "recovery"]), device.person)

    @step(2, "join")
    def make_code_for_a_companion(self):
        device = self.device(self.model.without_a_device)
        companion = self.pick(self.model.without_a_device(device.person))
        page = self.http(device).get("/me").text
        self.offer_person(device, "code", companion, re.search(rf'\?who=([\w-]+)"[^>]*>{companion.name}<', page)[1])

    @step(1, "shut_out make_code make_seat_link make_keeper_link")
    def join(self):
        grant = self.grant("code", "recovery")
        device = self.device(lambda person: not same(person, grant.to), slip=0.1)
        self.note(device, "uses", grant)
        path, field = ("/me/join", "code") if grant.kind == "code" else ("/me/recover", "secret")
        self.post(device, path, allowed=self.model.join(device, grant), **{field: self.secrets[grant]})

    @step(2, "join follow_seat_link restore")
    def shut_out(self):
        other = self.device(lambda person: self.model.devices_of(person)[1:])
        makers = [grant.made_on for grant in self.model.grants[-3:] if grant.made_on and not grant.made_on.ended]
        if makers := [maker for maker in makers if self.model.devices_of(maker.person)[1:]]:
            other = self.pick([other, *makers])
        device = self.chance.choice([own for own in self.model.devices_of(other.person) if own is not other])
        self.note(device, "shuts out", other)
        self.model.shut_out(device, other)
        self.post(device, "/me/shut-out", device=digest(self.secret(other)))

    @step(1, "back_up delete")
    def upload(self):
        self.note(device := self.device(), "uploads a record")
        record = write_record(replace(_a_game(), players=(self.word(device.person), "Bo")), finished_only=True)
        response = self.http(device).post("/review", files={"record": record.encode()})
        self.model.uploads[response.headers["location"].split("/")[-1]] = device.person

    @step(1.5, "restore rematch new_device")
    def delete(self):
        self.require(len(self.steps) > 20)
        device = self.device()
        # Which of several heirs gets a book is not said.
        self.require(not any(same(book.keeper, device.person) and book.heirs()[1:] for book in self.model.books))
        self.note(device, "deletes everything")
        self.model.delete(device.person)
        self.post(device, "/me/delete", sure="true")
        self.check_rows()

    @step(1.5, "delete shut_out forget_devices replace_the_link remove")
    def back_up(self):
        self.note("the operator makes backup", len(self.backups))
        self.backups.append(self.server.folder / f"seed{self.seed}-backup{len(self.backups)}.sqlite3")
        back_up(self.server.db, self.backups[-1])

    @step(0.5, "join follow_seat_link")
    def restore(self):
        self.note("the operator restores backup", number := self.pick(range(len(self.backups))))
        _in_a_thread(operator.restore, self.backups[number], self.server.db)
        self.check_rows()
        for device in self.model.devices:
            if device.ended:
                self.check_ended(device, True)
            else:
                self.check_home(device, self.expected[device, self.check_home])

    # Tables

    def open_table(self, device, seats):
        self.require(len(self.model.all_tables) < _MOST_TABLES)
        book = self.pick(self.model.books) if self.model.books and self.chance.random() < 0.6 else None
        bots, lobby = int(self.chance.random() < 0.3), self.chance.random() < 0.7
        names = [seat.name for seat in seats]
        seats += [Seat("", None, is_bot=True)] * bots
        table = self.model.open_table(seats, book, lobby=(lobby := lobby or len(seats) < 2))
        self.note(device, "opens", table, "for", *(seat.person or "a bot" for seat in seats), "in", book or "no book")
        form = _RULES | {"name": names[0], "local": names[1:], "bot": ["greedy"] * bots, "friends": str(lobby).lower()}
        response = self.post(device, "/new", book=self.links[book][-1] if book else "", **form)
        self.opened(device, table, response.headers["location"].split("/")[-1])

    def require_few_games(self):
        unfinished = sum(table.phase != "over" for table in self.model.tables)
        self.require(unfinished < 2 and len(self.model.all_tables) < _MOST_TABLES)

    @step(4, "sit_down")
    def host_a_table(self):
        self.require_few_games()
        device = self.device()
        self.open_table(device, [Seat(self.word(device.person), device.person)])

    @step(4, "sit_down deal make_code_for_a_companion")
    def share_a_tablet(self):
        self.require_few_games()
        owner = (device := self.device(lambda person: person.name)).person
        if not (known := self.model.companions_of(owner)) or self.chance.random() < 0.3:
            self.model.companions.append(new := Person(f"companion{len(self.model.companions)}", plays_with=owner))
            new.name, known = self.word(new), [new]
        seats = [Seat(owner.name, owner), Seat((other := self.pick(known)).name, other, owner)]
        self.open_table(device, self.chance.sample(seats, 2))

    @step(5, "deal sit_down chat")
    def sit_down(self):
        table = self.table("lobby")
        self.require(len(table.seats) < _MOST_SEATS)
        self.note(device := self.device(lambda person: not table.seats_of(person)), "sits down at", table)
        name = self.word(device.person)
        self.send(device, table, "join", allowed=table.sit_down(device.person, name), name=name)

    @step(3, "play_a_round make_seat_link ask")
    def deal(self):
        table = self.table("lobby", "between-rounds")
        self.require(table.seats[1:])
        self.note(table, "deals")
        if table.phase == "lobby":
            self.send(self.host(table), table, "start")
        for seat in table.people if table.phase != "lobby" else ():
            view = self.socket(self.holder(seat), table).sync()
            if view["phase"] == "between-rounds" and table.seats.index(seat) in view["awaited"]:
                self.send(self.holder(seat), table, "ready")
        table.deal()

    @step(3, "deal rematch end")
    def play_a_round(self):
        self.note(table := self.table("playing"), "plays its round")
        players = {table.seats.index(seat): self.socket(self.device(seat.is_held_by), table) for seat in table.people}
        socket = next(iter(players.values()))
        while (view := self.at_rest(socket))["phase"] == "playing":
            if (socket := players[view["awaited"][0]]).sync()["covered"]:
                socket.do("uncover")
            socket.do("move", move=socket.sync()["round"]["legal"][0])
        table.score()

    @staticmethod
    def at_rest(socket):
        socket.sync()
        return socket.until(lambda view: view["phase"] != "playing" or not view["seats"][view["awaited"][0]]["bot"])

    @step(1.5, "rematch make_seat_link ask")
    def end(self):
        self.note(table := self.table("playing", "between-rounds"), "is ended early")
        self.send(self.host(table), table, "end")
        table.phase = "over"

    @step(3, "deal ask follow_seat_link forget_devices make_operator_link")
    def rematch(self):
        table = self.table("over")
        self.require(not table.rematch and len(self.model.all_tables) < _MOST_TABLES)
        self.note(device := self.device(table.seats_of, slip=0.1), "asks for a rematch of", table)
        self.send(device, table, "rematch", allowed=(allowed := bool(table.seats_of(device.person))))
        if allowed:
            self.opened(device, self.model.rematch(table, device.person), self.socket(device, table).sync()["rematch"])

    @step(1, "sit_down")
    def play_again(self):
        table = self.table("over")
        self.require(len(self.model.all_tables) < _MOST_TABLES)
        self.note(device := self.device(table.seats_of, slip=0.1), "plays again after", table)
        allowed = bool(table.seats_of(device.person))
        response = self.post(device, f"/t/{self.ids[table]}/again", allowed=allowed)
        if allowed:
            self.opened(
                device, self.model.play_again(table, device.person), response.headers["location"].split("/")[-1]
            )

    @step(3, "remove delete chat back_up")
    def chat(self):
        table = self.table()
        self.note(device := self.device(table.seats_of, slip=0.1), "chats at", table)
        text = self.word(device.person)
        # With several seats, the one that speaks depends on the deal.
        if len(seats := table.seats_of(device.person)) < 2:
            self.send(device, table, "say", allowed=bool(seats), text=text)
            table.chat += [Line(text, device.person, seat, seat.person) for seat in seats]

    @step(1, "chat")
    def rename_a_seat(self):
        seat = self.pick((table := self.table()).people)
        self.note(
            device := self.device(seat.is_held_by, slip=0.2), "renames seat", table.seats.index(seat), "at", table
        )
        name, allowed = self.word(seat.person), seat.is_held_by(device.person)
        self.send(device, table, "rename", allowed=allowed, seat=self.key(device, table, seat), name=name)
        seat.name = name if allowed else seat.name

    @step(1, "chat sit_down")
    def remove(self):
        table = self.table("lobby", "playing", "between-rounds")
        self.require(table.people[1:])
        self.note("the host of", table, "frees seat", table.seats.index(seat := self.pick(table.people)))
        self.send(device := self.host(table), table, "remove", seat=self.key(device, table, seat))
        table.remove(device.person, seat)

    # Requests

    @step(3, "answer")
    def ask(self):
        table = self.table()
        seat = self.pick(seat for seat in table.seats if not seat.is_bot)
        device = self.device(lambda person: not table.seats_of(person), slip=0.1)
        self.note(device, "asks for seat", table.seats.index(seat), "at", table)
        self.send(device, table, "ask", allowed=table.ask(device.person, seat), seat=self.key(device, table, seat))

    @step(2, "answer")
    def dispute(self):
        table = self.pick(table for table in self.model.tables if table.lost and not table.requests)
        device = self.device(lambda person: table.lost_by(person)[1] == "moved", slip=0.15)
        self.note(device, "reclaims at", table)
        self.send(device, table, "reclaim", allowed=table.dispute(device.person))

    @step(3, "let_a_request_run_out dispute")
    def answer(self):
        table = self.pick(table for table in self.model.tables if table.requests)
        number, agree = self.pick(range(len(table.requests))), self.chance.random() < 0.75
        self.note(
            device := self.device(table.seats_of, slip=0.2), "allows" if agree else "refuses", number, "at", table
        )
        key = self.socket(device, table).sync()["requests"][number]["key"]
        allowed = self.model.answer(table, device.person, table.requests[number], agree)
        self.send(device, table, "answer", allowed=allowed, request=key, agree=agree)

    @step(3, "dispute")
    def let_a_request_run_out(self):
        table, request = self.pick((at, own) for at in self.model.tables for own in at.requests if own.agreed)
        self.note("request", number := table.requests.index(request), "runs out at", table)
        key = self.at_rest(socket := self.socket(device := self.device(), table))["requests"][number]["key"]

        def long_ago(stored):
            requests = (own.model_copy(update={"agreed_at": 1.0}) if own.key == key else own for own in stored.requests)
            return [stored.seating.changed(requests=tuple(requests))]

        add_entries(self.server.db, self.ids[table], long_ago)
        self.http(device).get(f"/t/{self.ids[table]}/round/0")  # Any request has the server read the log.
        socket.until(lambda view: all(other["key"] != key for other in view["requests"]))
        self.model.run_out(table, request)

    # Links to seats

    def with_places(self):
        device = self.device((table := self.table()).seats_of, slip=0.1)
        self.require_one_way_in(device, held := {seat.place: seat.owners for seat in table.seats_of(device.person)})
        return device, table, held

    @step(3, "follow_seat_link")
    def make_seat_link(self):
        device, table, held = self.with_places()
        link = self.model.make_link(device, "seat", table, held) if held else "no link"
        self.note(device, "makes", link, "at", table)
        response = self.post(device, f"/t/{self.ids[table]}/link", allowed=bool(held))
        self.secrets[link] = held and response.json()["url"].split("#")[1]

    @step(1, "follow_seat_link")
    def make_operator_link(self):
        seat = self.pick((table := self.table()).people)
        link, number = self.model.make_operator_link(table, seat), table.seats.index(seat)
        self.note("the operator makes", link, "for seat", number, "at", table)
        settings = Settings(db=self.server.db, public_url=self.server.url)
        self.secrets[link] = _in_a_thread(operator.make_seat_link, settings, self.ids[table], str(number)).split("#")[1]

    @step(1, "forget_devices make_seat_link shut_out chat rematch")
    def follow_seat_link(self):
        link = self.grant("seat", "operator")
        self.note(device := self.device(lambda person: not link.to.seats_of(person), slip=0.2), "uses", link)
        allowed = self.model.follow_seat_link(device.person, link)
        self.post(device, f"/t/{self.ids[link.to]}/seat", allowed=allowed, secret=self.secrets[link])

    @step(1, "follow_seat_link shut_out delete")
    def forget_devices(self):
        device, table, held = self.with_places()
        self.require(any(place.link or place.loans for place in held) or not held)
        self.note(device, "shuts out the links' users at", table)
        for place, owners in held.items():
            place.shut_out_others(device, owners)
        self.send(device, table, "forget-devices", allowed=bool(held))

    # Record books

    @step(5, "host_a_table make_keeper_link")
    def open_a_book(self):
        self.require(sum(book.keeper is not None for book in self.model.books) < 1 + len(self.steps) // 60)
        self.model.books.append(book := Book(f"book{len(self.model.books)}", (device := self.device()).person))
        self.note(device, "opens", book)
        path = self.post(device, "/book", name="Hytta", members=",".join(_MEMBERS)).headers["location"]
        self.links[book], self.ids[book] = (
            [path.split("/")[-1]],
            self.http(device).get(f"{path}/about.json").json()["id"],
        )

    @step(1.5, "follow_keeper_link")
    def make_keeper_link(self):
        device = self.device((book := self.pick(self.model.books)).is_kept_by, slip=0.1)
        self.require_one_way_in(device, held := {book.place: book.owners})
        if allowed := book.is_kept_by(device.person):
            book.place.shut_out_others(device, book.owners)
        link = self.model.make_link(device, "keeper", book, held) if allowed else "no link"
        self.note(device, "makes", link, "to", book)
        page = self.post(device, f"{self.book_path(book)}/keep", allowed=allowed, do="private-link").text
        self.secrets[link] = allowed and re.search(r"/keeper/[\w-]+#([\w-]+)", page)[1]

    @step(0.5, "make_keeper_link shut_out delete")
    def follow_keeper_link(self):
        link = self.grant("keeper")
        self.note(device := self.device(lambda person: not link.to.is_kept_by(person), slip=0.2), "uses", link)
        allowed = self.model.follow_keeper_link(device.person, link)
        self.post(device, f"/keeper/{self.ids[link.to]}", allowed=allowed, secret=self.secrets[link])

    @step(1.5, "rematch play_again tie")
    def replace_the_link(self):
        device = self.device((book := self.pick(self.model.books)).is_kept_by, slip=0.1)
        self.note(device, "replaces the link of", book)
        allowed = book.is_kept_by(device.person)
        response = self.post(device, f"{self.book_path(book)}/keep", allowed=allowed, do="replace-link")
        if allowed:
            book.link_number, book.readers = book.link_number + 1, []
            self.links[book].append(re.search(r"/book/([\w-]+)", response.headers["location"])[1])

    @step(1, "rematch play_again replace_the_link")
    def tie(self):
        book, device, member = self.pick(self.model.books), self.device(), self.chance.choice(_MEMBERS)
        self.note(device, "says that they are", member, "in", book)
        self.post(device, f"{self.book_path(book)}/me", allowed=book.tie(device.person, member), name=member)

    # Checking

    def check(self, *, everything=False):
        """Every open socket, whatever the model says has changed, and two things that it says have not."""
        before = self.expected
        self.expected = {
            (device, *key): wanted for device in self.model.devices for key, wanted in self.expectations(device).items()
        }
        drawn = random.Random(len(self.steps)).choices(list(self.expected), k=2)
        for key, wanted in self.expected.items():
            if everything or key in drawn or (before[key] != wanted if key in before else wanted):
                device, check, *about = key
                check(device, *about, wanted)
        for (device, table), socket in list(self.sockets.items()):
            if device.ended:
                with pytest.raises(ConnectionClosed):
                    socket.until(lambda view: False)
            elif not table.deleted:
                self.check_view(device, table, socket)
            if device.ended or table.deleted or len(self.sockets) > _MOST_SOCKETS:
                self.sockets.pop((device, table)).leave()

    def expectations(self, device):
        """By the check that looks at it."""
        person, model = device.person, self.model
        if device.ended:
            return {(self.check_ended,): True}
        results = {
            other.name if other is not person else "": {
                self.ids[table]: own for table in model.tables if (own := table.results_of(other))
            }
            for other in (person, *model.without_a_device(person))
        }
        listed = [self.ids[own] for own in (*model.tables, *model.books) if own.is_listed_for(person)]
        download = {
            "results": results,
            "devices": len(model.devices_of(person)),
            "uploads": sorted(upload for upload, owner in model.uploads.items() if same(owner, person)),
            "chat": sorted(line.text for table in model.tables for line in table.chat if same(line.said_by, person)),
        }
        return {
            (self.check_home,): sorted(listed),
            (self.check_history,): results[""],
            (self.check_download,): download,
            **{(self.check_keeper, book): book.is_kept_by(person) for book in model.books},
            **{(self.check_seats, table): table.seats_of(person) for table in model.tables},
        }

    def check_ended(self, device, _):
        expect(f"/me.json for {device.label}", self.http(device).get("/me.json").status_code, 403)

    def check_home(self, device, wanted):
        listed = re.findall(r'<li (?:id="game-|data-book=")([\w-]+)"', self.http(device).get("/").text)
        expect(f"the home page of {device.label}", self.labels(listed), self.labels(wanted))

    def labels(self, ids):
        known = {own_id: own.label for own, own_id in self.ids.items()}
        return sorted(known.get(own_id, own_id) for own_id in ids)

    def check_history(self, device, results):
        """Of two seats in one game, either may be the one that counts."""
        person, figures = device.person, self.http(device).get("/me.json").json()
        for name, count in {"games": lambda own: own[0] == "finished", "rounds": lambda own: own[1]}.items():
            least, most = (sum(end(map(count, own)) for own in results.values()) for end in (min, max))
            expect(f"the {name} of {device.label}", figures[name], min(max(figures[name], least), most))
        expect(f"the name of {device.label}", figures["name"], person.name or figures["name"])
        held = {self.ids[table] for table in self.model.tables if table.seats_of(person)}
        expect(f"others' games that wait for {device.label}", self.labels(set(figures["waiting"]) - held), [])
        page = self.http(device).get("/me").text.partition('id="past"')[2]
        shown = re.findall(r'href="/review/([\w-]+)', page)
        past = [
            game
            for game, own in results.items()
            if (any if game in shown else all)(state != "unfinished" for state, _ in own)
        ]
        expect(f"the past games of {device.label}", self.labels(shown), self.labels(past))

    def check_download(self, device, wanted):
        archive = zipfile.ZipFile(io.BytesIO(self.http(device).get("/me/export.zip").content))
        about = json.loads(archive.read("player.json"))

        def by_game(results):
            rows = [(own["game"], (own["state"], len(own["rounds"]))) for own in results]
            return {game: sorted(own for other, own in rows if other == game) for game, _ in rows}

        others = {other["name"]: by_game(other["results"]) for other in about["others_on_my_devices"]}
        found = {
            "results": {"": by_game(about["results"])} | others,
            "devices": len(about["devices"]) or 1,
            "uploads": sorted(re.findall(r"uploads/([\w-]+)", " ".join(archive.namelist()))),
            "chat": sorted(line["text"] for line in about["chat"]),
        }
        for part in wanted:
            expect(f"the {part} in the download of {device.label}", found[part], wanted[part])

    def check_keeper(self, device, book, keeps):
        status = self.http(device).get(f"{self.book_path(book)}/keep").status_code
        expect(f"the keeper's page of {book.label} for {device.label}", status, 200 if keeps else 403)

    def check_seats(self, device, table, _):
        """An open socket is checked after every step."""
        self.socket(device, table)

    def check_view(self, device, table, socket):
        view, person, whose = socket.sync(), device.person, f"{device.label} at {table.label}"
        seats = [table.seats.index(seat) for seat in table.seats_of(person)]
        expect(f"the phase for {whose}", view["phase"], table.phase)
        expect(f"the seats of {whose}", view["yours"], seats)
        expect(
            f"the requests shown to {whose}",
            [(own["seat"], own["disputed"], own["may_agree"], own["may_refuse"]) for own in view["requests"]],
            [
                (
                    table.seats.index(own.seat),
                    own.is_dispute,
                    table.may_agree(person, own),
                    table.may_refuse(person, own),
                )
                for own in table.requests
            ],
        )
        if table.phase == "playing":
            hand, dealt = set(view["round"]["hand"]), self.hands_dealt(table, len(table.dealt))
            shown = [seat for seat, tiles in enumerate(dealt) if hand & set(tiles)]
            expect(f"the hands shown to {whose}", shown, seats if len(seats) == 1 else [])
        new = socket.new_lines()
        socket.lines |= new
        if seats:
            expect(f"the chat kept from {whose}", {line.text for line in table.chat} - socket.lines, set())
        elif not socket.was_seated:
            expect(f"the chat sent to {whose}", new, set())
        socket.was_seated = bool(seats)

    def hands_dealt(self, table, number):
        if (table, number) not in self.deals:
            deals = 'SELECT data FROM entries WHERE table_id = ? AND data LIKE \'{"kind":"dealt"%\' ORDER BY seq'
            self.deals[table, number] = json.loads(self.query(deals, self.ids[table])[number - 1][0])["hands"]
        return self.deals[table, number]

    def check_rows(self):
        """Nothing is left of the deleted, and no table or link that was ended is back."""
        erased = set(self.model.erased_texts)
        for (name,) in self.query("SELECT name FROM sqlite_master WHERE type = 'table'"):
            for row in map(str, self.query(f"SELECT * FROM {name}")):
                assert not (left := erased & set(re.findall(r"Zq\d+x\d+z", row))), f"{name} still has {left}: {row}"
        stranger = Device("stranger", Person("stranger"))
        ended = [f"/t/{self.ids[table]}" for table in self.model.all_tables if table.deleted]
        ended += [f"/book/{link}" for links in self.links.values() for link in links[:-1]]
        for path in ended:
            expect(f"the status of {path}", self.http(stranger).get(path).status_code, 404)
