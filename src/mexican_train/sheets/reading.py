"""The games in a file, as people keep them."""

from __future__ import annotations

from typing import NamedTuple

from mexican_train.engine.errors import quote
from mexican_train.phrases import N_, Phrase
from mexican_train.refusals import BadInput
from mexican_train.sheets.columns import sort_columns
from mexican_train.sheets.days import days_in, is_day
from mexican_train.sheets.doubts import Choices, Line, Notes
from mexican_train.sheets.grids import Grid, Grids
from mexican_train.sheets.layouts import find_layout
from mexican_train.sheets.opening import read_grids
from mexican_train.sheets.rounds import read_game
from mexican_train.sheets.seasons import FoundGame, is_season, read_season
from mexican_train.sheets.sheets import Sheet

MOST_GAMES = 300
_NO_CHOICES = Choices()


class Reading(NamedTuple):
    sheet: Sheet
    #: What is odd but does not stop the reading, such as a total that disagrees with its rounds.
    warnings: list[Phrase]


class Page(NamedTuple):
    """One worksheet."""

    title: str
    games: list[FoundGame]
    warnings: list[Phrase]
    lines: list[Line]
    refusal: BadInput | None


class Survey(NamedTuple):
    pages: list[Page]

    @property
    def games(self) -> list[FoundGame]:
        """Beside games that were played, an empty form for the next one is none."""
        games = [game for page in self.pages for game in page.games]
        return [game for game in games if game.sheet.rounds] or games[:1]

    @property
    def refusal(self) -> BadInput | None:
        if len(self.games) > MOST_GAMES:
            return BadInput(Phrase(N_("A file can have at most {most} games."), most=MOST_GAMES))
        refused = [page for page in self.pages if page.refusal]
        if any(game.sheet.rounds for game in self.games) or not refused:
            return None
        page = max(refused, key=lambda each: len(each.lines))
        return page.refusal and BadInput(self._placed(page, page.refusal.phrase))

    @property
    def warnings(self) -> list[Phrase]:
        pages = self.pages if self.refusal else [page for page in self.pages if not page.refusal]
        found = [self._placed(page, warning) for page in pages for warning in page.warnings]
        left_out = N_("The worksheet {name} is left out. {cause}")
        refused = [] if self.refusal else [(page.title, page.refusal) for page in self.pages]
        return [Phrase(left_out, name=quote(title), cause=why.phrase) for title, why in refused if why] + found

    def _placed(self, page: Page, phrase: Phrase) -> Phrase:
        if len(self.pages) == 1:
            return phrase
        return Phrase(N_("Worksheet {name}. {cause}"), name=quote(page.title), cause=phrase)


def survey(grids: Grids, choices: Choices = _NO_CHOICES) -> Survey:
    """A worksheet with no number in it is notes, unless there is nothing else."""
    numbered = {title: grid for title, grid in grids.items() if any(text[0].isdigit() for text in grid.values())}
    pages = enumerate((numbered or grids).items())
    return Survey([_page(title, grid, Notes(choices, number)) for number, (title, grid) in pages])


def _page(title: str, grid: Grid, notes: Notes) -> Page:
    try:
        layout = find_layout(grid, notes.choices.known)
        columns = sort_columns(layout, notes)
        if is_season(layout, columns):
            games = read_season(layout, columns, notes)
            if not games:
                raise BadInput(Phrase(N_("The sheet has no round with scores.")))
        else:
            beside = layout.below(columns.day).values() if columns.day is not None else ()
            above = [text for (row, _), text in sorted(grid.items()) if row < layout.top]
            texts = [title, *beside, *above]
            day = next(filter(None, days_in(texts)), None)
            games = [FoundGame(read_game(layout, columns, notes), day, title, any(map(is_day, texts)))]
    except BadInput as refusal:
        return Page(title, [], notes.warnings, notes.lines, refusal)
    return Page(title, games, notes.warnings, notes.lines, None)


def read_games(data: bytes, worksheet: str | None = None, choices: Choices = _NO_CHOICES) -> Survey:
    """Raises `BadInput`."""
    found = survey(read_grids(data, worksheet), choices)
    if found.refusal:
        raise found.refusal
    return found


def read_sheet(data: bytes, worksheet: str | None = None, choices: Choices = _NO_CHOICES) -> Reading:
    """For a file with one game. Raises `BadInput`."""
    found = read_games(data, worksheet, choices)
    with_scores = [page for page in found.pages if page.lines and (page.refusal or page.games[0].sheet.rounds)]
    if len(with_scores) > 1:
        names = ", ".join(quote(page.title) for page in with_scores)
        raise BadInput(
            Phrase(N_("Say which worksheet to read: {names}. Or list every game with --games."), names=names)
        )
    if len(found.games) > 1:
        message = N_("This is a season of {count} separate games. Import it into a record book, or use --games.")
        raise BadInput(Phrase(message, count=len(found.games)))
    return Reading(found.games[0].sheet, found.warnings)
