"""A real server with its database, and the timed ways to ask it things."""

from __future__ import annotations

import sqlite3
from contextlib import ExitStack, closing
from datetime import date, timedelta
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import httpx
import psutil

from benchmarks.waits.copies import copy_table
from benchmarks.waits.doors import route_at
from benchmarks.waits.inputs import Inputs
from benchmarks.waits.stopwatch import BYTE, Stopwatch
from mexican_train import Game, Rules
from mexican_train.books.state import Ladder
from mexican_train.coach import reviews
from mexican_train.coach.luck import luck_of, together
from mexican_train.coach.rating import Sums
from mexican_train.history.games import Judged, Slip, Study
from mexican_train.logs.person import Person as Keeper
from mexican_train.people.secrets import digest, new_secret
from mexican_train.store import Store
from mexican_train.web.features import Features
from tests.support.mistakes import Erred, seed_mistakes
from tests.support.person import Person
from tests.support.push_service import PushService
from tests.support.seeding import SeededTable, run, seed_table
from tests.support.server import Server


class Book(NamedTuple):
    link: str
    #: Its keeper's cookie.
    secret: str


class World(ExitStack):
    """Each piece is made when it is first needed."""

    def __init__(self, folder: Path, inputs: Inputs, watch: Stopwatch, strangers: int) -> None:
        super().__init__()
        self.folder, self.inputs, self.size, self.watch = folder, inputs, inputs.size, watch
        self.file, self._strangers = folder / "games.sqlite3", strangers
        self.db = f"sqlite:///{self.file}"

    @cached_property
    def server(self) -> Server:
        self.regular, self.book  # noqa: B018  They are there before it starts.
        short = self.table(self.inputs.short_game)
        copy_table(self.file, short.id, self._strangers, of_strangers=True)
        self.push_service = self.enter_context(PushService())
        flags = ("--metrics", "--push-origin", self.push_service.origin)
        server = self.enter_context(Server(self.folder, *flags, shared=True))
        self._wait_until_idle(server)
        return server

    @staticmethod
    def _wait_until_idle(server: Server) -> None:
        """It reads large books and histories when it starts."""
        process = psutil.Process(server.process.pid)
        while process.cpu_percent(0.3) > 5:
            pass

    @cached_property
    def regular(self) -> Erred:
        regular, begun = seed_mistakes(self.db), self.inputs.positions[1]
        self.give_a_history(regular.secret)
        unfinished = self.table(begun, [begun.turn], regular.secret)
        copy_table(self.file, unfinished.id, self.size.whole_games - 1, logs=False)
        return regular

    @cached_property
    def book(self) -> Book:
        return run(self._seed_book())

    @property
    def megabytes(self) -> float:
        return (self.server.folder / self.file.name).stat().st_size / 1e6

    def give_a_history(self, secret: str) -> None:
        """All of it is reviewed, with a mistake in each round. The pages read no log, so the copies have none."""
        game = self.inputs.usual_game
        numbers = range(1, len(game.results) + 1)
        study = Study(
            method=reviews.METHOD,
            luck=together([luck_of(game, number, 0) for number in numbers]),
            luck_to=numbers[-1],
            costs=dict.fromkeys(numbers, 7.5),
            judged=dict.fromkeys(numbers, Judged([Slip(9, "shed-weight", 7.5)], Sums(10, 7.5, 50.1, 30.2, 5.3))),
        )
        table = seed_table(self.db, game, [0, 1], seconds_ago=3600, secrets={0: secret})
        with closing(sqlite3.connect(self.file)) as database, database:
            studied = "UPDATE results SET study = ?, to_study = 0 WHERE table_id = ?"
            database.execute(studied, [study.model_dump_json(), table.id])
        copy_table(self.file, table.id, self.size.past_games - 1, logs=False)

    async def _seed_book(self) -> Book:
        features, secret, inputs = Features(Store(self.db), keeps_time=False), new_secret(), self.inputs
        keeper, books = Keeper.alone(digest(secret)), features.books
        link = (await books.open(keeper, "The club", inputs.members, "Europe/Oslo")).link
        await books.change(await books.at(link), lambda book, _: book.changed(ladder=Ladder(by="rating")))
        dated = [
            (
                inputs.sheet(inputs.chance.sample(inputs.members, inputs.chance.randint(4, 6))),
                date.today() - timedelta(ago),
            )
            for ago in range(1, self.size.book_games + 1)
        ]
        await features.pads.open_imported(keeper, Rules(), dated, await books.admit(link))
        await features.close()
        features.registry.store.close()
        return Book(link, secret)

    def table(self, game: Game, people: list[int] | None = None, secret: str = "") -> SeededTable:
        """The first of its people has that cookie."""
        people = people or [0]
        return seed_table(self.db, game, people, secrets={people[0]: secret or new_secret()})

    def person(self, secret: str = "") -> Person:
        """At an address of their own, so that no limit of rate is met."""
        person = Person(self.server, secret or new_secret())
        self.callback(person.http.close)
        self.callback(person.leave)
        person.http.get("/healthz")  # It opens the connection.
        return person

    @cached_property
    def empty_route(self) -> float:
        http = self.person().http
        return self.watch.seconds_for(lambda: http.get("/healthz"), 21)

    @cached_property
    def commit(self) -> float:
        with closing(sqlite3.connect(self.folder / "commits.sqlite3", isolation_level=None)) as database:
            database.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE numbers (n)")
            return self.watch.seconds_for(lambda: database.execute("INSERT INTO numbers VALUES (1)"), 21)

    def get(self, person: Person, path: str, work: float = 0, case: str = "", **request: Any) -> httpx.Response:
        return self._ask(person, "GET", path, work, case, request)

    def post(self, person: Person, path: str, work: float = 0, case: str = "", **request: Any) -> httpx.Response:
        return self._ask(person, "POST", path, work + self.commit, case, request)

    def _ask(self, person: Person, method: str, path: str, work: float, case: str, request: dict) -> httpx.Response:
        with self.watch.timing(route_at(method, httpx.URL(path).path), self.empty_route + work, case) as timing:
            response = person.http.request(method, path, **request)
        assert response.status_code < 400, f"{method} {path}: {response.status_code} {response.text[-1500:]}"
        timing.need += BYTE * len(response.content)
        return response


def led_to(response: httpx.Response) -> str:
    return response.headers["location"]
