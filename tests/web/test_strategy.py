import json
import re

import pytest

from mexican_train.coach.tips import TIPS
from mexican_train.web.practice.strategy import EXAMPLES, FIGURES, strategy_values, verdict


@pytest.mark.parametrize(
    ("gain", "error", "way", "text"),
    [
        (0.4, 0.5, 0, "No clear effect"),
        (-0.2, 0.1, 0, "Hardly matters"),
        (-0.4, 0.1, -1, "Hurts a little"),
        (3, 0.1, 1, "Helps"),
        (-7, 0.1, -1, "Hurts a lot"),
    ],
)
def test_a_verdict_says_no_more_than_its_figure(gain, error, way, text):
    assert verdict(gain, error) == (way, text)


def test_the_best_tip_comes_first_and_one_that_turns_with_the_rules_says_so():
    tips = strategy_values()["tips"]
    assert (tips[0].tip.name, tips[0].practised.text) == ("plan-your-train", "Helps a lot")
    assert (tips[-1].tip.name, tips[-1].practised.text) == ("own-train-first", "Hurts a lot")
    turning = {judged.tip.name for judged in tips if judged.depends_on_rules}
    assert turning == {"covered-double", "blocking-double", "last-tile"}


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_could_be_on_a_table_and_its_sentence_names_only_tiles_in_its_hand(name):
    trains, target, plays, kept, caption = EXAMPLES[name]
    for owner, tiles in trains.items():
        chain = [(12, 12), *tiles, *(plays if owner == target else [])]
        assert [far for _, far in chain[:-1]] == [near for near, _ in chain[1:]]
    every = [frozenset(tile) for tiles in (*trains.values(), plays, kept) for tile in tiles]
    assert len(set(every)) == len(every)
    assert set(re.findall(r"\d+-\d+", caption)) <= {f"{near}-{far}" for near, far in plays + kept}


def test_each_tip_has_a_picture_and_puzzles_and_its_figures_are_folded_away(person):
    page, presets = person().http.get("/strategy").text, json.loads(FIGURES.read_bytes())["presets"]
    for index, tip in enumerate(TIPS):
        card = page.split(f'<section id="{tip.name}"')[1].split("</section>")[0]
        shown, folded = card.split("<details>")
        assert tip.text in shown
        assert "<figure" in shown
        assert f'href="/puzzle?tip={tip.name}"' in shown
        gains = [
            found["tips"][index][who]["gain"] for found in presets.values() for who in ("naive", "planner", "strong")
        ]
        assert re.findall(r"<dd>(\S+)", folded) == [f"{gain:+.2f}".replace("-", "−") for gain in gains]
    assert "±" not in re.sub(r"<details.*?</details>", "", page, flags=re.DOTALL)
