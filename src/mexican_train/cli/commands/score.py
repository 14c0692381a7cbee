"""`mexican-train score`."""

import json
from typing import TYPE_CHECKING, Annotated, Any

import typer

from mexican_train.cli.files import naming, read_to_limit
from mexican_train.cli.messages import complain, printable
from mexican_train.cli.options import AsJson

if TYPE_CHECKING:
    from mexican_train.sheets.sheets import Sheet


def score(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A CSV, TSV or xlsx file, or - for standard input.")],
    worksheet: Annotated[str | None, typer.Option(metavar="NAME", help="Which of a workbook's to read.")] = None,
    players: Annotated[str, typer.Option(metavar="A,B,…", help="The players, if the reading has them wrong.")] = "",
    games: Annotated[bool, typer.Option("--games", help="List every game of a season or a workbook.")] = False,
    as_json: AsJson = False,
) -> None:
    """Totals and winners of a score sheet."""
    from mexican_train.plain_text import one_line
    from mexican_train.sheets.doubts import Choices
    from mexican_train.sheets.reading import Reading, read_games, read_sheet

    choices = Choices(players=tuple(filter(None, map(one_line, players.split(",")))))
    with naming(file, "read"):
        found = (read_games if games else read_sheet)(read_to_limit(file), worksheet, choices)
    for warning in found.warnings:
        complain(f"warning: {warning}")
    warnings = {"warnings": list(map(str, found.warnings))}
    if isinstance(found, Reading):
        print(json.dumps(_summary(found.sheet) | warnings) if as_json else _table(found.sheet), flush=True)
    elif as_json:
        listed = [
            _summary(game.sheet) | {"day": game.day and str(game.day), "title": game.title} for game in found.games
        ]
        print(json.dumps({"games": listed} | warnings), flush=True)
    else:
        parts = (f"{printable(game.title)}\n{_table(game.sheet)}".lstrip("\n") for game in found.games)
        print("\n\n".join(parts), flush=True)


def _summary(sheet: "Sheet") -> dict[str, Any]:
    winners = [sheet.players[player] for player in sheet.leaders()]
    rounds = None if sheet.totals_only else len(sheet.rounds)
    return {"players": sheet.players, "totals": sheet.totals, "winners": winners, "rounds": rounds}


def _table(sheet: "Sheet") -> str:
    places, totals, count = sheet.places(), sheet.totals, len(sheet.rounds)
    lines = [
        f"{totals[player]:6}  {printable(sheet.players[player])}"
        + ("  (absent from the last round)" if count and places[player] is None else "")
        for player in sorted(range(len(places)), key=lambda seat: (not places[seat], places[seat] or 0, totals[seat]))
    ]
    after = "in the whole game" if sheet.totals_only else f"after {count} round{'' if count == 1 else 's'}"
    return "\n".join([*lines, f"Lowest {after}: {printable(', '.join(_summary(sheet)['winners'])) or 'nobody yet'}"])
