"""`exec:` bots, as real programs."""

import os
import select
import shlex
import sys

import pytest

from mexican_train import view
from mexican_train.lab.lineup import lineup
from mexican_train.lab.program_bots import BotFailure
from tests.engine.positions import position

SEEN = view(position("6-1 6-2", "6-3 4-0"), 0)


def python(code):
    return "exec:" + shlex.join([sys.executable, "-c", code])


def ask(name, timeout=30):
    with lineup([name], timeout) as (make,):
        return make(None).choose(SEEN)


def test_an_answer_may_have_either_number_first_and_a_windows_line_end():
    assert ask(python(r"input(); print('0 play 2-6 M', end='\r\n')")) == SEEN.legal[-1]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        (python("input(); exit(3)"), "in seat 0, at round 1, move 1, exited with status 3"),
        (python("import os; os.kill(os.getpid(), 9)"), "killed by signal 9"),
        (
            python("input(); print('0 draw')"),
            'answered "0 draw", which is not one of the legal moves: 0 play',
        ),
        (python("input()\nwhile 1: print('x' * 99, end='')"), 'answered "xxx'),
        (python(r"import os; input(); os.write(1, b'\xff\n')"), "not one of the legal moves"),
        ("exec:./no-such-program", "cannot start: No such file"),
        ("exec:'unclosed", "cannot start: No closing quotation"),
        ("exec: ", "names no command"),
        ("clever", 'unknown bot "clever"'),
    ],
)
def test_a_bad_bot_fails_with_its_cause(name, words):
    with pytest.raises(BotFailure, match=words):
        ask(name)


def test_a_bot_that_hangs_is_killed_with_its_children(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    command = shlex.join(["sh", "-c", 'sleep 600 > "$0"; true', str(pipe)])
    with lineup([f"exec:{command}"], 0.05) as (make,):
        held_by_child = pipe.open()
        with pytest.raises(BotFailure, match=r"no answer within 0\.05 s"):
            make(None).choose(SEEN)
    with held_by_child:
        assert select.select([held_by_child], [], [], 30)[0]
        assert held_by_child.read() == ""
