"""The queue in front of a server's worker, and the runtime in it."""

import asyncio
import os
import subprocess
import sys

import pytest

from mexican_train.photos import counter, running
from mexican_train.refusals import Refusal
from tests.support.pictures import plain


async def arriving(*chunks, then_stalls=False):
    for chunk in chunks:
        yield chunk
    if then_stalls:
        await asyncio.Event().wait()


def outcomes(*rounds):
    """The files of each round are sent at once."""

    async def send():
        one, results = counter.Counter(), []
        try:
            for files in rounds:
                results += await asyncio.gather(*(one.count(file, 12, None) for file in files), return_exceptions=True)
        finally:
            one.close()
        return [result.code if isinstance(result, Refusal) else result[0].advice for result in results]

    return asyncio.run(send())


def test_the_queue_is_bounded_and_frees_its_places(monkeypatch):
    dark = plain("black")
    monkeypatch.setattr(counter, "MOST_WAITING", 2)
    monkeypatch.setattr(counter, "MOST_BYTES_HELD", 4 * len(dark))
    monkeypatch.setattr(counter, "SECONDS_TO_ARRIVE", 0.2)
    crowd, heavy = [arriving(dark) for _ in range(3)], [arriving(*[dark] * 5)]
    stalled = [arriving(dark, then_stalls=True), arriving(dark, then_stalls=True), arriving(dark)]
    assert outcomes(crowd, heavy, stalled, [arriving(*[dark] * 4)]) == [
        *("dark", "dark", "counter-busy"),
        "counter-busy",
        *("unreadable", "unreadable", "dark"),
        "dark",
    ]


def test_a_photo_that_takes_too_long_is_refused(monkeypatch):
    monkeypatch.setattr(counter, "SECONDS_TO_COUNT", 0)
    assert outcomes([arriving(plain("black"))]) == ["bad-input"]


def test_without_the_runtime_a_photo_is_refused_plainly(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(Refusal, match="ONNX Runtime is not installed"):
        running.count_photo(plain("tan"), 12, weights=tmp_path)


def test_telemetry_is_off_before_the_runtime_is_imported():
    script = """
import os, sys
class Watch:
    def find_spec(name, *_):
        if name == "onnxruntime":
            print(os.environ.get("ORT_DISABLE_TELEMETRY"), flush=True)
            os._exit(0)
sys.meta_path.insert(0, Watch)
from mexican_train.photos.running import count_photo
count_photo(sys.stdin.buffer.read(), 12)
"""
    env = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    done = subprocess.run([sys.executable, "-c", script], input=plain("tan"), capture_output=True, env=env)
    assert done.stdout.split() == [b"1"], done.stderr
