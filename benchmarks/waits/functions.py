"""Each documented function, called once for each position, move or tile of a game, or else once."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from itertools import pairwise
from typing import Any

import mexican_train as mt
from benchmarks.waits.inputs import moves_in
from benchmarks.waits.stopwatch import EXPERT, ITEM, MOVE
from benchmarks.waits.world import World
from mexican_train.bots import BOT_NAMES, make_bot
from mexican_train.planner import best_train, read_hand

_MOST_POSITIONS, _CHOICES_OF_A_BOT = 1000, 10


def visit(world: World) -> None:
    def time(name: str, call: Callable[[Any], Any], items: Sequence[Any], need: float, case: str = "") -> list[Any]:
        with world.watch.timing(f"{name}()", need * len(items), case):
            return list(map(call, items))

    inputs, rules, chance = world.inputs, world.size.rules, mt.Seeded(world.inputs.seed)
    steps = [(game, after) for game, after in pairwise(inputs.positions) if game.turn is not None][-_MOST_POSITIONS:]
    games, waiting = [game for game, _ in steps], [inputs.positions[0], *inputs.breaks]
    played = [(game, (after.history[-1] if after.turn is None else after.round).moves[-1]) for game, after in steps]
    tiles = len(inputs.hand.split())

    time("new_game", lambda game: mt.new_game(game.players, rules), waiting, 10 * ITEM)
    deals = time("shuffle", lambda game: (game, mt.shuffle(game)), waiting, 100 * ITEM)
    time("deal", lambda pair: mt.deal(*pair), deals, 50 * ITEM)
    time("legal_moves", mt.legal_moves, games, MOVE)
    time("apply", lambda pair: mt.apply(*pair), played, MOVE)
    views = time("view", lambda game: mt.view(game, game.turn), games, MOVE)
    records = time("write_record", mt.write_record, [inputs.finished], moves_in(inputs.finished) * ITEM / 5)
    time("read_record", mt.read_record, records, moves_in(inputs.finished) * MOVE)

    time("Rules", lambda _: mt.Rules(set=rules.set), waiting, 5 * ITEM)
    time("Rules.hand_size", lambda game: rules.hand_size(len(game.players)), games, ITEM)
    time("Rules.from_json", mt.Rules.from_json, time("Rules.to_json", mt.Rules.to_json, [rules], ITEM), 5 * ITEM)
    time("View.end", lambda seen: seen.end(mt.MEXICAN), views, ITEM)
    a_view = sum(len(seen.moves) + len(seen.events) + 20 for seen in views) / len(views) * ITEM / 10
    lines = list(map(json.dumps, time("View.to_json", mt.View.to_json, views, a_view)))
    time("View.parse", mt.View.parse, lines, 2 * a_view)
    time("Event.to_json", mt.Event.to_json, views[-1].events, ITEM)
    time("Move.parse", mt.Move.parse, time("Move.str", str, [move for _, move in played], ITEM), ITEM)
    hand = time("Tile.parse", mt.Tile.parse, inputs.hand.split(), ITEM)
    time("Tile", lambda tile: mt.Tile(tile.low, tile.high), hand, ITEM)
    time("Tile.other", lambda tile: tile.other(tile.low), hand, ITEM)
    time("Seeded", mt.Seeded, range(len(games)), ITEM)
    time("Chance.randrange", chance.randrange, range(1, len(games)), ITEM)

    time("read_hand", lambda text: read_hand(text, rules.set), [inputs.hand], tiles * ITEM)
    for goal in ("tiles", "pips"):
        plans = time(
            "best_train", lambda end, goal=goal: best_train(hand, end, goal), [None, 0], 10 * tiles * ITEM, goal
        )
    time("Plan.to_json", lambda plan: plan.to_json(), plans, tiles * ITEM)

    choices = [seen for seen in views if len(seen.legal) > 1][-_CHOICES_OF_A_BOT:]
    for name, bot in zip(BOT_NAMES, time("make_bot", make_bot, BOT_NAMES, ITEM), strict=True):
        if name != "expert":
            time("Bot.choose", bot.choose, choices, 100 * ITEM, name)
        elif world.watch.lap < 2:  # The first also loads the kernel.
            time("Bot.choose", bot.choose, choices[:3], EXPERT, name)
    if find_spec("pettingzoo"):
        _the_environment(world)


def _the_environment(world: World) -> None:
    from mexican_train.env import env

    table = env(world.size.players, set=world.size.rules.set, rounds=1)
    with world.watch.timing("env()", 0, "a round") as timing:
        table.reset(seed=world.inputs.seed)
        for _ in table.agent_iter():
            observation, _, is_over, *_ = table.last()
            table.step(None if is_over else int(observation["action_mask"].argmax()))
            timing.need += 5 * MOVE
