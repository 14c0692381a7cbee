"""Everything that people can do to give or take away access."""

import re
from dataclasses import replace

from mexican_train import write_record
from mexican_train.people.secrets import digest
from mexican_train.store.backups import back_up
from mexican_train.web.serving import operator
from mexican_train.web.serving.settings import Settings
from tests.people.checks import Checks
from tests.people.driver import _MEMBERS, _MOST_DEVICES, _MOST_SEATS, _MOST_TABLES, _RULES, _a_game, _in_a_thread, step
from tests.people.things import Book, Device, Line, Person, Seat, same
from tests.support.seeding import add_entries


class Run(Checks):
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
        self.post(device, path, allowed=self.model.join(device, grant), sure="true", **{field: self.secrets[grant]})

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
        seats = table.seats_of(device.person)
        is_lent = any(not (same(seat.person, device.person) or same(seat.sits_with, device.person)) for seat in seats)
        name = self.word(device.person) if is_lent else ""
        response = self.post(device, f"/t/{self.ids[table]}/again", allowed=allowed, name=name)
        if allowed:
            self.opened(
                device, self.model.play_again(table, device.person, name), response.headers["location"].split("/")[-1]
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
