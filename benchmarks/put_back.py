"""Put old faults of access back, one at a time, into a copy of the source, and see the model's test find each.

Run it from the repository's root: python -m benchmarks.put_back [FAULT ...]
It fails if a patch no longer applies, if the test fails with no fault in, or if a fault is not found.
"""

from __future__ import annotations

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
PACKAGE = ROOT / "src" / "mexican_train"
TEST = "tests/people/test_against_the_model.py::test_the_server_agrees_with_the_model"


class Fault(NamedTuple):
    what: str
    file: str
    right: str
    wrong: str


_MADE_ON = "made = sa.or_(sa.false(), *(grants.c.sessions.contains(session) for session in ended))"
FAULTS = {
    "link-in-rematch": Fault(
        "A seat's link still opens the hand in the rematch after its users are shut out there",
        "hosting/seat_links.py",
        "        await self._links.shut_out_others(",
        "        table.opened.series or await self._links.shut_out_others(",
    ),
    "old-link": Fault(
        "A seat's link still works after a new one is made",
        "store/people/grants.py",
        "connection.execute(grants.delete().where(here, ~used))\n"
        "                connection.execute(grants.update().where(here).values(expires=0))",
        "if alone:\n                    connection.execute(grants.update().where(here).values(expires=0))",
    ),
    "request-after-rematch": Fault(
        "A finished game takes requests though it has a rematch",
        "tables/commands/requests.py",
        "    if table.rematch:\n",
        "    if False:\n",
    ),
    "seat-link-outlives": Fault(
        "A seat's link outlives the shut-out of the device that made it",
        "store/people/persons.py",
        _MADE_ON,
        f'{_MADE_ON} & (grants.c.kind != "seat")',
    ),
    "keeper-link-outlives": Fault(
        "A keeper's link outlives the shut-out of the device that made it",
        "store/people/persons.py",
        _MADE_ON,
        f'{_MADE_ON} & (grants.c.kind != "book")',
    ),
    "one-tap-back": Fault(
        "A lost phone takes its seat back with one tap",
        "tables/commands/requests.py",
        'return ask(table, rights, lost.seat, "")',
        'return ask(table, rights, lost.seat, "") and [_handed_over(table, lost.seat, rights.person, "taken-back", 0)]',
    ),
    "back-in-the-book": Fault(
        "Somebody shut out of a book by a new link adds a game to it with Rematch or Play again",
        "books/shelf.py",
        "if has_the_link or live.is_kept_by(person) else None",
        "",
    ),
    "chat-for-all": Fault(
        "Somebody with no seat reads the chat",
        "web/tables/socket.py",
        "if lines and table.seats_of(self._context.person) else []",
        "",
    ),
    "restored-links": Fault(
        "Restoring revives links that were ended",
        "store/backups.py",
        "self._copy(schema.server_secrets, sa.true())",
        "[self._copy(table, sa.true()) for table in (schema.server_secrets, grants, borrowers)]",
    ),
    "restored-deleted": Fault(
        "Restoring revives what a deleted person had",
        "store/backups.py",
        "if row.get(owner) not in gone]",
        "]",
    ),
    "counted-twice": Fault(
        "Joining counts a game with both in it twice",
        "history/games.py",
        "{game.result.day or game.row.table_id: game",
        "{game.result.day or game.row: game",
    ),
    "uploads-left": Fault(
        "Deleting everything leaves uploads",
        "store/people/persons.py",
        "                documents.c.owner,\n",
        "",
    ),
    "chat-left": Fault(
        "Deleting everything leaves chat in shared games",
        "tables/erasing.py",
        "yield log.Erased()",
        "yield entry",
    ),
}


def patched(name: str) -> str:
    fault = FAULTS[name]
    source = (PACKAGE / fault.file).read_text(encoding="utf-8")
    if (count := source.count(fault.right)) != 1:
        sys.exit(f"The patch {name} no longer applies: {fault.file} has {fault.right!r} {count} times, not once.")
    compile(source := source.replace(fault.right, fault.wrong), fault.file, "exec")
    return source


def run_test(name: str | None) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copytree(PACKAGE, Path(folder) / PACKAGE.name)
        if name:
            (copy / FAULTS[name].file).write_text(patched(name), encoding="utf-8")
        options = ["-q", "--tb=short", "-p", "no:cacheprovider", f"--basetemp={folder}/run"]
        return subprocess.run(
            [sys.executable, "-m", "pytest", TEST, *options],
            cwd=ROOT,
            env=os.environ | {"PYTHONPATH": folder},
            capture_output=True,
            encoding="utf-8",
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("faults", nargs="*", metavar="FAULT", help=f"by default all of: {', '.join(FAULTS)}")
    parser.add_argument("--jobs", type=int, default=2)
    arguments = parser.parse_args()
    if unknown := set(names := arguments.faults or list(FAULTS)) - FAULTS.keys():
        parser.error(f"no such fault: {', '.join(sorted(unknown))}")
    for name in names:
        patched(name)
    found = 0
    with ThreadPoolExecutor(arguments.jobs) as pool:
        runs = pool.map(run_test, [None, *names])
        if (clean := next(runs)).returncode or "1 passed" not in clean.stdout:
            pool.shutdown(cancel_futures=True)
            sys.exit(f"{clean.stdout}{clean.stderr}\nThe test does not pass with no fault put back.")
        for name, run in zip(names, runs, strict=True):
            print(f"{name}: {FAULTS[name].what}")
            # Only a disagreement with the model counts. A crash may be the patch's own doing.
            why = re.search(r"^E +AssertionError: (.*(?:the server has|still has).*)", run.stdout, re.MULTILINE)
            if why and (where := re.search(r"^E +(Seed \d+ failed at step .*)", run.stdout, re.MULTILINE)):
                found += 1
                print(f"    found. {where[1]}\n    {why[1][:160]}", flush=True)
            else:
                print(f"    NOT FOUND\n{run.stdout + run.stderr if run.returncode else ''}", flush=True)
    print(f"Found {found} of {len(names)}.")
    sys.exit(found < len(names))


if __name__ == "__main__":
    main()
