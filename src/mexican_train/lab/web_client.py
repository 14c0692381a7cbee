"""A bot in a seat at a web table, through the public protocol."""

from __future__ import annotations

import json
import re
import secrets
import time
from collections.abc import Callable
from http.cookiejar import CookieJar
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, build_opener

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from mexican_train.bots import Bot
from mexican_train.engine.errors import quote
from mexican_train.engine.views import View
from mexican_train.lab.program_bots import BotFailure

_LINK = re.compile(r"http(?P<table>s?://[^/?#\s]+/t/\w+)(?:/seat#(?P<secret>\S+)|/?(?:[?#].*)?)")
_SECONDS_TO_ANSWER, _SECONDS_BEFORE_RETRY, _MOST_RETRIES = 20, 2, 150
_ADVICE = {
    "name-taken": " Give another with --name.",
    "already-started": " After the lobby, a bot needs a seat's private link.",
}
_PASSING = ("not-stored", "too-fast")


class WebTableClient:
    def __init__(self, link: str, name: str, bot: Bot, say: Callable[[str], None]) -> None:
        found = _LINK.fullmatch(link.strip())
        if not found:
            raise BotFailure(f"{quote(link)} is not a table's link, such as https://example.org/t/abc123")
        self._address, self._secret = found["table"], found["secret"]
        self._name, self._bot, self._say, self._cookies = name, bot, say, CookieJar()
        self._session, self._has_sat = secrets.token_hex(4), False
        #: The ids of the commands that this connection has sent. They repeat after a lost one, and apply once.
        self._sent: set[str] = set()
        self._failures = 0

    def play(self) -> dict[str, Any]:
        """To the end of the game. Gives the last view."""
        self._request("")
        if self._secret:
            self._request("/seat", {"secret": self._secret})
        headers = {"Cookie": "; ".join(f"{cookie.name}={cookie.value}" for cookie in self._cookies)}
        while True:
            try:
                with connect(f"ws{self._address}/socket?lines=true", additional_headers=headers) as socket:
                    if last := self._follow(socket):
                        return last
            except (OSError, WebSocketException) as error:
                self._failures += 1
                if not self._has_sat or self._failures > _MOST_RETRIES:
                    raise BotFailure(f"the connection to the table failed: {error}") from None
            time.sleep(_SECONDS_BEFORE_RETRY)

    def _request(self, path: str, fields: dict[str, str] | None = None) -> bytes:
        """With `fields` it is a post."""
        opener = build_opener(HTTPCookieProcessor(self._cookies))
        body = None if fields is None else urlencode(fields).encode()
        try:
            with opener.open(f"http{self._address}{path}", body, _SECONDS_TO_ANSWER) as answer:
                return bytes(answer.read())
        except HTTPError as error:
            if self._secret and error.code == 403:
                raise BotFailure("this private link no longer works") from None
            cause = "there is no table at this link" if error.code == 404 else f"the server answered {error.code}"
            raise BotFailure(cause) from None
        except OSError as error:
            raise BotFailure(f"the table cannot be reached: {getattr(error, 'reason', error)}") from None

    def _follow(self, socket: ClientConnection) -> dict[str, Any] | None:
        """None if it must connect again."""
        self._sent.clear()
        for text in socket:
            message: dict[str, Any] = json.loads(text)
            self._failures = 0
            match message["type"]:
                case "view" if message["phase"] == "over" and message["you"] is not None:
                    return message
                case "view":
                    self._take_in(socket, message)
                case "line" if self._id("move", message) not in self._sent:
                    seen = View.parse(message["line"])
                    move = seen.legal[0] if len(seen.legal) == 1 else self._bot.choose(seen)
                    self._send(socket, "move", message, move=str(move))
                case "refused" if message["code"] in _PASSING:
                    return None
                case "refused" if message["id"] is None or not self._has_sat:
                    raise BotFailure(f"the table says: {message['text']}{_ADVICE.get(message['code'], '')}")
        return None

    def _take_in(self, socket: ClientConnection, view: dict[str, Any]) -> None:
        if view["you"] is None:
            if self._has_sat or self._secret:
                raise BotFailure("the bot has lost its seat")
            self._send(socket, "join", {"position": 0}, name=self._name)
            return
        seat = view["seats"][view["you"]]
        if not self._has_sat:
            self._has_sat = True
            self._announce(seat["name"], in_lobby=view["phase"] == "lobby")
        if seat["stand_in"]:
            self._send(socket, "stand-in", view, seat=seat["key"], on=False)
        elif view["phase"] == "between-rounds" and view["you"] in view["awaited"]:
            self._send(socket, "ready", view)

    def _announce(self, name: str, *, in_lobby: bool) -> None:
        self._say(f"{name} has a seat, and plays {'when the host starts the game' if in_lobby else 'now'}.")
        if not self._secret:
            link = json.loads(self._request("/link", {}))["url"]
            self._say(f"If this command ends early, run it again with the seat's private link: {link}")

    def _id(self, kind: str, at: dict[str, Any]) -> str:
        return f"{self._session}-{kind}-{at['position']}"

    def _send(self, socket: ClientConnection, kind: str, at: dict[str, Any], **fields: object) -> None:
        if (command_id := self._id(kind, at)) not in self._sent:
            self._sent.add(command_id)
            socket.send(json.dumps({"type": kind, "id": command_id, "position": at["position"], **fields}))
