"""Persons, sessions and grants. Logs name persons, and no longer hold links.

A device's digest becomes the id of a person, so ids in logs stay as they are. Every log is marked as stale, and the
server makes its summary and its results again before it starts.
"""

import hashlib
import json
from collections import defaultdict
from datetime import date
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "7"
down_revision = "6"

Json = dict[str, Any]
_LEVELS = ("expert", "strong", "planner", "greedy", "random")


def _run(statement: str, **values: object) -> Any:
    return op.get_bind().execute(sa.text(statement), values)


def _text(data: Json) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def upgrade() -> None:
    _change_the_schema()
    upgrading = _Upgrading()
    upgrading.find_companions()
    # Books come first, since their games need to know of their links.
    for log_id, kind, book in _run("SELECT id, kind, book FROM tables WHERE kind != 'evening' ORDER BY kind").all():
        upgrading.log(log_id, kind, book)
    upgrading.results()
    for table, column in (("house_rules", "owner"), ("subscriptions", "session")):
        for (owner,) in _run(f"SELECT DISTINCT {column} FROM {table} WHERE {column} NOT LIKE 'book:%'").all():
            upgrading.enrol(owner)
    for device, profile in upgrading.profiles.items():
        _run("UPDATE persons SET profile = :profile WHERE id = :id", profile=profile, id=upgrading.enrol(device))
    for owner, name in _run("SELECT owner, name FROM house_rules").all():
        upgrading.saved_rules(owner, name)
    for table in ("devices", "profiles", "join_keys"):
        op.drop_table(table)


def _change_the_schema() -> None:
    def text(name: str, **options: Any) -> sa.Column[str]:
        return sa.Column(name, sa.Text, **options)

    def time(name: str, **options: Any) -> sa.Column[Any]:
        return sa.Column(name, sa.Double, **options)

    for index in ("tables_credited", "results_unstudied_at"):
        op.drop_index(f"ix_{index}")
    for table, name in {
        "seats": "person",
        "results": "person",
        "dailies": "person",
        "subscriptions": "session",
    }.items():
        op.drop_index(f"ix_{table}_device")
        _run(f"ALTER TABLE {table} RENAME COLUMN device TO {name}")
        op.create_index(f"ix_{table}_{name}", table, [name])
    for table, column in (
        ("tables", text("series")),
        ("tables", sa.Column("stale", sa.Boolean)),
        ("documents", text("owner")),
    ):
        op.add_column(table, column)
        op.create_index(f"ix_{table}_{column.name}", table, [column.name])
    op.add_column("seats", sa.Column("listed", sa.Boolean, nullable=False, server_default=sa.true()))
    op.add_column("results", sa.Column("to_study", sa.Integer, nullable=False, server_default="2"))
    op.create_index("ix_results_to_study_at", "results", ["to_study", "at"])
    op.create_table(
        "persons",
        *(text("id", primary_key=True), text("same_as", nullable=False, index=True), text("profile")),
        *(text("plays_with", index=True), sa.Column("deleted", sa.Boolean, index=True)),
    )
    op.create_table(
        "sessions",
        *(text("id", primary_key=True), text("person", nullable=False, index=True), text("label", nullable=False)),
        *(
            time("added", nullable=False),
            time("used"),
            text("came_through"),
            sa.Column("ended", sa.Boolean, nullable=False),
        ),
    )
    op.create_table(
        "grants",
        *(text("digest", primary_key=True), text("place", primary_key=True, index=True), text("kind", nullable=False)),
        *(text("sessions", nullable=False), time("made", nullable=False), time("expires")),
    )
    op.create_table(
        "borrowers",
        *(text("place", primary_key=True), text("person", primary_key=True, index=True)),
        *(text("digest", nullable=False), text("barred_by")),
    )
    for statement in (
        "ALTER TABLE house_rules RENAME COLUMN device TO owner",
        "ALTER TABLE presence RENAME COLUMN devices TO seats",
        "ALTER TABLE tables DROP COLUMN credited",
        "ALTER TABLE results DROP COLUMN unstudied",
        "DELETE FROM presence",
        "UPDATE tables SET stale = true WHERE kind != 'evening'",
        # They hold names, and nothing says of which game. A review is made again when it is asked for.
        "DELETE FROM documents WHERE kind = 'review'",
        "INSERT INTO sessions SELECT device, player, label, added, NULL, NULL, shut_out FROM devices",
        "INSERT INTO persons SELECT device, player, NULL, NULL, CASE WHEN added = 0 THEN true END FROM devices",
        "INSERT INTO grants SELECT digest, player, CASE WHEN expires IS NULL THEN 'recovery' ELSE 'code' END,"
        " device, made, expires FROM join_keys JOIN devices USING (device)",
    ):
        _run(statement)


