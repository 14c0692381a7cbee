"""Sheets as people keep them, and as we write them."""

import datetime
import io
import re
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mexican_train.engine.rules import CHOICES
from mexican_train.logs.text import clean_name
from mexican_train.refusals import BadInput, Refusal
from mexican_train.sheets.doubts import Choices
from mexican_train.sheets.files import to_csv, to_xlsx
from mexican_train.sheets.reading import read_games, read_sheet
from mexican_train.sheets.sheets import Row, Sheet
from mexican_train.web.shell.language import Language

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
    **{
        path.name: (path.read_bytes(), None)
        for path in SAMPLES.iterdir()
        if not re.match("refused|season|family", path.name)
    },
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
    "times": (table("Hub", "12:12:00 PM", "9:09", "11:11:00"), HUBS),
    "doubles with an x": (table("Start", "12x12", "9x9", "11x11"), HUBS),
    "hubs under an unknown heading": (table("Middle", *HUBS), HUBS),
    "a maximum, a minimum and a sum": (
        "Round,Ada,Bo,Åse,Max,Min,Alle\n1,0,34,9,34,0,43\n2,41,0,100,100,0,141\n3,0,53,12,53,0,65",
        [None] * 3,
    ),
    "the worst, by another name": ("Round,Verst,Ada,Bo,Åse\n1,34,0,34,9\n2,100,41,0,100\n3,53,0,53,12", [None] * 3),
    "a constant": ("Round,Ada,Bo,Åse,Sett\n1,0,34,9,12\n2,41,0,100,12\n3,0,53,12,12", [None] * 3),
    "comments around rows": (
        "# from the fridge\nEaster,at Bo's,2025\n,1,2,3\nAda,0,41,0\nBo,34,0,53\nÅse,9,100,12\nBo cheated",
        [None] * 3,
    ),
    "merged above": ("Round,Players,,,Total\n,Ada,Bo,Åse,\n1,0,34,9,43\n2,41,0,100,141\n3,0,53,12,65", [None] * 3),
    "merged over a running total": (
        ",Ada,,Bo,,Åse,\nRound,Score,Total,Score,Total,Score,Total\n"
        "1,0,0,34,34,9,9\n2,41,41,0,34,100,109\n3,0,41,53,87,12,121",
        [None] * 3,
    ),
    "merged over tiles and points": (
        "Round,Ada,,Bo,,Åse,\n,Tiles,Points,Tiles,Points,Tiles,Points\n1,0,0,3,34,1,9\n2,4,41,0,0,7,100\n3,0,0,5,53,2,12",
        [None] * 3,
    ),
    "merged over nothing": ("Round,Ada,,Bo,,Åse,\n1,,0,,34,,9\n2,,41,,0,,100\n3,,0,,53,,12", [None] * 3),
    "a last row of words": (table("Hub", *HUBS, end="Siste,ten,none,many"), HUBS),
    "xlsx with times": (
        workbook([ROWS[0], *([datetime.time(hub, hub), *row[1:]] for hub, row in zip(HUBS, ROWS[1:], strict=True))]),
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
#: The rows and columns with numbers that are left out, or taken as something else.
NAMED = {
    "player-count-column.csv": ["Num Players"],
    "station-column.csv": ["Station"],
    "subtotal-and-winner.csv": ["Wins"],
    "rows with a rank": ["Rank"],
    "other columns": ["Tiles", "Ada total", "Diff"],
    "hubs under an unknown heading": ["Middle"],
    "a maximum, a minimum and a sum": ["Max", "Min", "Alle"],
    "the worst, by another name": ["Verst"],
    "a constant": ["Sett"],
    "merged above": ["Total"],
    "merged over a running total": ["Total"] * 3,
    "merged over tiles and points": ["Tiles"] * 3,
    "a last row of words": ["Siste"],
}


def read(data, **choices):
    return read_sheet(data.encode() if isinstance(data, str) else data, None, Choices(**choices))


@pytest.mark.parametrize("name", SAME)
def test_every_layout_gives_the_same_game(name):
    data, hubs = SAME[name]
    sheet, warnings = read(data)
    assert sheet.players == ("Ada", "Bo", "Åse")
    assert sheet.totals == [41, 87, 121]
    assert len(sheet.rounds) == 3
    assert [re.search('"(.*?)"', str(warning))[1] for warning in warnings] == NAMED.get(name, [])
    assert hubs in (None, [row.hub for row in sheet.rounds])


def bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b" " * 21_000_000)
    return file.getvalue()


