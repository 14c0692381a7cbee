"""How long a killed worker keeps somebody waiting: for Expert's move, for a review to begin, and for a photo's count.

Run it from the repository's root: python -m benchmarks.workers
"""

import io
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import psutil
from PIL import Image

from mexican_train import Rules, legal_moves
from mexican_train.bots.kernel.playouts import compile_now
from tests.support.person import Person
from tests.support.seeding import find_position, seed_table
from tests.support.server import Server

TARGET_SECONDS, KILLS = 3, 3


def jobs(server: Server) -> dict[str, Callable[[], object]]:
    game = find_position(lambda game: game.history and game.turn == 1 and len(legal_moves(game)) > 1, 2, Rules(set=6))
    Image.new("RGB", (640, 480)).save(photo := io.BytesIO(), "JPEG")

    def move() -> None:
        table = seed_table(server.db, game, [0], bot="expert")
        ada = Person(server, table.secrets[0]).connect(table.id)
        ada.until(lambda seen: len(seen["round"]["moves"]) > len(game.round.moves))
        ada.leave()

    def review() -> None:
        table = seed_table(server.db, game, [0, 1])
        ada = Person(server, table.secrets[0])
        while ada.http.post(f"/review/{table.id}/1/0").json() == {"progress": 0}:
            time.sleep(0.05)

    def count() -> None:
        Person(server).http.post("/count", content=photo.getvalue()).raise_for_status()

    return {"Expert's move": move, "A review's first answer": review, "A photo's count": count}


def main() -> None:
    compile_now()  # So that the workers find it compiled.
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), "--bot-pause", "0") as server:
        for name, job in jobs(server).items():
            job()
            seconds = []
            for _ in range(KILLS):
                time.sleep(1)
                for child in psutil.Process(server.process.pid).children():
                    if child.status() != psutil.STATUS_ZOMBIE and "spawn_main" in str(child.cmdline()):
                        child.kill()
                began = time.perf_counter()
                job()
                seconds.append(f"{time.perf_counter() - began:.1f}")
            print(f"{name}: {', '.join(seconds)} s after a kill. The target is {TARGET_SECONDS} s", flush=True)


if __name__ == "__main__":
    main()
