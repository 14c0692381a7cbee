"""A PostgreSQL server of the tests' own, on loopback."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg

from tests.support.programs import program


class Postgres:
    def __init__(self):
        self._program = program("pg_ctl", folders=sorted(Path("/usr/lib/postgresql").glob("*/bin")))
        self._folder, self._names = tempfile.mkdtemp(), itertools.count()
        self._user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
        if self._user:
            shutil.chown(self._folder, self._user)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self._control("init", "-o", "--auth=trust --username=train --encoding=UTF8 --locale=C --no-sync")
        self.start()

    def _control(self, *arguments):
        command = [self._program, "-D", "data", *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        self._control("start", "-l", "log", "-o", f"-p {self.port} -h 127.0.0.1 -k ''")

    def crash(self):
        self._control("stop", "-m", "immediate")

    def new_database(self):
        name, address = f"games{next(self._names)}", f"postgresql://train:hush@127.0.0.1:{self.port}"
        with psycopg.connect(f"{address}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{address}/{name}"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self._folder)
