"""Sheets as people keep them, and as we write them."""

import datetime
import io
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mexican_train.refusals import BadInput
from mexican_train.scores.files import to_csv, to_xlsx
from mexican_train.scores.reading import read_sheet
from mexican_train.scores.sheets import Row, Sheet
from mexican_train.web.words.language import Language

SAMPLES = Path(__file__).parents[1] / "cases" / "sheets"
SCORES = ("0,34,9", "41,0,100", "0,53,12")


def table(heading, *labels, end=""):
    rows = (f"{label},{scores}" for label, scores in zip(labels, SCORES, strict=True))
    return "\n".join([f"{heading},Ada,Bo,Åse", *rows, end])


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for index, rows in enumerate(sheets):
        page = book.create_sheet(f"Game {index + 1}")
        for row in rows:
            page.append(row)
    book.save(file)
    return file.getvalue()


CLEAN = table("Hub", 12, 9, 11)
ROWS = [line.split(",") for line in CLEAN.splitlines()]
HUBS = [12, 9, 11]
SAME = {
    **{path.name: (path.read_bytes(), None) for path in SAMPLES.iterdir() if "refused" not in path.name},
    **{code: (CLEAN.encode(code), HUBS) for code in ("utf-16", "utf-16-le", "utf-16-be", "cp1252", "utf-8-sig")},
    "doubles": (table("", "12-12", "9–9", "11|11"), HUBS),
    "words": (table("Round", "Double 12", "dobbel 9", "Round 3 (11-11)"), HUBS),
    "hubs under Round": (table("Round", 12, 9, 11), HUBS),
    "dates": (table("Hub", "12-Dec", "9.sep", "2025-11-11 00:00:00"), HUBS),
    "more dates": (table("", "12/12/2025", "09.09.25", "Nov-11"), HUBS),
    "rounds": (table("", 1, 2, 3), [None] * 3),
    "round words": (table("Spillkveld", "Runde 1", "R2", "3rd"), [None] * 3),
    "no labels": ("Ada,Bo,Åse\n" + "\n".join([*SCORES, "41,87,121"]), [None] * 3),
    "bare total": (table("Hub", *HUBS, end=",41,87,121\nThanks for coming!"), HUBS),
    "unplayed": (table("Hub", *HUBS, end="10,,,\n8,-,-,-\n7"), HUBS),
    "title of two cells": ("Mexican Train,Friday,at Bo's,2025\n\n" + CLEAN, HUBS),
    "indented": ("\n".join(f",,{line}," for line in CLEAN.splitlines()), HUBS),
    "decimal commas": ("Hub;Ada;Bo;Åse\n12;0,0;34,0;9,0\n9;41,0;0,0;100,0\n11;0,0;53,0;12,0", HUBS),
    "sums and stars": ("Hub,Ada,Bo,Åse,Notes\n12,0*,30 + 4,9,wow\n9,41,*0,100,\n11,0,53,12,3 tiles", HUBS),
    "bonuses": ("Hub,Ada,Bo,Åse\n12,−10,34,9\n9,61,-10,100\n11,0,63,12\nBonus,-10,,", HUBS),
    "rows with a rank": ("Rank,Name,Total,1,2,3\n1,Ada,41,0,41,0\n2,Bo,87,34,0,53\n3,Åse,121,9,100,12", [None] * 3),
    "other columns": (
        "Runde,Startdobbel,Tiles,Ada,Ada total,Bo,Åse,Diff\n,,,Smith,,Jones,Hansen\n"
        "1,12,15,0,0,34,9,6\n2,9,15,41,41,0,100,4\n3,11,15,0,41,53,12,1",
        HUBS,
    ),
    "xlsx": (workbook(ROWS), HUBS),
    "xlsx with dates and formulas": (
        workbook(
            [
                ROWS[0],
                *(
                    [datetime.datetime(2025, hub, hub), *map(float, row[1:])]
                    for hub, row in zip(HUBS, ROWS[1:], strict=True)
                ),
                ["Total", "=SUM(B2:B4)", "=SUM(C2:C4)", "=SUM(D2:D4)"],
            ],
            [["Notes"]],
        ),
        HUBS,
    ),
}


def read(data):
    return read_sheet(data.encode() if isinstance(data, str) else data)


@pytest.mark.parametrize("name", SAME)
def test_every_layout_gives_the_same_game(name):
    data, hubs = SAME[name]
    sheet, warnings = read(data)
    assert sheet.players == ("Ada", "Bo", "Åse")
    assert sheet.totals == [41, 87, 121]
    assert len(sheet.rounds) == 3
    assert warnings == []
    assert hubs in (None, [row.hub for row in sheet.rounds])


def bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b" " * 21_000_000)
    return file.getvalue()


