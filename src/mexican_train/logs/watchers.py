"""Those who follow one log, and how many may."""

from __future__ import annotations

from collections.abc import Callable, Container

from mexican_train.refusals import Refusal

Notify = Callable[[], None]

MAX_SPECTATORS = 50
MAX_SOCKETS_A_DEVICE = 10


class Watchers:
    """A watcher with no device is a screen that everyone can see."""

    def __init__(self) -> None:
        self._devices: dict[Notify, str | None] = {}

    def __bool__(self) -> bool:
        return bool(self._devices)

    def __contains__(self, device: str) -> bool:
        return device in self._devices.values()

    def count(self, device: str) -> int:
        return list(self._devices.values()).count(device)

    def add(self, notify: Notify, device: str | None, insiders: Container[str | None]) -> None:
        """`insiders` are let in however many are watching."""
        devices = list(self._devices.values())
        if device and devices.count(device) >= MAX_SOCKETS_A_DEVICE:
            raise Refusal("too-many-tabs", most=MAX_SOCKETS_A_DEVICE)
        if device not in insiders and sum(each not in insiders for each in devices) >= MAX_SPECTATORS:
            raise Refusal("too-many-spectators", most=MAX_SPECTATORS)
        self._devices[notify] = device

    def remove(self, notify: Notify) -> None:
        del self._devices[notify]

    def notify_all(self) -> None:
        for notify in self._devices:
            notify()
