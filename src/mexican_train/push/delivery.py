"""One encrypted, signed request to a push service (RFC 8030, 8291 and 8292)."""

from __future__ import annotations

import base64
import time
from email.utils import parsedate_to_datetime
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urlsplit

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from mexican_train.push.subscriptions import Subscription

if TYPE_CHECKING:
    import aiohttp

PATIENCE_SECONDS = 20
_SIGNATURE_SECONDS = 12 * 3600


class Push(NamedTuple):
    endpoint: str
    origin: str
    subscription: Subscription
    payload: bytes
    #: The service keeps only the newest push of a topic, and for `ttl` seconds.
    topic: str
    ttl: int


class Receipt(NamedTuple):
    #: None if the service could not be reached in time.
    status: int | None
    retry_after: float | None = None


def new_private_key() -> str:
    return f"{ec.generate_private_key(ec.SECP256R1()).private_numbers().private_value:x}"


def _key(private: str) -> ec.EllipticCurvePrivateKey:
    return ec.derive_private_key(int(private, 16), ec.SECP256R1())


def public_key(private: str) -> str:
    """As a browser wants it for `applicationServerKey`."""
    point = (
        _key(private)
        .public_key()
        .public_bytes(serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint)
    )
    return base64.urlsafe_b64encode(point).decode().rstrip("=")


class Sealed(NamedTuple):
    endpoint: str
    headers: dict[str, str]
    body: bytes


class Courier:
    """Pushes share one session, so that many to one host make one look-up of its name, which holds a thread."""

    def __init__(self) -> None:
        self._session: aiohttp.ClientSession | None = None

    async def deliver(self, push: Sealed) -> Receipt:
        import aiohttp

        self._session = self._session or aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, force_close=True),
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(PATIENCE_SECONDS),
        )
        # pywebpush's own request would follow a redirect, to any host.
        request = self._session.post(push.endpoint, data=push.body, headers=push.headers, allow_redirects=False)
        try:
            async with request as response:
                return Receipt(response.status, _seconds_until(response.headers.get("Retry-After", "")))
        except (aiohttp.ClientError, TimeoutError):
            return Receipt(None)

    async def close(self) -> None:
        if self._session:
            await self._session.close()


def sealed(push: Push, private: str) -> Sealed:
    # They take a third of a second to import, with aiohttp, and many servers never push.
    from py_vapid import Vapid
    from pywebpush import WebPusher

    # Whom a push service can turn to. Apple's accepts only a web or mail address.
    contact = f"https://{urlsplit(push.subscription.site).hostname}"
    claims = {"aud": push.origin, "sub": contact, "exp": int(time.time()) + _SIGNATURE_SECONDS}
    signed = Vapid(_key(private), conf={"no-strict": True}).sign(claims)
    body = WebPusher({"endpoint": push.endpoint, "keys": push.subscription.keys.model_dump()}).encode(push.payload)[
        "body"
    ]
    headers = {"Content-Encoding": "aes128gcm", "Content-Type": "application/octet-stream", "Urgency": "high"}
    return Sealed(push.endpoint, headers | signed | {"TTL": str(push.ttl), "Topic": push.topic}, body)


def _seconds_until(retry_after: str) -> float | None:
    try:
        return (
            float(retry_after)
            if retry_after.isdigit()
            else parsedate_to_datetime(retry_after).timestamp() - time.time()
        )
    except ValueError:
        return None
