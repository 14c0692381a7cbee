"""Each command of a table and of a score pad, until its answer and the view that shows it have come."""

from __future__ import annotations

from typing import Any

from benchmarks.waits.doors import route_at
from benchmarks.waits.stopwatch import BYTE, ITEM
from benchmarks.waits.world import World, led_to
from mexican_train.tables.entries import Said
from tests.support.person import Person
from tests.support.seeding import add_entries, let_requests_run_out, seed_table


def visit(world: World) -> None:
    for part in (_in_play, _around_rounds, _a_lobby, _a_pad, _a_push):
        part(world)


def _send(world: World, person: Person, kind: str, **fields: Any) -> dict:
    log = "pad" if person.sync()["type"] == "pad" else "table"
    heard, command = len(person.heard), {"type": kind} if kind == "ping" else person.command(kind, **fields)
    with world.watch.timing(f"{log}: {kind}", world.empty_route + world.commit) as timing:
        outcome = person.send(command)
    assert outcome in ("ack", "pong"), (kind, person.last)
    timing.need += BYTE * sum(map(len, person.heard[heard:]))
    return person.view


def _connect(world: World, person: Person, log_id: str, kind: str = "t") -> None:
    """With its page."""
    with world.watch.timing(route_at("SOCKET", f"/{kind}/{log_id}/socket"), 3 * world.empty_route) as timing:
        person.connect(log_id, kind=kind)
    timing.need += BYTE * (len(person.heard[-1]) + 50_000)


def _in_play(world: World) -> None:
    game = world.inputs.choice
    seats = [(game.turn + step) % len(game.players) for step in range(len(game.players))]
    table = world.table(game, seats)
    lines = [Said(seat="seat0", name="Ada", text=f"Line {number}") for number in range(world.size.chat_lines)]
    add_entries(world.db, table.id, lambda _: lines)
    ada, bo, guest = (*(world.person(table.secrets[seat]) for seat in seats[:2]), world.person())
    guest.connect(table.id)
    _connect(world, ada, table.id)
    own, other = (ada.view["seats"][seat] for seat in seats[:2])
    _send(world, ada, "move", move=ada.view["round"]["legal"][0])
    for kind, fields in {
        "take-back": {},
        "ping": {},
        "look": {"on": True},
        "say": {"text": "Well played"},
        "react": {"reaction": "thanks"},
        "read-chat": {"seq": ada.view["seq"]},
        "rename": {"name": "Adele"},
        "colour": {"colour": own["colour"]},
        "pace": {"pace": "fast"},
        "turn-timer": {"seconds": 300},
        "stand-in": {"seat": other["key"], "on": True},
        "forget-devices": {},
    }.items():
        _send(world, ada, kind, **fields)
    (request,) = _send(world, guest, "ask", seat=other["key"])["requests"]
    _send(world, ada, "answer", request=request["key"], agree=True)
    let_requests_run_out(world.db, table.id)
    bo.connect(table.id).until(lambda view: view["lost"] == "moved")
    _send(world, bo, "reclaim")
    _send(world, ada, "end")
    _send(world, ada, "rematch")

    shared = seed_table(world.db, game, seats, secrets=dict.fromkeys(seats, ada.secret))
    _send(world, ada.connect(shared.id), "uncover")
    for person in (ada, bo, guest):
        person.leave()


def _around_rounds(world: World) -> None:
    ada = world.person()
    for kind, game in (("ready", world.inputs.breaks[-1]), ("play-on", world.inputs.finished)):
        _send(world, ada.connect(world.table(game, [0], ada.secret).id), kind)
        ada.do("end")
    ada.connect(led_to(ada.http.post("/learn")).split("/")[-1])
    while legal := ada.sync()["round"]["legal"]:
        ada.do("move", move=legal[0])
    _send(world, ada, "step", to="next")
    ada.leave()


def _a_lobby(world: World) -> None:
    ada = world.person().host("Ada", set=world.size.rules.set, bot=["planner"] * (world.size.players - 2))
    bo = world.person().connect(ada.table)
    _send(world, bo, "join", name="Bo")
    seat = ada.key("Bo")
    _send(world, ada, "remove", seat=seat)
    _send(world, ada, "readmit", seat=seat)
    bot = _send(world, ada, "add-bot", bot="planner")["seats"][-1]
    ada.do("remove", seat=bot["key"])
    bo.do("join", name="Bo")
    _send(world, ada, "order", seats=[seat["key"] for seat in reversed(ada.sync()["seats"])])
    _send(world, ada, "make-host", seat=ada.key("Bo"))
    _send(world, bo, "start")
    bo.do("end")
    for person in (ada, bo):
        person.leave()


def _a_push(world: World) -> None:
    """From the command that causes it, which comes just after those whose pushes hang."""
    unlucky, lucky, hosts, hanging = world.person(), world.person(), [], []
    for person, count in ((unlucky, 5), (lucky, 1)):
        for _ in range(count):
            hanging.append(world.push_service.inbox())
            person.http.post("/me/push", json=hanging[-1].subscription).raise_for_status()
    last = hanging.pop()
    for inbox in hanging:
        inbox.answering.clear()
    for guest in (*[unlucky] * world.size.hanging, lucky):
        table = seed_table(world.db, world.inputs.short_game, [0, 1], secrets={1: guest.secret})
        hosts.append(world.person(table.secrets[0]).connect(table.id))
    for host in hosts[:-1]:
        host.do("rematch")
    # The notifier rests for 50 ms between its looks at the store.
    with world.watch.timing("A push", 0.05 + world.size.hanging * 5 * 100 * ITEM):
        hosts[-1].do("rematch")
        last.next()
    for inbox in hanging:
        inbox.answering.set()
        for _ in hosts[:-1]:
            inbox.next()
    for host in hosts:
        host.leave()


def _a_pad(world: World) -> None:
    ada, highest = world.person(), world.size.rules.set
    names = world.inputs.members[: world.size.players]
    pad = led_to(world.post(ada, "/pad", data={"player": names, "set": highest, "book": world.book.link}))
    _connect(world, ada, pad.split("/")[-1], "p")
    cell = {"what": "score", "value": 17, "was": None}
    for slot in range(highest, highest - world.size.rules.rounds + 1, -1):
        for player in range(len(names)):
            assert ada.insist(ada.command("set", slot=slot, player=player, **cell)) == "ack"
    keeper = world.person(world.book.secret).connect(ada.table, kind="p")
    _send(world, keeper, "take-over")
    _send(world, keeper, "ping")
    _send(world, keeper, "set", slot=0, player=0, **cell)
    _send(world, keeper, "claim", player=0)
    _send(world, keeper, "add-player", name="Late", start=0)
    world.get(ada, pad)
    world.get(ada, f"{pad}/sheet.csv")
    world.get(ada, f"{pad}/sheet.xlsx", highest * len(names) * 5 * ITEM, "xlsx")
    for person in (ada, keeper):
        person.leave()
