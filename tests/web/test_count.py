"""`POST /count`."""

import io
import sys
from base64 import b64decode
from pathlib import Path

import psutil
import pytest
from PIL import ExifTags, Image

from mexican_train.photos.limits import MAX_BYTES
from mexican_train.photos.running import count_photo
from tests.support.pictures import hand, plain, png_that_claims, saved
from tests.support.server import Server


def post(sender, data, **query):
    return sender.http.post("/count", params=query, content=data, headers={"accept": "application/json"}, timeout=60)


def tiles_in(response):
    return [tile["tile"] for tile in response.json()["tiles"]]


def test_a_photo_is_read_with_the_set_and_the_hub(person):
    ada, photo = person(), saved(hand())
    seen = count_photo(photo, 12).tiles
    assert post(ada, photo).json() == {
        "tiles": [
            {"tile": str(one.tile), "corners": [list(corner) for corner in one.corners], "unsure": one.unsure}
            for one in seen
        ],
        "advice": None,
        "preview": None,
    }
    double = next(one.tile for one in seen if one.tile.is_double)
    assert str(double) not in tiles_in(post(ada, photo, hub=double.high))
    assert max(int(tile.split("-")[0]) for tile in tiles_in(post(ada, photo, set=5))) == 5


def test_advice_is_in_the_persons_language_and_a_preview_is_upright(person):
    notes = Image.Exif()
    notes[ExifTags.Base.Orientation] = 6
    photo = saved(Image.new("RGB", (400, 300)), exif=notes)
    reply = post(person(**{"accept-language": "nb"}), photo, preview=True).json()
    assert (reply["tiles"], reply["advice"].partition(".")[0]) == ([], "Bildet er for mørkt")
    kind, preview = reply["preview"].split(",")
    assert (kind, Image.open(io.BytesIO(b64decode(preview))).size) == ("data:image/jpeg;base64", (675, 900))


def test_refusals_name_their_cause(person):
    ada = person()
    for response, status, cause in (
        (post(ada, b"12-9"), 400, "not a picture"),
        (post(ada, png_that_claims(30_000, 30_000)), 400, "too large"),
        (post(ada, bytes(MAX_BYTES + 100_000)), 413, "25 MB"),
        (post(ada, plain("tan"), set=99), 400, "could not be read"),
        (post(ada, plain("tan"), hub=-1), 400, "could not be read"),
    ):
        assert (response.status_code, cause in response.json()["text"]) == (status, True)


def test_a_page_may_show_a_photo_that_has_not_left_it(person):
    assert "img-src 'self' data: blob:;" in person().http.get("/plan").headers["content-security-policy"]


def test_each_megabyte_counts_towards_the_limit(person):
    ada, photo = person(), plain("black").ljust(20_000_000)
    assert 429 in (post(ada, photo).status_code for _ in range(20))


@pytest.mark.skipif(sys.platform != "linux", reason="It reads what Linux counts of a process.")
def test_a_worker_counts_in_bounded_memory_and_writes_nothing(person, tmp_path):
    photo = saved(hand().resize((4032, 3024)), "WEBP", method=0).ljust(3_000_000)
    with Server(tmp_path) as server:
        ada, parent = person(at=server), psutil.Process(server.process.pid)
        assert tiles_in(post(ada, saved(hand())))
        (worker,) = (child for child in parent.children() if "onnxruntime" in str(child.memory_maps()))
        assert "onnxruntime" not in str(parent.memory_maps())

        log, written = server.log, [process.io_counters().write_bytes for process in (parent, worker)]
        assert tiles_in(post(ada, photo))
        for process, before in zip((parent, worker), written, strict=True):
            assert process.io_counters().write_bytes - before < len(photo) / 10
        assert server.log == log
        status = Path(f"/proc/{worker.pid}/status").read_text()
        assert int(status.partition("VmHWM:")[2].split()[0]) * 1024 < 300_000_000

        worker.kill()
        assert post(ada, plain("black")).json()["advice"]
