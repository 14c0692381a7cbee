"""Which puzzle comes next."""

from datetime import date, timedelta

import pytest

from mexican_train.coach.puzzles import LEVELS, Puzzle
from mexican_train.practice.puzzles.progress import REST_SECONDS, REST_TRIES, Progress, Wanted, key_of, puzzle_of
from mexican_train.web.practice.puzzle_words import LEVEL_NAMES

PUZZLES = [
    Puzzle(seed + 1, "ab"[seed % 2], seed % LEVELS + 1, {}, {}, {"tip": seed % 4 > 0} if seed < 24 else {}, 4, seed, "")
    for seed in range(60)
]
ALL, MISTAKES = Wanted(), Wanted(mistakes=True)


def tried(progress, key, level=None, *, right, now=0):
    made = progress.new_try(key, level, now, right=right)
    return Progress.read(known.to_json() for known in (*progress.tries, made) if known)


def stream(outcomes, wanted=ALL):
    progress, shown = Progress(), []
    for right in outcomes:
        shown.append(puzzle := progress.next_puzzle(PUZZLES, wanted))
        progress = tried(progress, key_of(puzzle), puzzle.level, right=right)
    return shown, progress


def test_it_gets_harder_after_right_answers_and_easier_after_wrong_ones():
    shown, _ = stream([True] * 11 + [False] * 7)
    assert [puzzle.level for puzzle in shown] == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 5, 5, 4, 3, 2, 1, 1, 1]
    assert len(LEVEL_NAMES) == LEVELS


@pytest.mark.parametrize(("wanted", "count"), [(ALL, 60), (Wanted(theme="a"), 30), (Wanted(tip="tip"), 24)])
def test_none_is_repeated_until_all_are_seen(wanted, count):
    numbers = [puzzle.number for puzzle in stream([True, False] * count, wanted)[0]]
    assert len(set(numbers[:count])) == len(set(numbers)) == count


def test_a_tip_fails_as_often_as_it_holds():
    holds = [puzzle.tips["tip"] for puzzle in stream([True] * 12, Wanted(tip="tip"))[0]]
    assert [sum(holds[:count]) for count in (2, 6, 12)] == [1, 3, 6]


def test_progress_holds_when_the_puzzles_are_numbered_anew_or_dropped():
    shown, progress = stream([True] * 6)
    renumbered = [puzzle._replace(number=100 + place) for place, puzzle in enumerate([*shown[1:], PUZZLES[-1]])]
    assert progress.next_puzzle(renumbered, ALL) == renumbered[-1]
    assert progress.level == 4


def test_only_a_first_answer_counts():
    progress = tried(tried(Progress(), "one", 1, right=False), "one", 1, right=True, now=REST_SECONDS - 1)
    assert (len(progress.tries), progress.solved) == (1, set())
    assert tried(progress, "one", 1, right=True, now=REST_SECONDS).solved == {"one"}


def due_in(progress, keys, wanted, now):
    return list(progress.due_mistakes(keys, keys.__contains__, now)) if progress.takes_a_mistake(wanted) else []


def test_a_mistake_comes_back_later_until_it_is_right():
    progress = tried(Progress(), "new", right=False)
    assert due_in(progress, ["new", "old"], MISTAKES, 0) == ["old"]
    assert due_in(progress, ["old", "new"], MISTAKES, REST_SECONDS) == ["new", "old"]
    for other in range(REST_TRIES):
        assert due_in(progress, ["new"], MISTAKES, 0) == []
        progress = tried(progress, str(other), 1, right=True)
    assert due_in(progress, ["new"], ALL, 0) == ["new"]
    assert due_in(tried(progress, "new", right=True), ["new"], MISTAKES, 10 * REST_SECONDS) == []


def test_one_puzzle_in_three_is_a_mistake_and_it_moves_no_level():
    progress, kinds = Progress(), ""
    for turn in range(7):
        due = due_in(progress, "abcdef", ALL, 0)
        progress = tried(progress, due[0], right=False) if due else tried(progress, str(turn), 1, right=True)
        kinds += "M" if due else "."
    assert (kinds, progress.level) == ("M..M..M", 3)


def test_each_day_has_a_middling_puzzle_of_its_own():
    days = [puzzle_of(date(2027, 1, 1) + timedelta(number), PUZZLES) for number in range(36)]
    assert len({puzzle.number for puzzle in days}) == 36
    assert {puzzle.level for puzzle in days} == {2, 3, 4}
