"""One request or socket, with all that a route needs to answer it."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Annotated, Any

from fastapi import Depends
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse

from mexican_train.players.identity import Player
from mexican_train.players.joining import label_of
from mexican_train.players.profile import Profile
from mexican_train.refusals import Refusal
from mexican_train.service import Services
from mexican_train.web.http.limits import Limits, sender_of
from mexican_train.web.pages.templates import render
from mexican_train.web.serving.addresses import Origin, origin_for_links
from mexican_train.web.serving.metrics import Metrics
from mexican_train.web.serving.settings import Settings
from mexican_train.web.words import language
from mexican_train.web.words.refusals import http_status, in_words

#: The parameters of a path that lead to a table, a pad or a book.
_NAMES_OF_A_LOG = ("table_id", "pad_id", "game_id", "book_id", "link", "subject")


@dataclass(frozen=True, slots=True)
class Site:
    settings: Settings
    services: Services
    metrics: Metrics
    limits: Limits = field(default_factory=Limits)


class RequestContext:
    def __init__(self, connection: HTTPConnection) -> None:
        site: Site = connection.app.state.site
        self.connection = connection
        self.settings, self.services, self.limits = site.settings, site.services, site.limits
        self.metrics = site.metrics
        self.language = language.choose_language(
            connection.cookies.get(language.COOKIE), connection.headers.get("accept-language", "")
        )
        #: The digest of this browser's own cookie.
        self.browser: str | None = connection.scope.get("device")
        #: The device that the request acts as: that one of its player's which the log in its address knows.
        self.known_device: str | None = self.browser
        self._player: Player | None = None
        self.profile = Profile()
        #: What a page tells its script of the player.
        self._for_script: dict[str, Any] | None = None
        self.sender = sender_of(connection.client.host if connection.client else "")

    async def identify(self) -> None:
        """Also the one gate of the daily deal, so that no route to a table can forget it."""
        players, named = self.services.players, self.connection.path_params
        if self.browser:
            log = next((named[name] for name in _NAMES_OF_A_LOG if name in named), None)
            self._player = await players.at(self.browser)
            self.known_device = await players.acting_device(self._player, self.browser, log)
            if self.connection.scope["type"] == "http":
                self.profile = await players.profile(self._player)
                self._for_script = self.profile.model_dump(exclude={"quiet"}, exclude_defaults=True)
        if table_id := named.get("table_id") or named.get("subject"):
            await self.services.daily.require_open(table_id, self._player)

    def start_afresh(self) -> None:
        """The page that answers gives the browser a new cookie, and has it forget what it has stored."""
        self.connection.scope["replace_cookie"]()
        self._for_script = {"forget": True}

    @property
    def own_browser(self) -> str:
        if self.browser is None:
            raise Refusal("no-cookie")
        return self.browser

    @property
    def wants_json(self) -> bool:
        return "application/json" in self.connection.headers.get("accept", "")

    @property
    def label(self) -> str:
        return label_of(self.connection.headers.get("user-agent", ""))

    @property
    def player(self) -> Player:
        if self._player is None:
            raise Refusal("no-cookie")
        return self._player

    @property
    def device(self) -> str:
        if self.known_device is None:
            raise Refusal("no-cookie")
        return self.known_device

    def device_among(self, known: Collection[str]) -> str:
        """The device that the request would act as in a log that knows these."""
        return self.player.known_as(known, self.own_browser)

    @property
    def origin(self) -> Origin:
        """The address for links that are given to others."""
        url = self.connection.url
        return origin_for_links(self.settings, f"{url.scheme}://{url.netloc}")

    def page(self, template: str, status: int = 200, /, **values: Any) -> HTMLResponse:
        return HTMLResponse(render(template, self.language, values | {"profile": self._for_script}), status)

    def impersonal_page(self, template: str, /, **values: Any) -> HTMLResponse:
        """For one that is kept and shown later, when the player's settings may have changed."""
        return HTMLResponse(render(template, self.language, values | {"profile": None}))

    def form_page(self, template: str, refusal: Refusal | None = None, /, **values: Any) -> HTMLResponse:
        """A page with a form, and as its `error` the reason why that form was refused."""
        if refusal is None:
            return self.page(template, error=None, **values)
        return self.page(template, http_status(refusal), error=in_words(refusal, self.language), **values)


async def _context(connection: HTTPConnection) -> RequestContext:
    context = RequestContext(connection)
    await context.identify()
    return context


Context = Annotated[RequestContext, Depends(_context)]


def see(path: str) -> RedirectResponse:
    return RedirectResponse(path, 303)
