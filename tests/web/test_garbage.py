"""A server searches only its young objects for garbage, so what has lived for long must leave none."""

import gc
import re
import sys
import time
import weakref

import uvicorn

from mexican_train.web.serving.garbage import CollectingServer
from tests.support.seeding import run
from tests.support.server import Server

KINDS = {"SocketProtocol", "ServerProtocol", "TableSession", "PadSession", "Outbox", "LiveTable", "LivePad"}
#: Everything is old within a tick, no full search is made, and the metrics name each kind of object in memory.
WITH_A_CENSUS = """
import gc, math
from prometheus_client.core import GaugeMetricFamily
from mexican_train.cli import main
from mexican_train.web.serving import garbage, metrics

class Census(metrics.ProcessCollector):
    def collect(self):
        kinds = {type(thing).__name__ for thing in gc.get_objects()}
        return [GaugeMetricFamily(f"has_{kind}", "", 1) for kind in kinds if kind.isidentifier()]

garbage._TICKS_A_COLLECTION, garbage._GROWTH, metrics.ProcessCollector = 1, math.inf, Census
main()
"""


def test_sockets_that_close_leave_nothing_of_themselves_or_their_logs(tmp_path, seat, person):
    def in_memory():
        return KINDS & set(re.findall(r"^has_(\w+)", ada.http.get("/metrics").text, re.MULTILINE))

    with Server(tmp_path, "--metrics", command=(sys.executable, "-c", WITH_A_CENSUS)) as server:
        ada, bo, cy = seat(at=server)
        pad = ada.http.post("/pad", data={"player": ["Ada", "Bo"]}).headers["location"].split("/")[-1]
        keeper = person(ada.secret, server).connect(pad, kind="p")
        ada.do("move", move=ada.view["round"]["legal"][0])
        assert (bo.send("nonsense"), bo.attempt("start")) == ("unreadable", "host-only")
        time.sleep(0.3)
        assert in_memory() == KINDS
        bo.socket.close_socket()  # With no goodbye.
        cy.socket.send("x" * 100_000)  # Which the server closes.
        for leaving in (ada, bo, cy, keeper):
            leaving.leave()
        deadline = time.monotonic() + 20
        while left := in_memory():
            assert time.monotonic() < deadline, left
            time.sleep(0.1)


class Cycle:
    def __init__(self):
        self.itself = self


def test_old_garbage_is_searched_for_only_once_it_outweighs_what_the_server_holds(monkeypatch):
    logs, blocks = ["a log"] * 1000, 500_000
    server = CollectingServer(uvicorn.Config("app", log_config=None), logs)
    server.config.encoded_headers = []
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: blocks)
    server._needed = blocks
    cycle = Cycle()
    gc.collect(1)
    old, young = weakref.ref(cycle), weakref.ref(Cycle())
    del cycle
    blocks += 2_000_000
    run(server.on_tick(0))
    assert (young(), old() is None) == (None, False)
    logs.clear()
    run(server.on_tick(0))
    assert old() is None
