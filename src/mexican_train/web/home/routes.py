"""The home page, and the small routes that belong to no table."""

from __future__ import annotations

import time
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from mexican_train.logs.ids import digits_of
from mexican_train.people.house_rules import latest
from mexican_train.people.sessions import CODE_DIGITS
from mexican_train.refusals import Refusal
from mexican_train.web.home.games import home_games
from mexican_train.web.home.learning import has_finished_a_round, learn_values
from mexican_train.web.practice import own_mistakes
from mexican_train.web.setup.play_now import play_now_values
from mexican_train.web.setup.rule_pages import rules_values
from mexican_train.web.shell import language
from mexican_train.web.shell.assets import STATIC_URL
from mexican_train.web.shell.context import Context, RequestContext, Text, see
from mexican_train.web.shell.cookie import COOKIE_SECONDS
from mexican_train.web.shell.manifest import web_manifest

router = APIRouter()

_SET_BY_A_PROXY = ("x-forwarded-for", "x-forwarded-proto", "x-forwarded-host", "forwarded", "x-real-ip", "via")


@router.api_route("/healthz", methods=["GET", "HEAD"])
async def health() -> Response:
    return PlainTextResponse("ok")


@router.api_route("/readyz", methods=["GET", "HEAD"])
async def readiness(request: Request) -> Response:
    # Not through a `Context`, which would ask the database who this is.
    if await request.app.state.site.features.registry.store.answers():
        return PlainTextResponse("ok")
    return PlainTextResponse("the database is away", 503)


@router.get("/metrics")
async def metrics(context: Context) -> Response:
    headers, public = context.connection.headers, context.settings.public_url
    is_proxied = any(name in headers for name in _SET_BY_A_PROXY) or public == f"https://{headers.get('host')}"
    if is_proxied or not context.settings.metrics:
        raise Refusal("no-such-page")
    return Response(generate_latest(context.metrics.registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)


@router.get("/manifest.webmanifest")
async def manifest() -> Response:
    return JSONResponse(web_manifest(STATIC_URL, "/"), media_type="application/manifest+json")


@router.api_route("/", methods=["GET", "HEAD"])
async def home(context: Context, removed: str = "") -> Response:
    return await _home_page(context, just_removed=removed)


@router.get("/people")
async def where_are_they(context: Context) -> Response:
    return context.page("people.html")


@router.get("/learn")
async def learn_page(context: Context) -> Response:
    features, person = context.features, context.person
    progress, past = await features.puzzle_tries.of(person), await features.histories.of(person)
    mistakes = own_mistakes.count_unsolved(await features.histories.mistakes_in(past), progress)
    has_played = bool(past.games) or has_finished_a_round(await features.game_lists.of(person))
    return context.page("learn.html", **learn_values(has_played, progress, mistakes))


@router.get("/score")
async def score_page(context: Context) -> Response:
    features, person = context.features, context.person
    games = home_games(await features.game_lists.of(person), person, "", time.time())
    pads = [game for game in games.unfinished if game.is_pad]
    return context.page("score.html", pads=pads, books=await features.books.of(person))


@router.post("/games/{game_id}/remove")
async def remove_game(context: Context, game_id: str) -> Response:
    context.limits.asking.spend(context.sender)
    await context.features.game_lists.remove(context.person, game_id)
    return see(f"/?removed={quote(game_id)}#game-{quote(game_id)}")


@router.post("/games/{game_id}/put-back")
async def put_game_back(context: Context, game_id: str) -> Response:
    context.limits.asking.spend(context.sender)
    await context.features.game_lists.put_back(context.person, game_id)
    return see(f"/#game-{quote(game_id)}")


@router.post("/join")
async def join_by_code(context: Context, code: Text = "") -> Response:
    if len(digits := digits_of(code)) == CODE_DIGITS:
        return see(f"/me/join#{digits}")
    guesses = context.limits.wrong_codes
    try:
        guesses.spend(context.sender)
        found = await context.features.game_lists.with_code(code)
    except Refusal as refusal:
        return await _home_page(context, code, refusal)
    guesses.refund(context.sender)
    return see(f"/{'p' if found.kind == 'pad' else 't'}/{found.id}")


@router.get("/rules")
async def rules(context: Context, preset: str = "", saved: str = "") -> Response:
    own = await context.features.saved_rules.of(context.person.id)
    return context.page("rules.html", **rules_values(own, preset, saved))


@router.post("/language")
async def set_language(code: Text) -> Response:
    if code not in language.languages():
        raise Refusal("unreadable")
    response = Response(status_code=204)
    response.set_cookie(language.COOKIE, code, COOKIE_SECONDS, httponly=True)
    return response


async def _home_page(
    context: RequestContext, code: str = "", refusal: Refusal | None = None, just_removed: str = ""
) -> Response:
    features, person = context.features, context.person
    saved = latest(await features.saved_rules.of(person.id))
    own = await features.game_lists.of(person)
    unseen = await features.game_lists.unseen_endings(person, own.finished)
    return context.form_page(
        "home.html",
        refusal,
        games=home_games(own, person, just_removed, time.time(), unseen),
        books=await features.books.of(person),
        daily=await features.daily.progress(person, context.today),
        code=code,
        **play_now_values(saved),
    )
