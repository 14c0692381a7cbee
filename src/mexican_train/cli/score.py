"""`mexican-train score`."""

import json
from typing import Annotated

import typer

from mexican_train.cli.files import naming, read_to_limit
from mexican_train.cli.messages import complain, printable
from mexican_train.cli.options import AsJson


def score(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A CSV, TSV or xlsx file, or - for standard input.")],
    worksheet: Annotated[str | None, typer.Option(metavar="NAME", help="Which of a workbook's to read.")] = None,
    as_json: AsJson = False,
) -> None:
    """Totals and winners of a score sheet."""
    from mexican_train.scores.reading import read_sheet

    with naming(file, "read"):
        sheet, warnings = read_sheet(read_to_limit(file), worksheet)
    for warning in warnings:
        complain(f"warning: {warning}")
    winners = [sheet.players[player] for player in sheet.leaders()]
    if as_json:
        summary = {"players": sheet.players, "totals": sheet.totals, "winners": winners, "rounds": len(sheet.rounds)}
        print(json.dumps(summary | {"warnings": list(map(str, warnings))}), flush=True)
        return
    for total, player in sorted((total, player) for player, total in enumerate(sheet.totals)):
        gone = sheet.rounds and sheet.rounds[-1].scores[player] == "absent"
        print(f"{total:6}  {printable(sheet.players[player])}{'  (absent from the last round)' if gone else ''}")
    rounds = f"{len(sheet.rounds)} round{'' if len(sheet.rounds) == 1 else 's'}"
    print(f"Lowest after {rounds}: {printable(', '.join(winners)) or 'nobody yet'}", flush=True)
