"""One request or socket, with all that a route needs to answer it."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Annotated, Any

import jinja2
from babel.dates import format_date
from fastapi import Depends
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse

from mexican_train.tables.errors import Denied
from mexican_train.tables.hall import Hall
from mexican_train.tables.seating import USUAL_BOT
from mexican_train.web import language, rule_words
from mexican_train.web.addresses import Origin, origin_for_links
from mexican_train.web.assets import STATIC_URL, modules_of
from mexican_train.web.limits import Limits, sender_of
from mexican_train.web.metrics import Metrics
from mexican_train.web.pips import pip_drawings
from mexican_train.web.settings import Settings

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals.update(
    static=STATIC_URL,
    modules_of=modules_of,
    pips=pip_drawings(),
    languages=language.LANGUAGES,
    words=rule_words,
    usual_bot=USUAL_BOT,
)


@dataclass(frozen=True, slots=True)
class Site:
    settings: Settings
    hall: Hall
    metrics: Metrics
    limits: Limits = field(default_factory=Limits)


class Visit:
    def __init__(self, connection: HTTPConnection) -> None:
        site: Site = connection.app.state.site
        self.connection = connection
        self.settings, self.hall, self.limits = site.settings, site.hall, site.limits
        self.metrics = site.metrics
        self.language = language.choose_language(
            connection.cookies.get(language.COOKIE), connection.headers.get("accept-language", "")
        )
        self.known_device: str | None = connection.scope.get("device")
        self.sender = sender_of(connection.client.host if connection.client else "")

    @property
    def device(self) -> str:
        if self.known_device is None:
            raise Denied("no-cookie")
        return self.known_device

    @property
    def origin(self) -> Origin:
        """The address for links that are given to others."""
        url = self.connection.url
        return origin_for_links(self.settings, f"{url.scheme}://{url.netloc}")

    async def book_id(self, link: str) -> str | None:
        return (await self.hall.book_at(link)).id if link else None

    def page(self, template: str, status: int = 200, /, **context: Any) -> HTMLResponse:
        html = _TEMPLATES.get_template(template).render(
            _=self.language.gettext,
            ngettext=self.language.ngettext,
            language=self.language,
            dated=self._dated,
            **context,
        )
        return HTMLResponse(html, status)

    def _dated(self, day: date) -> str:
        return format_date(day, locale={"en": "en_GB"}.get(self.language.code, self.language.code))


async def _visit(connection: HTTPConnection) -> Visit:
    return Visit(connection)


Visiting = Annotated[Visit, Depends(_visit)]


def see(path: str) -> RedirectResponse:
    return RedirectResponse(path, 303)