def _entries(*kinds: str, where: str = "true", **values: object) -> list[tuple[str, int, float, Json]]:
    """A damaged entry is left as it is."""
    wanted = " OR ".join(f"""data LIKE '{{"kind":"{kind}"%'""" for kind in kinds).replace(":", "\\:")
    rows = _run(f"SELECT table_id, seq, at, data FROM entries WHERE {where} AND ({wanted}) ORDER BY 1, 2", **values)
    found = []
    for log_id, seq, at, data in rows:
        try:
            found.append((log_id, seq, at, json.loads(data)))
        except ValueError:
            continue
    return found


def _give_members_keys(book: Json) -> None:
    """Members were names, with a table of aliases and a list of what each merge had changed."""
    roster: list[Json] = []

    def add(name: str, status: str) -> Json:
        roster.append({"key": f"member-{len(roster)}", "name": name, "names": [], "status": status})
        return roster[-1]

    current = {name.casefold(): add(name, "member") for name in book.pop("members", ())}
    current |= {name: add(name, "guest") for name in book.pop("guests", ()) if name not in current}

    def called(name: str) -> Json:
        return current.get(name.casefold()) or current.setdefault(name.casefold(), add(name, "guest"))

    aliases = book.pop("aliases", {})
    bearers = current | {alias: called(name) for alias, name in aliases.items()}
    ties = {person: called(name) for person, name in book.get("ties", {}).items()}
    merged = []
    for merge in reversed(book.pop("merges", ())):
        into = current.get(merge["into"].casefold()) or called(aliases.get(merge["into"].casefold(), merge["into"]))
        old = add(merge["old"], "member" if merge["was_member"] else "nickname") | {"merged_into": into["key"]}
        roster[-1] = current[merge["old"].casefold()] = old
        merged.append(old)
        # A name or a tie that has gone elsewhere since stays there.
        for table, keys in ((bearers, merge["aliases"]), (ties, merge["devices"])):
            table |= {key: old for key in keys if table.get(key) is into}
    for name, member in bearers.items():
        member["names"].append({"text": name})
    book["roster"] = [*(member for member in roster if "merged_into" not in member), *reversed(merged)]
    book["ties"] = {person: member["key"] for person, member in ties.items()}


