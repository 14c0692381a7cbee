"""My page, my luck, and what a player's devices keep in step."""

from __future__ import annotations

import asyncio
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel

from mexican_train.logs.text import clean_name
from mexican_train.players import figures
from mexican_train.players.profile import Preferences, Profile
from mexican_train.tables.entries import Colour
from mexican_train.web.http.context import Context
from mexican_train.web.pages.my_page import my_page_values
from mexican_train.web.replies import Me

router = APIRouter()


class ProfileChange(BaseModel):
    """What is left out stays as it is, and an empty text forgets."""

    name: str | None = None
    colour: Colour | Literal[""] | None = None
    settings: Preferences = Preferences()

    def made_to(self, profile: Profile) -> Profile:
        name = profile.name if self.name is None else self.name.strip() and clean_name(self.name)
        settings = profile.settings.model_copy(update=self.settings.model_dump(exclude_none=True))
        colour = profile.colour if self.colour is None else self.colour
        return profile.model_copy(update={"name": name, "colour": colour, "settings": settings})


@router.get("/me")
async def my_page(context: Context, who: str = "", page: Annotated[int, Query(ge=1)] = 1) -> Response:
    context.limits.asking.spend(context.sender)
    services, player = context.services, context.player
    history = await services.histories.of(player, context.profile.name, who)
    return context.page(
        "me.html",
        **await asyncio.to_thread(my_page_values, history, page),
        colour=context.profile.colour or "red",
        still_counting=await services.histories.has_uncounted_games(player),
        idle_coach=context.settings.idle_coach,
    )


@router.get("/me.json")
async def me(context: Context) -> Me:
    services, player = context.services, context.player
    unfinished = await services.game_lists.unfinished(player)
    latest = (game.summary for game in sorted(unfinished, key=lambda game: -game.updated))
    name = context.profile.name or next((each.names[each.seats_of(player.devices)[0]] for each in latest), "")
    history = await services.histories.of(player, name)
    tally = figures.tally(history.games)
    waiting = [game.id for game in unfinished if game.summary.waits_for(player.devices)]
    return Me(name=history.name, games=tally.games, wins=tally.wins, rounds=tally.rounds, waiting=waiting)


@router.post("/me/profile", status_code=204)
async def change_profile(context: Context, change: ProfileChange) -> None:
    context.limits.commands.spend(context.device)
    await context.services.players.change_profile(context.player, change.made_to)


@router.get("/fair")
async def fair_deals(context: Context, who: str = "") -> Response:
    context.limits.asking.spend(context.sender)
    histories = context.services.histories
    history = await histories.of(context.player, context.profile.name, who)
    luck = await histories.luck(history)
    return context.page("fair.html", history=history, luck=luck, rounds=figures.tally(history.games).rounds)
