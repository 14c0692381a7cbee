"""The home page, and the small routes that belong to no table."""

from __future__ import annotations

import time
from datetime import timedelta
from typing import Annotated

from babel.dates import format_timedelta
from fastapi import APIRouter, Form, Response
from fastapi.responses import JSONResponse, PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from mexican_train import Rules
from mexican_train.engine.rules import DEFAULT_PRESET
from mexican_train.tables.errors import Denied
from mexican_train.web import language
from mexican_train.web.assets import STATIC_URL
from mexican_train.web.identity import COOKIE_SECONDS
from mexican_train.web.refusals import http_status, in_words
from mexican_train.web.visit import Visit, Visiting, see

router = APIRouter()

_MOST_UNFINISHED = 100
_MOST_FINISHED = 10


@router.api_route("/healthz", methods=["GET", "HEAD"])
async def health() -> Response:
    return PlainTextResponse("ok")


@router.get("/metrics")
async def metrics(visit: Visiting) -> Response:
    if not visit.settings.metrics:
        raise Denied("no-such-page")
    return Response(generate_latest(visit.metrics.registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)


@router.get("/manifest.webmanifest")
async def manifest() -> Response:
    icons = [
        {
            "src": f"{STATIC_URL}/icon-{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    # Not "standalone": an iPhone gives such an app cookies of its own, and a cookie is what keeps a seat.
    app = {"name": "Mexican Train", "start_url": "/", "display": "minimal-ui", "icons": icons}
    colours = {"theme_color": "#2c6653", "background_color": "#f5ecdc"}
    return JSONResponse(app | colours, media_type="application/manifest+json")


@router.api_route("/", methods=["GET", "HEAD"])
async def home(visit: Visiting) -> Response:
    return await _home_page(visit)


@router.post("/join")
async def join_by_code(visit: Visiting, code: Annotated[str, Form()] = "") -> Response:
    guesses = visit.limits.wrong_codes
    try:
        guesses.spend(visit.sender)
        found = await visit.hall.with_code(code)
    except Denied as denied:
        return await _home_page(visit, code, denied)
    guesses.refund(visit.sender)
    return see(f"/{'p' if found.kind == 'pad' else 't'}/{found.id}")


@router.get("/rules")
async def rules(visit: Visiting, preset: str = DEFAULT_PRESET) -> Response:
    return visit.page("rules.html", rules=Rules(preset), table=None)


@router.post("/language")
async def set_language(code: Annotated[str, Form()]) -> Response:
    if code not in language.LANGUAGES:
        raise Denied("unreadable")
    response = Response(status_code=204)
    response.set_cookie(language.COOKIE, code, COOKIE_SECONDS, httponly=True)
    return response


async def _home_page(visit: Visit, code: str = "", denied: Denied | None = None) -> Response:
    def ago(moment: float) -> str:
        since = timedelta(seconds=min(moment - time.time(), -60))
        return format_timedelta(since, add_direction=True, locale=visit.language.code)

    return visit.page(
        "home.html",
        http_status(denied) if denied else 200,
        unfinished=await visit.hall.tables_of(visit.device, ("lobby", "playing", "between-rounds"), _MOST_UNFINISHED),
        finished=await visit.hall.tables_of(visit.device, ("over",), _MOST_FINISHED),
        books=await visit.hall.tables_of(visit.device, ("book",), _MOST_UNFINISHED),
        device=visit.device,
        ago=ago,
        code=code,
        error=in_words(denied, visit.language) if denied else None,
    )
