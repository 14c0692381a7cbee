"""Comparing bots: each deal from every seat, until there are enough deals or the margins are precise enough."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any, Final

from mexican_train.bots.roster import COMPILED_BOTS, FROZEN, GENERATION
from mexican_train.engine.errors import Unreadable, quote
from mexican_train.engine.reading import expect, list_field, load_json
from mexican_train.engine.reading import field as key
from mexican_train.engine.rules import Rules
from mexican_train.lab.bot_versions import BotVersion, bot_version, files_digest
from mexican_train.lab.cluster import Cluster
from mexican_train.lab.lineup import is_users_own, searches
from mexican_train.lab.program_bots import PREFIX, BotFailure
from mexican_train.lab.series import Series
from mexican_train.lab.tally import MEASURES, Tally
from mexican_train.lab.workers import WorkerGroup, playing
from mexican_train.phrases import Phrase
from mexican_train.refusals import BadInput

CHECKPOINT_FORMAT: Final = "mexican-train-arena/1"
#: An interval from fewer deals than this is itself too uncertain to stop on.
_FEWEST_DEALS = 50
_OTHER = {"lineup": "the bots {}", "seed": "seed {}", "rules": "other rules", "rounds_a_game": "--rounds {}"}


@dataclass
class Arena:
    series: Series
    tally: Tally = field(default_factory=Tally)
    #: The records of the latest batch, if the series is recorded.
    records: list[str] = field(default_factory=list)
    #: Which `strong` and `expert` played the deals so far.
    generation: int = GENERATION
    #: Which version of each of the user's own bots played them. Only a run with a checkpoint looks.
    versions: dict[str, BotVersion] = field(default_factory=dict)
    #: The checkpoint does not say which versions played.
    unversioned: bool = False

    def check_versions(self, worker_group: WorkerGroup) -> None:
        """Note the versions of the user's bots, and refuse any other than played the deals so far."""
        for bot in filter(is_users_own, dict.fromkeys(() if self.unversioned else self.series.bots)):
            if isinstance(worker_group, Cluster):  # The bot need not be on this machine.
                with worker_group.reporting_dead_workers():
                    now = worker_group.executor().submit(bot_version, bot, self.series).result()
            else:
                now = bot_version(bot, self.series)
            if self.versions.setdefault(bot, now).differs_from(now):
                text = "the bot {bot} has changed since the checkpoint was made; give another file, or delete this one"
                raise BadInput(Phrase(text, bot=bot))

    def play(self, deals: int, precision: float | None, worker_group: WorkerGroup) -> Iterator[int]:
        """Go on until `deals` are played, or every margin is within `precision`. Yields how many it expects to need."""
        if self._needed(deals, precision) <= self.tally.deals:
            return
        if self.generation != GENERATION:
            text = "another version's bots played the checkpoint: --deals {deals} shows it, but it cannot go on"
            raise BadInput(Phrase(text, deals=self.tally.deals))
        if self.unversioned:
            text = "the checkpoint names no version of your bot: --deals {deals} shows it, but it cannot go on"
            raise BadInput(Phrase(text, deals=self.tally.deals))
        # A program is started afresh for each batch, so an edit would take effect in the middle of the run.
        programs = {bot: files_digest(bot) for bot in self.versions if bot.startswith(PREFIX)}
        with playing(self.series, range(self.tally.deals + 1, deals + 1), worker_group) as batches:
            for played in batches:
                for bot, digest in programs.items():
                    if files_digest(bot) != digest:
                        raise BotFailure(f"the bot {bot} changed during the run; only its earlier version can go on")
                self.tally.count(played)
                self.records = played.records
                yield (needed := self._needed(deals, precision))
                if needed <= self.tally.deals:
                    return

    @property
    def widest_error(self) -> float:
        return max(self.tally.measures(self.series, place)["margin"].error for place in range(len(self.series.bots)))

    def _needed(self, deals: int, precision: float | None) -> int:
        if precision is None or self.tally.deals < 2:
            return deals
        return min(
            max(math.ceil(self.tally.deals * min(self.widest_error / precision, 1e6) ** 2), _FEWEST_DEALS), deals
        )

    def _identity(self) -> dict[str, Any]:
        series = self.series
        about = {"seed": series.seed, "rules": series.rules.to_json(), "rounds_a_game": series.rounds}
        return {"lineup": list(series.bots), **about}

    def to_json(self) -> dict[str, Any]:
        series, games = self.series, self.tally.deals * self.series.turns
        bots = []
        for place, bot in enumerate(series.bots):
            row: dict[str, Any] = {"bot": bot}
            for name, (mean, error) in self.tally.measures(series, place).items():
                row |= {name: mean, f"{name}_error": error}
            bots.append(row)
        return {
            "deals": self.tally.deals,
            "games": games,
            "rounds": games * series.rounds,
            "bots": bots,
        } | self._identity()

    def checkpoint(self) -> str:
        about: dict[str, Any] = {"format": CHECKPOINT_FORMAT, "generation": self.generation, "versions": self.versions}
        return json.dumps(about | self._identity() | asdict(self.tally)) + "\n"

    def resume(self, saved: dict[str, Any]) -> None:
        if isinstance(saved.get("rules"), dict):  # An older one lacks the options that have come since.
            saved = saved | {"rules": Rules.from_json(saved["rules"]).to_json()}
        generation, lineup = expect(saved.get("generation", 1), int), key(saved, "lineup", list)
        if generation == 1 and not any(searches(expect(bot, str)) for bot in lineup):
            saved = saved | {"lineup": [FROZEN if bot == "strong" else bot for bot in lineup]}
        elif any(searches(expect(bot, str)) or (bot in COMPILED_BOTS and bot != FROZEN) for bot in lineup):
            self.generation = generation
        for name, value in self._identity().items():
            if saved.get(name) != value:
                text = "it is the checkpoint of a run with {other}; give the same options, or another file"
                raise BadInput(Phrase(text, other=_OTHER[name].format(str(saved.get(name))[:200])))
        versions = expect(saved.get("versions", {}), dict)
        for bot in versions:
            if len(digests := list_field(versions, bot, str, str)) != len(BotVersion._fields):
                raise Unreadable("inconsistent", key="versions")
            self.versions[bot] = BotVersion(*digests)
        self.unversioned = any(is_users_own(bot) and bot not in versions for bot in self.series.bots)
        sums, squares = (key(saved, name, dict) for name in ("sums", "squares"))
        for part in (sums, squares):
            for name in MEASURES:
                if len([expect(value, int) for value in key(part, name, list)]) != len(self.series.bots):
                    raise Unreadable("inconsistent", key=name)
        if key(saved, "deals", int) < 1:
            raise Unreadable("inconsistent", key="deals")
        self.tally = Tally(saved["deals"], sums, squares)


def read_checkpoint(data: bytes) -> dict[str, Any]:
    saved: dict[str, Any] = expect(load_json(data, "checkpoint"), dict)
    if key(saved, "format", str) != CHECKPOINT_FORMAT:
        raise Unreadable("unknown-format", found=quote(saved["format"]), known=quote(CHECKPOINT_FORMAT))
    key(saved, "seed", int)
    return saved