REFUSED = [
    ((SAMPLES / "refused-hub-twice.csv").read_bytes(), "Cell A4: hub 9 is there twice"),
    ((SAMPLES / "refused-not-a-number.csv").read_bytes(), 'Cell D3: "1OO" is not a score for Åse'),
    ("Name,1,2\nAda,0,4.5\nBo,3,0", 'Cell C2: "4.5" is not a score'),
    (CLEAN.replace("41,0,", "41,,"), "Cell C3 has no score for Bo"),
    (CLEAN.replace("100", '"1,000"'), "Cell D3"),
    (table("Round", 1, 2, 2), "Cell A4: round 2 is there twice"),
    (table("Hub", 12, "12-9", 11), 'Cell A3: "12-9" is not a round'),
    (table("Hub", 12, "2025-01-03", 11), "Cell A3"),
    (table("Hub", 12, 9, "Extra"), "Cell A4"),
    (table("Hub", 12, "", 11), "Cell A3 is empty"),
    (table("Middle", 12, 9, 11), 'is "Middle" a player'),
    (CLEAN.replace("Åse", "ada"), "Cell D1: there are two players"),
    (CLEAN.replace("Åse", ""), "Cell D2 has the number"),
    (CLEAN + "\nHub,Cy,Di,Ed\n10,1,2,3", "Cell B6 begins another game"),
    ("Round,Ada,Bo\n1,0,34\n2,41,34\nTotal,41,34", "running totals"),
    ("Ada,Bo\n0,34\n41,0\n41,35", "Cell A4: is this a round, or a total"),
    ("Round,Ada,Bo\n1,10,0\n2,10,31\n3,45,31", "Cell B4: no score ever falls"),
    ("Date,Ada,Bo\n3/1/2024,210,180\n10/1/2024,150,220", "separate games"),
    ("Round,Middle,Ada,Bo\n1,12,30,0\n2,11,25,40\n3,10,0,22", "Cell B1: .Middle. counts down"),
    ("1,2,3\n4,5,6", "names of two or more players"),
    (" \n", "empty"),
    (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(99), "not a CSV, TSV or xlsx"),
    (workbook(ROWS)[:900], "not a CSV, TSV or xlsx"),
    (workbook(ROWS, ROWS), 'which worksheet to read: "Game 1", "Game 2"'),
    (workbook([*ROWS, [10, "=B2", "=C2", "=D2"]]), 'Cell B5: "=B2" is not a score'),
    ("1,2\n" * 301, "at most 300 rows"),
    (b"1" * 1_000_001, "limit of 1 MB"),
    (bomb(), "limit of 20 MB"),
]


@pytest.mark.parametrize(("data", "says"), REFUSED, ids=[says for _, says in REFUSED])
def test_what_is_wrong_or_ambiguous_is_refused_by_its_cell(data, says):
    with pytest.raises(BadInput, match=says):
        read(data)


def test_a_total_that_disagrees_is_pointed_out_and_the_rounds_stand():
    sheet, (warning,) = read(table("Hub", *HUBS, end="Total,41,88,121"))
    assert sheet.totals[1] == 87
    assert str(warning) == "Cell C5 says 88 for Bo, but the rounds add up to 87."


AWKWARD = [
    "=1+1",
    "@x",
    "-5",
    "+A1",
    "'=x",
    "'Tis",
    "Total",
    "Hub",
    "12",
    "12-12",
    "blocked",
    "?",
    'a "b", c; d',
    "Åse",
]


@st.composite
def sheets(draw):
    players = draw(st.lists(st.sampled_from(AWKWARD), min_size=2, max_size=5, unique=True))
    each = {"min_size": len(players), "max_size": len(players)}
    scores = st.lists(st.integers(-50, 400) | st.sampled_from([0, None, "absent"]), **each).map(tuple)
    scores = scores.filter(lambda row: any(isinstance(score, int) for score in row))
    hubs = draw(st.lists(st.integers(0, 18), max_size=4, unique=True) | st.lists(st.none(), max_size=4))
    outcomes = st.sampled_from([None, "blocked", *range(len(players))])
    rounds = tuple(Row(hub, draw(scores), draw(outcomes)) for hub in hubs)
    return Sheet(tuple(players), rounds, tuple(draw(st.lists(st.sampled_from([0, 0, 75]), **each))))


@settings(derandomize=True, max_examples=120, deadline=None, database=None)
@given(sheets(), st.sampled_from(["en", "nb"]))
def test_an_export_reads_back_the_same(sheet, code):
    gettext = Language(code).gettext
    for data in (to_csv(sheet, gettext), to_csv(sheet, gettext, ";"), to_xlsx(sheet, gettext)):
        assert read_sheet(data).sheet == sheet


def test_a_name_that_looks_like_a_formula_stays_text():
    sheet = Sheet(("=1+1", "Bo"), (Row(12, (0, -5), 0),), (0, 0))
    assert read("Hub,=1+1,Bo\n12,0,-5").sheet.players == sheet.players
    assert to_csv(sheet).decode().count('"\'=1+1"') == 2
    cells = [cell for row in openpyxl.load_workbook(io.BytesIO(to_xlsx(sheet))).active for cell in row]
    assert [cell.data_type for cell in cells if cell.value == "=1+1"] == ["s", "s"]
