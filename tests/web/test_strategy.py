import json
import re

import pytest

from mexican_train.engine.rules import PRESETS
from mexican_train.web.practice.routes import FIGURES


@pytest.mark.parametrize("preset", PRESETS)
def test_the_guide_shows_the_presets_figures_and_no_bar_is_cut_off(person, preset):
    page = person().http.get("/strategy", params={"preset": preset}).text
    for tip in json.loads(FIGURES.read_bytes())["presets"][preset]["tips"]:
        assert f"{tip['planner']['gain']:+.2f}".replace("-", "−") in page
        assert f"{tip['strong']['gain']:+.2f}".replace("-", "−") in page
    bars = [(float(x), float(width)) for x, width in re.findall(r'x="(\S+)" y="1" width="(\S+)"', page)]
    assert len(bars) == 6 * 3 + len(PRESETS) + 3 * 2
    assert all(0 <= x <= x + width <= 100 for x, width in bars)
    assert "Worth the most:</b> Arrange your hand" in page