def styled(styles):
    source, file = zipfile.ZipFile(io.BytesIO(workbook(ROWS))), io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in source.namelist():
            archive.writestr(name, source.read(name).replace(b"</cellXfs>", b"<xf/>" * styles + b"</cellXfs>"))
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
    (table("Hub", *HUBS, end="Siste,1O,2O,3O"), 'Cell A5: "Siste" is not a round'),
    (CLEAN.replace("Åse", "ada"), "Cell D1: there are two players"),
    (CLEAN.replace("Åse", ""), "Cell D2 has the number"),
    (CLEAN + "\nHub,Cy,Di,Ed\n10,1,2,3", "Cell B6 begins another game"),
    ("Round,Ada,Bo\n1,0,34\n2,41,34\nTotal,41,34", "running totals"),
    ("Ada,Bo\n0,34\n41,0\n41,35", "Cell A4: is this a round, or a total"),
    ("Round,Ada,Bo\n1,10,0\n2,10,31\n3,45,31", "Cell B4: no score ever falls"),
    ("Date,Ada,Bo\n3/1/2024,210,180\n10/1/2024,150,220", "separate games"),
    (workbook(ROWS, [ROWS[0], [12.0, 0.0, 1.0, 2.0]]), "which worksheet"),
    (styled(200_000), "too much besides the scores"),
    (styled(1_500_000), "too much besides the scores"),
    ("a,b,c,d\n" + ("1," * 99 + "1\n") * 250, "at most 20000 filled cells"),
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
    starts, tie_break = draw(st.lists(st.sampled_from([0, 0, 75]), **each)), draw(st.sampled_from(CHOICES["tie_break"]))
    return Sheet(
        tuple(players), rounds, tuple(starts), tie_break, len(hubs) == 1 and hubs[0] is None and draw(st.booleans())
    )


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


ODD = "\ufffd\uffff\ufffe\u3164\u2800\u200d\u00ad\u0301\u2028\ud800\U0010ffff\U0001f682_x0041_'\";|\t ="


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.text(max_size=8) | st.text(ODD, max_size=6) | st.sampled_from(["_x0041_", "_x005F_", "ax005F_b", "sep=;"]))
def test_a_name_that_is_accepted_can_be_seen_and_survives_every_export(typed):
    try:
        name = clean_name(typed)
    except Refusal:
        assert not re.search("[a-zA-Z0-9]", typed)
        return
    assert name.strip("\u3164\u2800\u200d\u00ad\u0301 ")
    sheet = Sheet((name, "The other one"), (Row(12, (0, 5), 0),), (0, 0))
    for data in (to_csv(sheet), to_csv(sheet, delimiter=";"), to_xlsx(sheet)):
        assert read_sheet(data).sheet == sheet


def test_a_stored_name_that_is_no_longer_accepted_still_gives_a_file_that_opens():
    sheet = Sheet(("A\uffffda", "\u3164"), (Row(12, (0, 5)),), (0, 0))
    assert read_sheet(to_xlsx(sheet)).sheet.players == ("A da", "(2)")


@pytest.mark.parametrize("name", ["Max", "Min", "Ute", "Nav"])
@pytest.mark.parametrize("turned", [False, True])
def test_a_player_whose_name_is_a_heading_plays_and_is_pointed_out(name, turned):
    text = (SAMPLES / "family-with-a-max.csv").read_text().replace("Max", name).replace("2,0,14,9", "2,0,14,4")
    rows = [line.split(",") for line in text.splitlines()[:4]]
    sheet, (warning,) = read("\n".join(map(",".join, zip(*rows, strict=True) if turned else rows)))
    assert [sheet.players[player] for player in sheet.winners()] == [name]
    assert f'"{name}" is taken as a player' in str(warning)


def test_two_players_can_be_max_and_min():
    assert read("Round,Max,Min\n1,0,30\n2,12,0").sheet.totals == [12, 30]


LOW = "Round,Ada,Bo,Cy\n1,12,0,40\n2,7,31,0\n3,10,0,22"


def test_a_doubt_is_settled_by_the_members_the_named_players_or_a_tick():
    assert read(LOW).sheet.players == ("Bo", "Cy")
    for choices in ({"members": ("ada", "Di")}, {"players": ("Ada", "bo", "Cy")}, {"ticks": {"0c1": True}}):
        sheet, warnings = read(LOW, **choices)
        assert (sheet.totals, warnings) == ([29, 31, 62], [])
    sheet, (warning,) = read(CLEAN, players=("Ada", "Åse"))
    assert (sheet.totals, '"Bo" is left out' in str(warning)) == ([41, 121], True)
    assert read(CLEAN, ticks={"0c2": False}).sheet.players == ("Ada", "Åse")
    assert "no such member" in str(read(CLEAN, members=("Ada", "Bo")).warnings[0])
    with pytest.raises(BadInput, match='no player called "Di"'):
        read(CLEAN, players=("Ada", "Bo", "Di"))


def test_a_row_can_be_ticked_in_or_out():
    assert read(table("Hub", *HUBS, end="Final,1,2,3"), ticks={"0r4": True}).sheet.totals == [42, 89, 124]
    assert read(table("Hub", 12, 9, "Extra"), ticks={"0r3": False}).sheet.totals == [41, 34, 109]


