"""The ASGI application."""

from __future__ import annotations

import logging

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from mexican_train import Refusal
from mexican_train.phrases import BadInput
from mexican_train.store import StoreError
from mexican_train.tables.errors import Denied
from mexican_train.tables.hall import Hall
from mexican_train.tables.upkeep import Expiry, upkeep
from mexican_train.web.assets import STATIC_URL, Assets
from mexican_train.web.guard import Guard
from mexican_train.web.identity import DeviceCookie
from mexican_train.web.limits import BodyLimit, body_limit
from mexican_train.web.metrics import Metrics
from mexican_train.web.refusals import http_status, in_words
from mexican_train.web.routes import books, coach, guide, home, pads, review, seats, setup, socket, table
from mexican_train.web.settings import Settings
from mexican_train.web.visit import Site, Visit

logger = logging.getLogger(__name__)


def create_app(settings: Settings, hall: Hall) -> FastAPI:
    app = FastAPI(
        lifespan=lambda _: upkeep(hall, Expiry(settings.lobby_days, settings.game_days)),
        openapi_url=None,
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
    )
    app.state.site = Site(settings, hall, Metrics(hall))
    for routes in (home, setup, table, seats, socket, coach, review, pads, books, guide):
        app.include_router(routes.router)
    app.mount(STATIC_URL, Assets())
    for failure in (Denied, Refusal, BadInput, StoreError, HTTPException, RequestValidationError):
        app.add_exception_handler(failure, _refuse)
    app.add_middleware(BodyLimit)
    app.add_middleware(DeviceCookie, settings=settings)
    app.add_middleware(GZipMiddleware, minimum_size=300)
    app.add_middleware(Guard, settings=settings)
    return app


async def _refuse(request: Request, error: Exception) -> Response:
    status = None
    if isinstance(error, StoreError):
        logger.error("The database failed: %s", error)
        error = Denied("not-stored")
    elif isinstance(error, HTTPException):
        status = error.status_code
        code = {404: "no-such-page", 405: "no-such-page", 413: "too-big"}.get(status, "unreadable")
        error = Denied(code, kilobytes=body_limit(request.url.path) // 1024)
    elif not isinstance(error, Denied | Refusal | BadInput):
        error = Denied("unreadable")
    visit = Visit(request)
    text, status = in_words(error, visit.language), status or http_status(error)
    if "application/json" in request.headers.get("accept", ""):
        return JSONResponse({"code": error.code, "text": text}, status)
    table_id = None if error.code == "no-such-table" else request.path_params.get("table_id")
    return visit.page("error.html", status, text=text, code=error.code, table_id=table_id)
