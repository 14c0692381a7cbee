"""The ASGI application."""

from __future__ import annotations

import logging

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from mexican_train.refusals import Code, Refusal
from mexican_train.service import Services
from mexican_train.service.upkeep import Expiry, upkeep
from mexican_train.store import StoreError
from mexican_train.web.http.assets import STATIC_URL, Assets
from mexican_train.web.http.context import RequestContext, Site
from mexican_train.web.http.guard import Guard
from mexican_train.web.http.identity import DeviceCookie
from mexican_train.web.http.limits import BodyLimit, too_big
from mexican_train.web.routes import (
    book_keeping,
    books,
    coach,
    daily,
    evenings,
    family,
    guide,
    home,
    imports,
    pads,
    review,
    seats,
    setup,
    socket,
    table,
)
from mexican_train.web.routes.me import devices, notifications, page
from mexican_train.web.serving.metrics import Metrics
from mexican_train.web.serving.settings import Settings
from mexican_train.web.words.refusals import http_status, in_words

_CODES: dict[int, Code] = {404: "no-such-page", 405: "no-such-page"}

logger = logging.getLogger(__name__)


def create_app(settings: Settings, services: Services) -> FastAPI:
    app = FastAPI(
        lifespan=lambda _: upkeep(
            services, Expiry(settings.lobby_days, settings.game_days), idle_coach=settings.idle_coach
        ),
        openapi_url=None,
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
    )
    app.state.site = Site(settings, services, Metrics(services.registry))
    for routes in (
        home,
        setup,
        table,
        seats,
        socket,
        coach,
        review,
        pads,
        family,
        imports,
        book_keeping,
        evenings,
        books,
        guide,
        daily,
        page,
        devices,
        notifications,
    ):
        app.include_router(routes.router)
    app.mount(STATIC_URL, Assets())
    for failure in (Refusal, StoreError, HTTPException, RequestValidationError):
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
        error = Refusal("not-stored")
    elif isinstance(error, HTTPException):
        status = error.status_code
        error = too_big(request.url.path) if status == 413 else Refusal(_CODES.get(status, "unreadable"))
    elif not isinstance(error, Refusal):
        error = Refusal("unreadable")
    context = RequestContext(request)
    text, status = in_words(error, context.language), status or http_status(error)
    if "application/json" in request.headers.get("accept", ""):
        return JSONResponse({"code": error.code, "text": text}, status)
    if error.code == "shut-out":
        context.start_afresh()
    table_id = None if error.code in ("no-such-table", "daily-closed") else request.path_params.get("table_id")
    return context.page("error.html", status, text=text, code=error.code, table_id=table_id)
