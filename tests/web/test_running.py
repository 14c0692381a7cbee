"""What an operator relies on."""

import subprocess
import sys

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.pads import import_form
from tests.support.seeding import seed_table
from tests.support.server import Server


def test_a_second_server_on_sqlite_is_refused_with_the_reason(server):
    command = [sys.executable, "-m", "mexican_train", "serve", "--port", "0", "--db", server.db]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert "another server is using" in done.stderr
    assert "PostgreSQL" in done.stderr


def test_settings_from_the_environment_a_full_server_metrics_expiry_and_a_graceful_stop(tmp_path, person, position):
    db = f"sqlite:///{tmp_path}/games.sqlite3"
    old, recent = (seed_table(db, position, seconds_ago=days * 86_400) for days in (31, 29))
    settings = {"DB": db, "MAX_TABLES": "2", "METRICS": "true", "GAME_DAYS": "30"}
    with Server(tmp_path, env={f"MEXICAN_TRAIN_{name}": value for name, value in settings.items()}) as server:
        ada, bo = (person(at=server).host(name, bot="greedy") for name in ("Ada", "Bo"))
        sheet = import_form("Hub,A,B\n12,0,5\n")
        doors = {"/play": {}, "/learn": {}, "/pad": {"player": ["A", "B"]}, "/book": {"name": "A"}, "/import": sheet}
        for path, form in doors.items():
            refused = ada.http.post(path, data=form)
            assert refused.status_code == 503
            assert "Every table is in use" in refused.text
        ada.do("start")
        metrics = ada.http.get("/metrics").text
        assert all(line in metrics for line in ("_sockets 2.0", "_tables 2.0", 'count{outcome="ack"} 1.0'))
        assert ada.http.get("/metrics", headers={"x-forwarded-for": "127.0.1.1"}).status_code == 404
        ada.do("end")
        assert ada.attempt("rematch") == "server-full"
        assert [ada.http.get(f"/t/{table.id}").status_code for table in (old, recent)] == [404, 200]
        bo.leave()
        while ada.http.post("/play").status_code == 503:  # Until Bo's idle table has left memory.
            assert ada.sync()
        server.process.terminate()
        with pytest.raises(ConnectionClosed, match="1012"):
            ada.until(lambda view: False)
        assert server.process.wait(30) == 0
        assert server.log == ""


def test_metrics_are_off_unless_asked_for_and_the_app_has_a_manifest(person):
    http = person().http
    assert http.get("/metrics").status_code == 404
    icons = http.get("/manifest.webmanifest").json()["icons"]
    assert [http.get(icon["src"]).content[1:4] for icon in icons] == [b"PNG", b"PNG"]
