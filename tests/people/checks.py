"""After each step, what the server shows must be what the model says."""

import io
import json
import random
import re
import zipfile

import pytest
from websockets.exceptions import ConnectionClosed

from tests.people.driver import _MOST_SOCKETS, Driver, expect
from tests.people.things import Device, Person, same


class Checks(Driver):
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
