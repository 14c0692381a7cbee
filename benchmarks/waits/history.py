"""The pages of somebody with a long history."""

from __future__ import annotations

from benchmarks.waits.stopwatch import ITEM, MOVE
from benchmarks.waits.world import World

_READ_THE_HISTORY = ("/me", "/me.json", "/learn", "/puzzles/next", "/fair")


def visit(world: World) -> None:
    regular = world.person(world.regular.secret)
    for path in (*_READ_THE_HISTORY, "/", "/score", "/review", "/daily", "/new", "/me/notifications"):
        world.get(regular, path)
    world.get(regular, "/me?page=100", case="an old page")
    key = next(iter(world.regular.answers))
    world.get(regular, f"/puzzle/{key}", 100 * MOVE, "an own mistake")
    world.get(regular, "/puzzles/next?mistakes=1", 100 * MOVE, "an own mistake")
    games = regular.http.get("/me.json").json()["games"]
    assert games >= world.size.past_games
    for path in _READ_THE_HISTORY:
        world.table(world.inputs.short_game, [0], regular.secret)
        world.get(regular, path, case="after a game")
    assert regular.http.get("/me.json").json()["games"] == games + len(_READ_THE_HISTORY)
    if world.watch.lap == 1:
        world.give_a_history((another := world.person()).secret)
        world.get(another, "/me", world.size.past_games * 2 * ITEM, "not in memory")