class _Upgrading:
    def __init__(self) -> None:
        self._main: dict[str, str] = dict(_run("SELECT id, same_as FROM persons").all())
        self._deleted = set(_run("SELECT id FROM persons WHERE deleted").scalars())
        self.profiles: dict[str, str] = dict(_run("SELECT device, data FROM profiles").all())
        self._days: dict[str, str] = dict(_run("SELECT table_id, day FROM dailies").all())
        self._rematches = {log_id: entry["table"] for log_id, _, _, entry in _entries("rematched")}
        self._earlier = {rematch: log_id for log_id, rematch in self._rematches.items()}
        dealt = _entries("dealt", where="table_id IN (SELECT table_id FROM dailies)")
        self._day_of_deal = {repr(entry["hands"]): self._days[log_id] for log_id, _, _, entry in dealt}
        #: By a person and a name in lower case.
        self._companions: dict[tuple[str, str], str] = {}
        #: When each book's link was last replaced.
        self._link_since: dict[str | None, float] = defaultdict(float)

    def enrol(self, device: str) -> str:
        if device not in self._main:
            self._main[device] = device
            _run("INSERT INTO persons (id, same_as) VALUES (:id, :id)", id=device)
            _run("INSERT INTO sessions (id, person, label, added, ended) VALUES (:id, :id, '', 0, false)", id=device)
        return self._main[device]

    def find_companions(self) -> None:
        """Those who passed a device round were told apart by name. Each but the device's owner becomes a person."""
        own_names = {device: json.loads(profile)["name"] for device, profile in self.profiles.items()}
        names: defaultdict[str, dict[str, str]] = defaultdict(dict)
        for device, data in _run("SELECT person, data FROM results ORDER BY at DESC"):
            person, result = self._main.get(device, device), json.loads(data)
            own_names[person] = own_names.get(person) or ("" if result["sharer"] else result["name"])
            if result["sharer"] is not None:
                names[person].setdefault(result["name"].casefold(), result["name"])
        for entry in {log_id: entry for log_id, _, _, entry in _entries("seated")}.values():
            held = [(seat["devices"][0], seat["name"]) for seat in entry["seats"] if seat["devices"]]
            for device, name in held:
                if sum(device == other for other, _ in held) > 1:
                    person = self._main.get(device, device)
                    own_names[person] = own_names.get(person) or name
                    names[person].setdefault(name.casefold(), name)
        for person in names.keys() - self._deleted:
            for folded in names[person].keys() - {own_names[person].casefold()}:
                self._companions[person, folded] = new = hashlib.sha256(f"{person} {folded}".encode()).hexdigest()
                _run(
                    "INSERT INTO persons (id, same_as, profile, plays_with) VALUES (:id, :id, :profile, :person)",
                    **{"id": new, "profile": _text({"name": names[person][folded]}), "person": self.enrol(person)},
                )

    def _called(self, device: str, name: str) -> str:
        return self._companions.get((self._main.get(device, device), name.casefold()), device)

    def log(self, log_id: str, kind: str, book: str | None) -> None:
        kinds = {"book": ("book",), "pad": ("pad-opened", "claimed", "taken-over")}.get(
            kind, ("opened", "seated", "said")
        )
        rows, named, seating = _entries(*kinds, where="table_id = :id", id=log_id), set(), Json(seats=[])
        names = {seat["key"]: seat["name"] for *_, entry in rows for seat in entry.get("seats", ())}
        series = log_id
        while series in self._earlier:
            series = self._earlier[series]
        for _, seq, at, entry in rows:
            is_last, link_number = seq == rows[-1][1], int(0 < self._link_since[book] <= at)
            if entry["kind"] in ("opened", "pad-opened"):
                entry["book"] = book and {"id": book, "link_number": link_number}
            if "device" in entry:
                entry |= {"person": entry.pop("device"), "link_number": link_number}
            match entry["kind"]:
                case "opened":
                    entry |= {"series": None if series == log_id else series, "day": self._day(log_id, entry)}
                case "pad-opened" if entry["sheet"]["rounds"]:  # An import was dated by noon on the server's clock.
                    entry["day"] = date.fromtimestamp(entry["started"]).isoformat()
                case "seated":
                    seating = json.loads(_text(entry))
                    self._seating(entry, names)
                    named |= {
                        part.get(key)
                        for parts in ("seats", "requests", "lost")
                        for part in entry[parts]
                        for key in ("person", "sits_with")
                    }
                case "said":
                    held = (seat["devices"] for seat in seating["seats"] if seat["key"] == entry["seat"])
                    entry["person"] = next(
                        (devices[0] for devices in held if devices and devices[0] not in self._deleted), None
                    )
                case "book":
                    keepers, link = entry.pop("keepers"), entry.pop("keeper_link")
                    self._link_since[log_id] = entry.pop("link_since", 0.0)
                    keepers = [keeper for keeper in keepers if keeper not in self._deleted]
                    entry |= {"keeper": next(iter(keepers), ""), "link_number": int(self._link_since[log_id] > 0)}
                    _give_members_keys(entry)
                    named |= {*keepers, *entry.get("ties", ())}
                    if is_last:
                        self._lend(log_id, "book", keepers, link, at)
                    elif entry["link"] != rows[-1][3]["link"]:
                        old = "INSERT INTO documents VALUES ('old-link', :link, :at, '', NULL) ON CONFLICT DO NOTHING"
                        _run(old, link=entry["link"], at=at)
            _run(
                "UPDATE entries SET data = :data WHERE table_id = :id AND seq = :seq",
                data=_text(entry),
                id=log_id,
                seq=seq,
            )
        for seat in seating["seats"] if log_id not in self._rematches else ():
            self._lend(f"{series}/{seat['key']}/0", "seat", seat["devices"], seat["link"], rows[-1][2])
        for person in named - {None} - set(_run("SELECT person FROM seats WHERE table_id = :id", id=log_id).scalars()):
            _run("INSERT INTO seats (table_id, person) VALUES (:id, :person)", id=log_id, person=person)

    def _day(self, log_id: str, opened: Json) -> str | None:
        if opened.get("purpose") != "retry":
            return self._days.get(log_id)
        deals = (repr(entry["hands"]) for *_, entry in _entries("dealt", where="table_id = :id", id=log_id))
        return self._day_of_deal.get(next(deals, ""))

    def _seating(self, entry: Json, names: dict[str, str]) -> None:
        for seat in entry["seats"]:
            del seat["link"]
            if (devices := seat.pop("devices")) and devices[0] not in self._deleted:
                person = self._called(devices[0], names[seat["key"]])
                seat |= {"person": person, "sits_with": None if person == devices[0] else devices[0]}
        for old, new in (("requests", "requests"), ("losses", "lost")):
            claims = entry.pop(old, ())
            entry[new] = [
                claim | {"person": device} for claim in claims if (device := claim.pop("device")) not in self._deleted
            ]

    def _lend(self, place: str, kind: str, holders: list[str], link: str | None, at: float) -> None:
        """Nothing says which device made a link, so shutting out any of its owner's ends it."""
        if not holders or not (link or holders[1:]):
            return
        own = _run("SELECT id FROM sessions WHERE person = :person", person=self.enrol(holders[0])).scalars()
        grant = {"digest": link or place, "place": place, "kind": kind, "sessions": " ".join(own), "at": at}
        _run(
            "INSERT INTO grants VALUES (:digest, :place, :kind, :sessions, :at, :end)", **grant, end=None if link else 0
        )
        for person in set(holders[1:]):
            self.enrol(person)
            _run(
                "INSERT INTO borrowers (place, person, digest) VALUES (:place, :person, :digest)",
                **grant,
                person=person,
            )

    def results(self) -> None:
        """Those of a game that has expired cannot be made again."""
        same = "table_id = :id AND seat = :seat AND person"
        for log_id, seat, device, data in _run("SELECT table_id, seat, person, data FROM results").all():
            result = json.loads(data)
            bots = {bot for _, bot, _ in result["rivals"]}
            level = None if None in bots else next((bot for bot in _LEVELS if bot in bots), None)
            result |= {"day": self._days.get(log_id), "rounds": [[*round_, level] for round_ in result["rounds"]]}
            key, person = {"id": log_id, "seat": seat, "device": device}, self._called(device, result["name"])
            _run(
                f"DELETE FROM results WHERE {same} = :person AND person != :device",
                **key,
                person=person,
            )
            _run(
                f"UPDATE results SET person = :person, data = :data WHERE {same} = :device",
                **key | {"person": person, "data": _text(result)},
            )

    def saved_rules(self, owner: str, name: str) -> None:
        """They are kept under a person's main id. Of two of one name, one was hidden."""
        main = owner.removeprefix("book:") if owner.startswith("book:") else self.enrol(owner)
        if main != owner:
            taken = set(_run("SELECT name FROM house_rules WHERE owner = :main", main=main).scalars())
            free = next(
                new for new in (name, *(f"{name[:34]} ({number})" for number in range(2, 999))) if new not in taken
            )
            _run(
                "UPDATE house_rules SET owner = :main, name = :free WHERE owner = :owner AND name = :name",
                main=main,
                free=free,
                owner=owner,
                name=name,
            )
