"""The game's loop: deal, ask, move, save and tell, until the game ends or the person leaves."""

from __future__ import annotations

import shlex
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from rich.rule import Rule
from rich.text import Text

from mexican_train.cli.files import overwrite
from mexican_train.cli.messages import PROGRAM, printable
from mexican_train.cli.printing import new_console, player, print_score_sheet
from mexican_train.cli.terminal import answers, drawing, narration
from mexican_train.cli.terminal.saves import PERSON, Save
from mexican_train.engine.errors import IllegalMove
from mexican_train.engine.game import Game, apply, deal, shuffle
from mexican_train.engine.views import view
from mexican_train.lab.lineup import BotMaker


class TerminalGame:
    def __init__(self, save: Save, path: Path, makers: Sequence[BotMaker]) -> None:
        self._save = save
        self._path = path
        self._makers = dict(enumerate(makers, 1))
        self._console = new_console()

    @property
    def _game(self) -> Game:
        return self._save.game

    def run(self) -> None:
        self._console.print(
            Text("Mexican Train", "bold"),
            f"({self._game.rules.preset}, double-{self._game.rules.set}).",
            end=" ",
        )
        self._console.print("Type help for help, or quit to leave.")
        try:
            while not self._game.finished:
                self._play_round()
                if not self._game.finished:
                    self._console.print()
                    print_score_sheet(self._console, self._game)
                    self._ask("Press Enter for the next round: ")
        except (EOFError, KeyboardInterrupt):
            self._name_the_file(f"The game is saved. To go on:\n  {PROGRAM} play --resume")
        else:
            self._console.print()
            print_score_sheet(self._console, self._game)
            self._name_the_file("The game is over. Its record is")

    def _name_the_file(self, words: str) -> None:
        self._console.print(f"\n{words} {printable(shlex.quote(str(self._path)))}", soft_wrap=True)

    def _keep(self, game: Game) -> None:
        self._save = replace(self._save, game=game)
        overwrite(self._path, self._save.text())

    def _play_round(self) -> None:
        if self._game.turn is None:
            self._keep(deal(self._game, shuffle(self._game, self._save.chance())))
        assert self._game.round
        title = Text(f"Round {len(self._game.results) + 1} of {self._game.rules.rounds}", "bold")
        self._console.print("", Rule(title), narration.how_the_hub_was_found(self._game, self._game.round))
        while (seat := self._game.turn) is not None:
            if seat == PERSON:
                self._tell(seat, [self._move(self._after_the_persons_move())])
            else:
                self._tell(seat, self._bots_turn(seat))
        self._console.print("", narration.how_the_round_ended(self._game))

    def _bots_turn(self, seat: int) -> list[Text]:
        told = []
        while self._game.turn == seat:
            seen = view(self._game, seat)
            bot = self._makers[seat](self._save.chance())
            move = seen.legal[0] if len(seen.legal) == 1 else bot.choose(seen)
            told.append(self._move(apply(self._game, move)))
        return told

    def _move(self, after: Game) -> Text:
        self._keep(after)
        return narration.last_move(view(after, PERSON))

    def _tell(self, seat: int, moves: list[Text]) -> None:
        self._console.print(Text.assemble(player(self._game, seat), " ", Text(", ").join(moves), "."))

    def _after_the_persons_move(self) -> Game:
        seen = view(self._game, PERSON)
        names = [player(self._game, seat) for seat in range(len(self._game.players))]
        moves = answers.numbered_moves(seen)
        title = Text.assemble("Hub ", drawing.tile((seen.hub, seen.hub)), f"  Boneyard {seen.boneyard}")
        self._console.print("", Rule(title, align="left", style="dim"))
        self._console.print(drawing.position(seen, names, moves, self._console.width))
        while True:
            answer = self._ask("Your move (Enter): " if len(moves) == 1 else "Your move: ")
            try:
                return apply(self._game, answers.move_for(answer, seen))
            except IllegalMove as refusal:
                self._console.print(f"Not legal: {refusal}.", style="red")
            except answers.UnclearAnswer as unclear:
                self._console.print(str(unclear), style="yellow")

    def _ask(self, prompt: str) -> str:
        """The next answer that is not a request for help or for the scores."""
        while True:
            self._console.print(prompt, style="bold", end="")
            answer = " ".join(input().lower().split())
            if not sys.stdin.isatty():
                self._console.print(printable(answer))
            if answer in ("quit", "q", "exit"):
                raise EOFError
            if answer in ("help", "h", "?"):
                self._console.print(answers.HELP)
            elif answer == "scores":
                print_score_sheet(self._console, self._game)
            else:
                return answer
