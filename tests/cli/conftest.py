import os
import signal
import subprocess
import sys

import pytest

from tests.support.launcher import launched


def obey_ctrl_c():
    """A shell starts a background job with SIGINT ignored, and its children inherit that."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.fixture
def start(tmp_path):
    """Start the real command in an empty folder that also holds the user's data folder."""
    kept = {name: value for name, value in os.environ.items() if "COLOR" not in name and "TTY" not in name}
    env = kept | {
        "HOME": str(tmp_path),
        "XDG_DATA_HOME": str(tmp_path / "data"),
        "COLUMNS": "100",
        "TMPDIR": str(tmp_path),
    }

    def start(*arguments, **streams):
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | streams
        command = launched([sys.executable, "-m", "mexican_train", *map(str, arguments)])
        return subprocess.Popen(command, cwd=tmp_path, env=env, encoding="utf-8", preexec_fn=obey_ctrl_c, **streams)

    return start


@pytest.fixture
def run(start):
    """Run the command and check its exit code. Gives its output if that is 0, and else its message.

    One that succeeds says nothing on standard error, unless a `remark` is expected.
    """

    def run(*arguments, typed=None, code=0, remark=None, **streams):
        with start(*arguments, **streams) as process:
            output, message = process.communicate(typed, timeout=120)
        assert process.returncode == code, message
        assert "Traceback" not in message
        assert remark in message if remark else not (output if code else message)
        return message if code else output

    return run
