"""A device's own network path to a loopback server, which a test can slow down or cut."""

import contextlib
import queue
import socket
import threading
import time


class Relay:
    def __init__(self, port):
        self._server_port = port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        #: Seconds added to each round trip.
        self.latency = 0.0
        self._silent = self._refusing = False
        self._answering = threading.Event()
        self._answering.set()
        self._lines = []
        threading.Thread(target=self._accept, daemon=True).start()

    def go_silent(self):
        """Drop everything from now on, and tell neither side."""
        self._silent = True

    def refuse(self):
        """Close every connection, new ones too, as when a phone has no network."""
        self.come_back(refusing=True)

    def come_back(self, *, refusing=False):
        """The old connections are dead, but new ones work."""
        self._refusing = refusing
        lines, self._lines = self._lines, []
        # First, since a browser tries a new connection the moment that an old one closes.
        self._silent = False
        for line in lines:
            with contextlib.suppress(OSError):
                line.shutdown(socket.SHUT_RDWR)
            line.close()

    @contextlib.contextmanager
    def holding_answers(self):
        """The server hears everything meanwhile, and the device hears nothing until afterwards."""
        self._answering.clear()
        try:
            yield
        finally:
            self._answering.set()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                near = self._listener.accept()[0]
                if self._refusing:
                    near.close()
                    continue
                far = socket.create_connection(("127.0.0.1", self._server_port))
                self._lines += [near, far]
                for source, target in ((near, far), (far, near)):
                    under_way = queue.SimpleQueue()
                    threading.Thread(target=self._take, args=(source, under_way), daemon=True).start()
                    threading.Thread(target=self._give, args=(under_way, target, target is near), daemon=True).start()

    def _take(self, source, under_way):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                if not self._silent:
                    under_way.put((time.monotonic() + self.latency / 2, data))
        under_way.put(None)

    def _give(self, under_way, target, to_device):
        with contextlib.suppress(OSError):
            for due, data in iter(under_way.get, None):
                time.sleep(max(due - time.monotonic(), 0))
                if to_device:
                    self._answering.wait()
                target.sendall(data)
            if not self._silent:
                target.shutdown(socket.SHUT_WR)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._listener.close()
        self.come_back()
