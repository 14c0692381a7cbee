"""A device that speaks the documented protocol, with no browser."""

import itertools
import json
import time
from contextlib import ExitStack

import httpx
from websockets.sync.client import connect

WAIT_SECONDS = 30
#: They are sent at one width, so the size of a stored row does not depend on which tests came before.
_ids = itertools.count()


class Person:
    def __init__(self, server, secret=None, **headers):
        self.server, self.headers = server, headers
        line = httpx.HTTPTransport(local_address=server.next_address(), verify=False)
        self.http = httpx.Client(
            base_url=server.url, headers=headers, trust_env=False, timeout=WAIT_SECONDS, transport=line
        )
        if secret:
            self.http.headers["cookie"] = f"mt_device={secret}"
        self.secret, self.view, self.table = secret, None, None
        #: Every message that this device was ever sent.
        self.heard = []
        self._open = ExitStack()

    def host(self, name, **fields):
        """Open a lobby, and connect to it."""
        response = self.http.post("/new", data={"name": name, "friends": "true", **fields})
        assert response.status_code == 303, response.text
        return self.connect(response.headers["location"].split("/")[-1])

    def connect(self, table, query="", kind="t", **options):
        self.leave()
        self.table, self.view = table, None
        self.http.get(f"/{kind}/{table}").raise_for_status()
        self.secret = self.secret or self.http.cookies["mt_device"]
        address = f"{self.server.url.replace('http', 'ws')}/{kind}/{table}/socket{query}"
        headers = {"Cookie": f"mt_device={self.secret}", **self.headers}
        self.socket = self._open.enter_context(
            connect(address, additional_headers=headers, proxy=None, **{"max_queue": None} | options)
        )
        self.until(lambda view: True)
        return self

    def leave(self):
        self._open.close()

    def receive(self, timeout=WAIT_SECONDS):
        self.heard.append(self.socket.recv(timeout))
        message = json.loads(self.heard[-1])
        if message["type"] in ("view", "pad"):
            self.view = message
        return message

    def until(self, holds):
        deadline = time.monotonic() + WAIT_SECONDS
        while not (self.view and holds(self.view)):
            self.receive(deadline - time.monotonic())
        return self.view

    def command(self, kind, **fields):
        return {"type": kind, "id": f"{next(_ids):08}", "position": self.view.get("position"), **fields}

    def reply(self):
        while (message := self.receive())["type"] in ("view", "pad", "chat", "replay"):
            pass
        return message

    def send(self, command):
        """Send, and return "ack" or the refusal's code."""
        self.socket.send(command if isinstance(command, str | bytes) else json.dumps(command))
        self.last = self.reply()
        return self.last.get("code", self.last["type"])

    def sync(self):
        """The newest view: any that is due is sent before the reply to a ping."""
        self.insist({"type": "ping"})
        return self.view

    def insist(self, command):
        """Send, and wait out the rate limit, which a test meets as no person would."""
        while (outcome := self.send(command)) == "too-fast":
            time.sleep(0.05)
        return outcome

    def attempt(self, kind, **fields):
        self.sync()
        return self.send(self.command(kind, **fields))

    def do(self, kind, **fields):
        self.sync()
        assert self.insist(self.command(kind, **fields)) == "ack", self.last
        return self.view

    def key(self, name):
        return next(seat["key"] for seat in self.sync()["seats"] if seat["name"] == name)

    @property
    def names(self):
        return [seat["name"] for seat in self.sync()["seats"]]

    @property
    def hand(self):
        return self.sync()["round"]["hand"]

    @property
    def chat(self):
        self.sync()
        return [line for text in self.heard for line in json.loads(text).get("lines", [])]


def play_out(people, phase="between-rounds"):
    """Each person makes their first legal move, until the table reaches a phase."""
    deadline = time.monotonic() + 4 * WAIT_SECONDS
    while people[0].sync()["phase"] != phase:
        assert time.monotonic() < deadline
        for person in people:
            view = person.sync()
            if view["round"]["legal"]:
                person.insist(person.command("move", move=view["round"]["legal"][0]))
            elif view["self_paced"]:
                person.insist(person.command("step", to="next"))
            elif view["phase"] == "between-rounds" != phase and view["you"] in view["awaited"]:
                person.insist(person.command("ready"))
            else:
                time.sleep(0.005)
