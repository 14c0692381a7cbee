"""Any games in any layout, among any columns of facts, give the right winners or a question."""

import random
import subprocess
from datetime import date

import pytest

from mexican_train.sheets.files import to_csv, to_xlsx
from mexican_train.sheets.sheets import Row, Sheet
from tests.sheets.layouts import LAYOUTS, saved, written
from tests.support.programs import program
from tests.support.sheets import games_in, reading, workbook


def true_answer(question, sheet):
    if question.kind == "column":
        return "skip" if question.key.removeprefix("column:") in map(str.casefold, sheet.facts) else "player"
    return {
        "rows": "games" if sheet.is_season else "rounds",
        "running": "rounds",
        "split": "new",
        "row": "round",
        "zeros": "played",
    }[question.kind]


def questions_needed(data, sheet):
    """Answers them truly, and requires the right winners and totals in the end."""
    answers = {}
    while questions := (found := reading(data, answers=answers)).open_questions:
        answers |= {question.key: true_answer(question, sheet) for question in questions}
    assert len(found.games) == len(sheet.games), sheet.rows
    for game, totals in zip(found.games, sheet.games, strict=True):
        winners = {game.sheet.players[player] for player in game.sheet.winners()}
        assert winners == {name for name in totals if totals[name] == min(totals.values())}, sheet.rows
        assert dict(zip(game.sheet.players, game.sheet.totals, strict=True)).items() >= totals.items(), sheet.rows
    return len(answers)


def asked_in(layout, facts, seeds):
    def is_asked(seed):
        chance = random.Random(f"{layout} {facts} {seed}")
        sheet = written(chance, layout, facts)
        return questions_needed(saved(chance, sheet.rows), sheet) > 0

    return sum(map(is_asked, seeds))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_ordinary_sheets_are_right_and_seldom_asked_about(layout):
    assert asked_in(layout, 0, range(60)) <= 12


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("facts", [1, 2, 3])
def test_columns_of_facts_never_win(layout, facts):
    assert asked_in(layout, facts, range(30)) > 0


@pytest.mark.long
def test_what_libreoffice_saves_is_read_the_same(tmp_path):
    chance, day = random.Random(1), date(2025, 3, 4)
    sheets = [written(chance, layout, facts) for layout in LAYOUTS for facts in (0, 0, 1, 2)]
    ours = Sheet(("=Ada", "Åse"), (Row(12, (0, 10), 0), Row(11, (10, 0), 1)), (0, 0), "last-round")
    files = {
        f"typed{place}.csv": "\n".join(",".join(map(str, row)) for row in sheet.rows).encode()
        for place, sheet in enumerate(sheets)
    }
    files |= {"ours.csv": to_csv(ours, day=day)}
    formulas = [["Hub", "Ada", "Bo"], [12, 0, "=12+9"], [11, "=C2*2", 0], ["Total", "=SUM(B2:B3)", "=SUM(C2:C3)"]]
    books = {"ours-too.xlsx": to_xlsx(ours, day=day), "formulas.xlsx": workbook(formulas)}
    # With the last option it takes 12-12 and the like for dates, as when they are typed.
    for batch, options in ((files, ["--infilter=CSV:44,34,76,1,,1033,false,true"]), (books, [])):
        for name, data in batch.items():
            (tmp_path / name).write_bytes(data)
        command = [program("soffice"), f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless"]
        subprocess.run(
            [*command, *options, "--convert-to", "xlsx", "--outdir", "saved", *batch], cwd=tmp_path, check=True
        )
    again = {path.stem: path.read_bytes() for path in (tmp_path / "saved").iterdir()}
    for place, sheet in enumerate(sheets):
        questions_needed(again[f"typed{place}"], sheet)
    for name in ("ours", "ours-too"):
        assert [(game.sheet, game.day) for game in games_in(again[name])] == [(ours, day)]
    assert games_in(again["formulas"])[0].sheet.totals == [42, 21]
