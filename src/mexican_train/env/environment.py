"""One episode is one game, played on the referee."""

from __future__ import annotations

import secrets
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from mexican_train import MEXICAN, Move, Rules, Seeded, View, apply, deal, new_game, shuffle, view
from mexican_train.engine.rules import OptionValue
from mexican_train.env.encoding import Encoding


def env(players: int = 4, rules: Rules | None = None, render_mode: str | None = None, **options: OptionValue) -> Any:
    """`options` are `preset` and house rules, for when no `rules` are given: `env(3, preset="classic", rounds=1)`."""
    if rules and options:
        raise ValueError("give either rules or options such as preset, not both")
    return OrderEnforcingWrapper(MexicanTrainEnv(players, rules or Rules.from_json(options), render_mode))


class MexicanTrainEnv(AECEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "mexican_train_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, players: int = 4, rules: Rules | None = None, render_mode: str | None = None) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode is ansi, human or None, not {render_mode!r}")
        if not isinstance(rules, Rules | None):
            raise TypeError(f"rules is a mexican_train.Rules, not {rules!r}; or give options, such as preset='classic'")
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self._blank = new_game(self.possible_agents, rules)
        self._encoding = Encoding(self._blank.rules, players)
        self._chance = Seeded(secrets.randbits(64))
        self.reset()
        size, actions = len(self.observe("player_0")["observation"]), self._encoding.actions
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (size,), np.float32), action_mask=spaces.Box(0, 1, (actions,), np.int8)
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def view(self, agent: str) -> View:
        """What the agent may see, as a bot is given it."""
        if agent not in self.possible_agents:
            raise ValueError(f"the agents are {', '.join(self.possible_agents)}, not {agent!r}")
        return view(self._game, self.possible_agents.index(agent))

    def action_of(self, move: Move | str) -> int:
        return self._encoding.action(Move.parse(move) if isinstance(move, str) else move)

    def observe(self, agent: str) -> dict[str, Any]:
        seen = self.view(agent)
        return {"observation": self._encoding.observation(seen), "action_mask": self._encoding.mask(seen)}

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._chance = self._chance if seed is None else Seeded(int(seed))
        self._game = self._blank
        self.agents = self.possible_agents.copy()
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0.0), dict.fromkeys(self.agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(self.agents, False), dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._go_on()

    def step(self, action: int | None) -> None:
        """An action that the mask does not allow raises `IllegalMove`, and changes nothing."""
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError("an agent that is still playing needs an action")
        self._game = apply(self._game, self._encoding.move(int(action), self.possible_agents.index(agent)))
        self._cumulative_rewards[agent] = 0.0
        self._clear_rewards()
        if self._game.turn is None:
            scores = self._game.results[-1].scores
            for player, own in zip(self.agents, scores, strict=True):
                self.rewards[player] = (sum(scores) - own) / (len(scores) - 1) - own
        self._accumulate_rewards()
        self._go_on()
        if self.render_mode == "human":
            self.render()

    def _go_on(self) -> None:
        if self._game.finished:
            self.terminations = dict.fromkeys(self.agents, True)
            for seat, agent in enumerate(self.agents):
                self.infos[agent] = {"total": self._game.totals[seat], "won": seat in self._game.winners}
            return
        if self._game.turn is None:
            self._game = deal(self._game, shuffle(self._game, self._chance))
        self.agent_selection: str = self.agents[self._game.turn or 0]

    def render(self) -> str | None:
        """The table as a spectator sees it."""
        seen, game = view(self._game, None), self._game
        lines = [f"Round {len(seen.used_hubs) + 1} of {game.rules.rounds}, hub {seen.hub}, boneyard {seen.boneyard}"]
        for train, name in (*enumerate(game.players), (MEXICAN, "Mexican train")):
            facts = "" if train == MEXICAN else f" ({seen.hand_sizes[train]} tiles, total {game.totals[train]})"
            notes = {
                "marker": train in seen.markers,
                "open double": train in seen.open_doubles,
                "to move": train == game.turn,
            }
            tiles = [*map(str, seen.trains[train]), f"needs {seen.end(train)}"]
            lines.append(", ".join([f"{name}{facts}: {' '.join(tiles)}", *filter(notes.get, notes)]))
        if self.render_mode == "human":
            print(*lines, sep="\n", end="\n\n")
        return "\n".join(lines) if self.render_mode == "ansi" else None

    def close(self) -> None:
        pass
