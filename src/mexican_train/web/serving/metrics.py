"""Figures for Prometheus. None has a label that names a person, a table or an address."""

from __future__ import annotations

from prometheus_client import CollectorRegistry, Gauge, Histogram, ProcessCollector

from mexican_train.hosting.registry import Registry

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class Metrics:
    def __init__(self, logs: Registry) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.sockets = Gauge("mexican_train_sockets", "Open sockets", registry=registry)
        in_memory = Gauge("mexican_train_tables", "Tables, pads and books in memory", registry=registry)
        in_memory.set_function(lambda: len(logs.in_memory))
        self.commands = Histogram(
            "mexican_train_command_seconds",
            "From reading a socket's message to its answer, by the answer's type or refusal code",
            ["outcome"],
            buckets=_SECONDS,
            registry=registry,
        )
