import json
from pathlib import Path


def test_score(run, start):
    sheet = "Hub,Ada,Bo\n12,0,34\n9,41,0\n"
    wanted = {"players": ["Ada", "Bo"], "totals": [41, 34], "winners": ["Bo"], "rounds": 2, "warnings": []}
    assert json.loads(run("score", "-", "--json", typed=sheet)) == wanted
    assert "standard input: Cell B4" in run("score", "-", typed=sheet + "8,x,0", code=1)
    with start("score", "-") as process:
        output, warning = process.communicate(sheet + "Total,40,34")
    assert "Lowest after 2 rounds: Bo" in output
    assert "Cell B4 says 40" in warning
    assert process.returncode == 0


def test_score_takes_the_players_and_says_what_a_season_is(run):
    sheet = "Round,Ada,Bo,Cy\n1,12,0,40\n2,7,31,0\n3,10,0,22"
    assert json.loads(run("score", "-", "--players", "Ada, Bo,Cy", "--json", typed=sheet))["winners"] == ["Ada"]
    season = Path(__file__).parents[1] / "cases" / "sheets" / "season-one-row-a-game.csv"
    assert "a season of 3 separate games" in run("score", season, code=1)
    typed = season.read_text("utf-8").replace("Players,", "").replace(",3,", ",")
    games = json.loads(run("score", "-", "--games", "--json", typed=typed))["games"]
    assert [(game["day"][-2:], game["winners"]) for game in games] == [("17", ["Ada"]), ("18", ["Bo"]), ("19", ["Åse"])]
    assert "2025-04-19\n   154  Åse" in run("score", "-", "--games", typed=typed)
