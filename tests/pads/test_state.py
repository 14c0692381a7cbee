"""What a pad's entries add up to."""

from datetime import date

import pytest

from mexican_train import Rules
from mexican_train.pads.entries import Changed
from mexican_train.pads.opening import opening
from mexican_train.pads.state import Pad, evolve, summary_of
from mexican_train.sheets.sheets import Row, Sheet


def opened(sheet, rules):
    [entry] = opening("keeper", rules, sheet, 0.0, None)
    return evolve(Pad(), entry, 0.0)


@pytest.mark.parametrize("hubs", [(0, 1, 2, 2, 1, 0), (2, 1, 0, 2, 1, 0, 2), (12, None, 12, 3), (6,) * 60])
def test_a_sheet_whose_hubs_repeat_comes_back_as_it_was(hubs):
    sheet = Sheet(("Ada", "Bo"), tuple(Row(hub, (at + 1, 0), 1) for at, hub in enumerate(hubs)), (0, 0))
    pad = opened(sheet, Rules())
    assert pad.sheet == sheet
    assert set(pad.order) <= set(pad.slots)


def test_a_corrected_day_reaches_the_summary():
    corrected = Changed(what="day", slot=None, player=None, value="2025-02-28", was=None, by=None, by_keeper=True)
    pad = evolve(opened(Sheet(("Ada", "Bo"), (), (0, 0)), Rules()), corrected, 1.0)
    assert summary_of(pad).scores.day == date(2025, 2, 28)
