import json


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