def test_a_product_marks_nobody_as_out():
    assert read("Hub,Ada,Bo\n12,2*12,3 × 4+1").sheet.rounds == (Row(12, (24, 13), None),)


@pytest.mark.parametrize(
    ("dates", "days"),
    [
        (("2025-04-17", "2025-05-03 00:00:00"), ["2025-04-17", "2025-05-03"]),
        (("4.3.25", "3.5.2025"), ["2025-03-04", "2025-05-03"]),
        (("17/4/2025", "3/5/2025"), ["2025-04-17", "2025-05-03"]),
        (("4/17/2025", "5/3/2025"), ["2025-04-17", "2025-05-03"]),
        (("17. april 2025", "3-May-25"), ["2025-04-17", "2025-05-03"]),
        (("4/3/2025", "Easter"), ["None", "None"]),
    ],
)
def test_a_season_is_games_with_totals_and_no_day_is_guessed(dates, days):
    found = read_games(f"Date,Ada,Bo,Cy\n{dates[0]},212,340,\n{dates[1]},301,187,90\nTotal,513,527,90".encode())
    assert [str(game.day) for game in found.games] == days
    assert [(game.sheet.totals, game.sheet.totals_only) for game in found.games] == [
        ([212, 340], True),
        ([301, 187, 90], True),
    ]
    assert '"Total" and the numbers beside it are left out' in str(*found.warnings)


def test_a_workbook_gives_every_game_and_names_a_worksheet_that_it_cannot_read():
    floats = [ROWS[0], [12.0, 5.0, 0.0, 7.0]]
    found = read_games(workbook(ROWS, floats, [["Notes"]], [ROWS[0], [12, 1, "1O", 3]]))
    assert [(game.title, game.sheet.totals) for game in found.games] == [
        ("Game 1", [41, 87, 121]),
        ("Game 2", [5, 0, 7]),
    ]
    assert str(*found.warnings).startswith('The worksheet "Game 4" is left out. Cell C2')


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (
            "Round,Ada,Bo,Cy,Minutes\n1,0,50,35,8\n2,60,0,40,9\n3,32,30,0,8",
            '"Minutes" is taken as a player, but it would win',
        ),
        (
            "Date,Ada,Bo,Tid brukt\n4.1.26,210,180,95\n11.1.26,110,190,80\n18.1.26,150,170,120",
            '"Tid brukt" is taken as a',
        ),
        ("Round,Ada,Bo,Cy\n1,10,0,5\n2,45,20,5\n3,40,50,30\n4,99,61,80", "may be running totals"),
        ("Round,Ada,Bo,Gran\n1,0,9,20\n2,30,0,0\n3,0,41,0", "Cell D3: from here Gran always has 0"),
        ("Round,Ada,Bo\n1,0,9\n2,12,0\nBonus,10,", '"Bonus" is added to the totals'),
    ],
)
def test_what_could_name_the_wrong_winner_is_pointed_out(text, says):
    assert says in " ".join(map(str, read_games(text.encode()).warnings))


@pytest.mark.parametrize(
    "text",
    [
        "Date,Rounds,Ada,Bo\n2026-01-04,13,210,180\n2026-01-11,7,110,190",
        "Dato,Ada,Bo,Vinner,Runder\n4.1.26,210,180,Bo,13\n11.1.26,110,190,Ada,13",
        "Game,Ada,Bo\nGame 1,210,180\nGame 2,110,190",
        "Name,4 Jan,11 Jan\nAda,210,110\nBo,180,190",
    ],
)
def test_a_season_is_never_one_game(text):
    assert [game.sheet.totals for game in read_games(text.encode()).games] == [[210, 180], [110, 190]]


def test_a_sheet_with_nothing_but_totals_is_a_whole_game():
    sheet = read("Name,Rounds,Total\nAda,13,200\nBo,13,150").sheet
    assert (sheet.totals, sheet.totals_only) == ([200, 150], True)


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("Mexican Train,2025-04-18\n" + table("Round", 1, 2, 3), "2025-04-18"),
        ("Dato,18.04.2025\n\n" + table("Runde", 1, 2, 3), "2025-04-18"),
        ("Easter 18 April 2025\nRound,1,2,3\nAda,0,41,0\nBo,34,0,53\nCy,9,100,12", "2025-04-18"),
        ("Played,4/3/2025\n" + table("Round", 1, 2, 3), "None"),
        ("Hub,12-Dec,11-Nov,10-Oct\nAda,0,41,0\nBo,34,0,53\nCy,9,100,12", "None"),
    ],
)
def test_a_date_above_the_names_is_the_games(text, day):
    assert [str(game.day) for game in read_games(text.encode()).games] == [day]


def test_a_dash_is_not_called_blank():
    with pytest.raises(BadInput, match="B3 has a dash for Ada"):
        read_sheet(b"Round,Ada,Bo\n1,0,5\n2,-,7\n3,9,0")
