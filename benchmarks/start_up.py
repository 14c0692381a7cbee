"""The time from starting `serve` until it answers, beside another checkout and the libraries alone.

Run it from the repository's root: python -m benchmarks.start_up [--beside CHECKOUT]
"""

from __future__ import annotations

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections import defaultdict
from pathlib import Path

from tests.support.server import Server

_LIBRARIES = "import gc; gc.disable(); import fastapi, jinja2, sqlalchemy, typer, uvicorn, uvloop, os; os._exit(0)"


def start(checkout: Path, folder: Path) -> tuple[float, float]:
    """Seconds until `/healthz` is answered, and until the home page is. The database is made by the first start."""
    folder.mkdir(exist_ok=True)
    settings = {"PYTHONPATH": str(checkout / "src"), "MEXICAN_TRAIN_DB": f"sqlite:///{folder}/games.sqlite3"}
    opener, started = urllib.request.build_opener(urllib.request.ProxyHandler({})), time.perf_counter()
    with Server(folder, env=settings | {"PYTHONDONTWRITEBYTECODE": ""}) as server:
        answered = time.perf_counter()
        opener.open(server.url).read()
        return answered - started, time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, nargs="*", default=[])
    parser.add_argument("--times", type=int, default=9)
    options = parser.parse_args()
    taken = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(1 + options.times):
            for number, checkout in enumerate([Path(), *options.beside]):
                taken[checkout.resolve().name].append(start(checkout.resolve(), Path(folder, str(number))))
            started = time.perf_counter()
            subprocess.run([sys.executable, "-c", _LIBRARIES], check=True)
            taken["Importing the libraries"].append((time.perf_counter() - started,))
    print("| Median seconds | /healthz | Home page |")
    for name, runs in taken.items():
        print(f"| {name} |", " | ".join(f"{statistics.median(each):.2f}" for each in zip(*runs[1:], strict=True)), "|")


if __name__ == "__main__":
    main()
