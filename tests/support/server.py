"""A real server in a process of its own, on loopback."""

import itertools
import os
import re
import subprocess
import sys
import time
import urllib.request
from datetime import timedelta

from tests.support import launcher

# The idle coach would review every game that any test plays. Its own test turns it on.
_ENVIRONMENT = {"PYTHONUTF8": "1", "MEXICAN_TRAIN_IDLE_COACH": "false"}
_COMMAND = (sys.executable, "-m", "mexican_train")


class Server:
    """Under pytest it starts through the launcher, unless it is to run `as_shipped`."""

    def __init__(self, folder, *flags, command=_COMMAND, env=None, db=None, shared=False, as_shipped=False):
        self._households = itertools.count() if shared and sys.platform == "linux" else None
        self.db = db or f"sqlite:///{folder}/games.sqlite3"
        self.folder, self.port = folder, 0
        self._shared, self._clock_moved = shared, 0.0
        command = command if as_shipped else launcher.launched(command)
        self._command, self._env = [*command, "serve", "--no-open", *flags], env
        self.start()

    def start(self):
        """Start, on the same port as last time."""
        ahead = float(os.environ.get(launcher.CLOCK_AHEAD, 0)) + self._clock_moved
        for_launcher = {launcher.CLOCK_AHEAD: str(ahead), launcher.SHARED: "true" if self._shared else ""}
        with (self.folder / "server.log").open("ab") as log:
            self.process = subprocess.Popen(
                [*self._command, "--port", str(self.port), *([] if self._env else ["--db", self.db])],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
                cwd=self.folder,
                env=os.environ | _ENVIRONMENT | for_launcher | (self._env or {}),
            )
        self.greeting = ""
        for line in self.process.stdout:
            self.greeting += line
            if "Ctrl-C" in line:
                break
        found = re.search(r"http://127\.0\.0\.1:(\d+)", self.greeting)
        assert found, self.log
        self.url, self.port = found[0], int(found[1])
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(f"{self.url}/healthz", timeout=60) as response:
            assert response.status == 200

    def move_clock(self, by):
        """Move the server's wall clock by a `timedelta`, as an operator might. It stays so after a restart."""
        assert not self._shared, "other tests depend on this server's clock"
        print(by.total_seconds(), file=self.process.stdin, flush=True)
        assert "The clock has moved\n" in self.process.stdout, self.log
        self._clock_moved += by.total_seconds()

    def set_clock(self, to):
        self.move_clock(timedelta(seconds=to.timestamp() - time.time() - self._clock_moved))

    def next_address(self):
        """On a shared server each person has a loopback address of their own, so no test uses up another's limits."""
        return self._households and "127.1.{}.{}".format(*divmod(next(self._households) + 1, 256))

    @property
    def log(self):
        return (self.folder / "server.log").read_text()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()
        self.process.stdout.close()

    def restart(self):
        self.kill()
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
