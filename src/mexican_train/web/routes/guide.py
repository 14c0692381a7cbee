"""The strategy guide. Its figures are in strategy.json, which `make strategy` measures afresh."""

from __future__ import annotations

import json
from pathlib import Path

from fastapi import APIRouter, Response

from mexican_train import Rules
from mexican_train.coach.tips import TIPS
from mexican_train.engine.rules import DEFAULT_PRESET
from mexican_train.web.http.context import Context

router = APIRouter()

FIGURES = Path(__file__).parents[1] / "strategy.json"


@router.get("/strategy")
async def strategy(context: Context, preset: str = DEFAULT_PRESET) -> Response:
    figures = json.loads(FIGURES.read_bytes())
    return context.page("strategy.html", preset=Rules(preset).preset, figures=figures, tips=TIPS)
