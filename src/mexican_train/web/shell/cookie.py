"""A session is a long-lived secret in a cookie. Everything past this module sees only its digest."""

from __future__ import annotations

import re

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mexican_train.people.secrets import digest, new_secret
from mexican_train.web.serving.settings import Settings

COOKIE = "mt_device"
#: The longest that browsers allow. Every page renews it.
COOKIE_SECONDS = 400 * 24 * 3600

_SECRET = re.compile(r"[A-Za-z0-9_-]{32}")


class SessionCookie:
    """The server sets it, and HttpOnly, because Safari purges what scripts store after a week."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._public_url = settings.public_url

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        connection = HTTPConnection(scope)
        secret = connection.cookies.get(COOKIE, "")
        known = _SECRET.fullmatch(secret) is not None
        secret = secret if known else new_secret()
        # A socket cannot hand out the cookie, and a seat whose secret nobody keeps would be lost.
        scope["session_id"] = digest(secret) if known or scope["type"] == "http" else None
        scope["sent_cookie"] = known

        def replace_secret() -> None:
            nonlocal secret
            secret = new_secret()

        scope["replace_cookie"] = replace_secret
        secure = scope["scheme"] == "https" or self._public_url == f"https://{connection.headers.get('host')}"

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if "location" in headers or headers.get("content-type", "").startswith("text/html"):
                    cookie = f"{COOKIE}={secret}; Max-Age={COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
                    headers.append("Set-Cookie", f"{cookie}; Secure" if secure else cookie)
            await send(message)

        return await self._app(scope, receive, send_with_cookie if scope["type"] == "http" else send)
