"""A real server in a process of its own, on loopback."""

import itertools
import os
import re
import subprocess
import sys
import urllib.request

# The idle coach would review every game that any test plays. Its own test turns it on.
_ENVIRONMENT = {"PYTHONUTF8": "1", "MEXICAN_TRAIN_IDLE_COACH": "false"}


class Server:
    def __init__(
        self, folder, *flags, command=(sys.executable, "-m", "mexican_train"), env=None, db=None, shared=False
    ):
        self._households = itertools.count() if shared and sys.platform == "linux" else None
        self.db = db or f"sqlite:///{folder}/games.sqlite3"
        self.folder, self.port = folder, 0
        self._command, self._env = [*command, "serve", "--no-open", *flags], env
        self.start()

    def start(self):
        """Start, on the same port as last time."""
        with (self.folder / "server.log").open("ab") as log:
            self.process = subprocess.Popen(
                [*self._command, "--port", str(self.port), *([] if self._env else ["--db", self.db])],
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
                cwd=self.folder,
                env=os.environ | _ENVIRONMENT | (self._env or {}),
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

    def next_address(self):
        """On a shared server each person has a loopback address of their own, so no test uses up another's limits."""
        return self._households and "127.1.{}.{}".format(*divmod(next(self._households) + 1, 256))

    @property
    def log(self):
        return (self.folder / "server.log").read_text()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def restart(self):
        self.kill()
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
