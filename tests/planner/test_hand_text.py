import pytest

from mexican_train import Tile
from mexican_train.planner import BadInput, read_hand


@pytest.mark.parametrize(
    "text",
    [
        *("12-5 5-3", "12-5, 5-3", "12-5,5-3", "12/5 5/3", "12|5 5|3", "[12|5][5|3]", "[12 | 5] [5 | 3]", "12:5 5:3"),
        *("12x5 5X3", "12 x 5, 5 × 3", "(12, 5), (5, 3)", "[[12,5],[5,3]]", "12,5 5,3", "12 5\n5 3\n", "12 5, 5 3"),
        *("12–5 5—3", "12 - 5  5 - 3", '["12-5", "5-3"]', "\ufeff12-5\r\n3-5\r\n", "- 12-5\n- 5-3", "12-5 / 5-3."),
        *("12 5 5 3", "12\t5\n5\t3", "12,5;5,3", "\uff11\uff12-5\u00a05-03", "12, 5\n5, 3", "12,5, 5,3"),
        *("12\n5\n5\n3\n", "12,\r\n5,\r\n\r\n3,\r\n5"),
    ],
)
def test_hands_as_people_write_them(text):
    assert read_hand(text) == (Tile(12, 5), Tile(5, 3))


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("12-5 5-12", "12-5 is given twice"),
        ("12-5 13-3", "13-3 is not in the double-12 set: 13 is too high"),
        ("12-5 and 5-3", '"and" is not a tile'),
        ("12-5 six 5-3", '"six" is not a tile'),
        ("12-5 5-3a", '"3a" is not a tile'),
        ("12-5 x", '"x" is not a tile'),
        ("12.5", '"12.5" is not a tile'),
        ("12-5-3-1", '"12-5-3" is not a tile'),
        ("12-5 7", "7 stands alone"),
        ("12-5 7 5-3 2", '"7 5-3" is not a tile'),
        ("12\n5 5\n3", "12 stands alone"),
        ("12\n5\n3", "3 stands alone"),
        ("12,5 7 5,3 1", '"7 5,3" is not a tile'),
        ("12-5 \x1b[2J", r'"\\u001b" is not a tile'),
        pytest.param("9" * 9000 + "-1", "too high", id="long number"),
        pytest.param("1-2 " * 3000, "at most 10000 characters", id="long hand"),
    ],
)
def test_what_is_not_a_hand_is_refused_by_name(text, says):
    with pytest.raises(BadInput, match=says):
        read_hand(text)
