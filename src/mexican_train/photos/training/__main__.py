"""Train one network on one core: `python -m mexican_train.photos.training reader --steps N --folder DIR`.

It goes on from the folder's checkpoint, and writes `<name>.onnx` there as it goes. Run both at once on two cores,
and start the reader again when the finder has learnt something, since it then also learns from the finder's mistakes.
"""

from __future__ import annotations

import argparse
import copy
import time
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import cv2
import torch

from mexican_train.photos.frames import CROP_HEIGHT, CROP_WIDTH
from mexican_train.photos.training.examples import Example, batches, finder_examples, reader_examples
from mexican_train.photos.training.networks import Finder, Reader

_KINDS: dict[str, tuple[Callable[[], Any], Callable[[Random], Iterator[Example]], int]] = {
    "finder": (Finder, finder_examples, 16),
    "reader": (Reader, reader_examples, 64),
}
_RATE, _WARM_UP, _COOLING, _SAVED_EVERY = 3e-3, 100, 0.4, 250


def export(network: torch.nn.Module, path: Path) -> None:
    sizes = {0: "pictures"} if isinstance(network, Reader) else {1: "rows", 2: "columns"}
    example = torch.zeros(1, CROP_HEIGHT, CROP_WIDTH, 3, dtype=torch.uint8)
    with warnings.catch_warnings(action="ignore"):
        names = {"input_names": ["pixels"], "output_names": ["out"], "dynamic_axes": {"pixels": sizes}}
        torch.onnx.export(copy.deepcopy(network).eval(), (example,), path, opset_version=17, dynamo=False, **names)


def train(name: str, steps: int, folder: Path) -> None:
    """The rate is steady until the last part of `steps`, so a run can be made longer or shorter before then."""
    kind, examples, size = _KINDS[name]
    if name == "reader" and (folder / "finder.onnx").exists():
        examples = partial(reader_examples, finder=folder / "finder.onnx")
    torch.manual_seed(0)
    network = kind().to(memory_format=torch.channels_last)
    optimiser, done, seconds = torch.optim.AdamW(network.parameters(), _RATE, weight_decay=0.03, fused=True), 0, 0.0
    if (checkpoint := folder / f"{name}.pt").exists():
        saved = torch.load(checkpoint, weights_only=True)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        done, seconds = saved["steps"], saved["seconds"]
    # Half precision doubles the speed where the processor has it, and is very slow elsewhere.
    is_halved, began, sums = torch.cpu._is_avx512_bf16_supported(), time.process_time(), Counter[str]()
    for step, batch in zip(
        range(done + 1, steps + 1), batches(examples, Random(f"training {done}"), size), strict=False
    ):
        optimiser.param_groups[0]["lr"] = _RATE * min(step / _WARM_UP, 1, (1 - step / (steps + 1)) / _COOLING)
        with torch.autocast("cpu", enabled=is_halved):
            losses = network.loss(*map(torch.from_numpy, batch))
        optimiser.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5)
        optimiser.step()
        sums.update({part: loss.item() / _SAVED_EVERY for part, loss in losses.items()})
        if step % _SAVED_EVERY == 0 or step == steps:
            spent = seconds + time.process_time() - began
            state = {
                "network": network.state_dict(),
                "optimiser": optimiser.state_dict(),
                "steps": step,
                "seconds": spent,
            }
            torch.save(state, unfinished := checkpoint.with_suffix(".part"))
            unfinished.replace(checkpoint)
            export(network, folder / f"{name}.onnx")
            print(
                f"step {step}, {spent:.0f} CPU-seconds:",
                *(f"{part} {mean:.4f}" for part, mean in sums.items()),
                flush=True,
            )
            sums.clear()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=_KINDS)
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--folder", type=Path, required=True)
    options = parser.parse_args()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    options.folder.mkdir(parents=True, exist_ok=True)
    train(options.name, options.steps, options.folder)
