"""An arena's result as CSV or as a chart."""

from __future__ import annotations

import csv
import io
from typing import Any, Final

from mexican_train.sheets.files import as_text

CHART_FORMATS: Final = ("png", "svg", "pdf")
TITLES: Final = {"margin": "Margin", "points_per_round": "Points a round", "out": "Rounds gone out", "won": "Games won"}
SHARES: Final = ("out", "won")


def labels(result: dict[str, Any]) -> list[str]:
    """The bots' names, numbered where there are several of one."""
    bots = result["lineup"]
    return [f"{bot} {bots[: at + 1].count(bot)}" if bots.count(bot) > 1 else bot for at, bot in enumerate(bots)]


def arena_csv(result: dict[str, Any]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, [*result["bots"][0], "deals"], lineterminator="\n")
    writer.writeheader()
    writer.writerows(row | {"bot": as_text(row["bot"]), "deals": result["deals"]} for row in result["bots"])
    return text.getvalue()


def arena_chart(result: dict[str, Any], file_format: str) -> bytes:
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    rows, file = result["bots"], io.BytesIO()
    figure = Figure(figsize=(10, 1.6 + 0.45 * len(rows)), layout="constrained")
    figure.suptitle(f"{result['deals']:,} deals, each from every seat, with 95% intervals")
    for axes, name in zip(figure.subplots(1, 3, sharey=True), ("margin", *SHARES), strict=True):
        means, errors = ([row[key] for row in rows] for key in (name, f"{name}_error"))
        axes.barh(range(len(rows)), means, xerr=errors, color="#2c8066", capsize=3, height=0.6)
        axes.set_yticks(range(len(rows)), [label[-40:] for label in labels(result)], parse_math=False)
        axes.set(title=TITLES[name], ylim=(len(rows) - 0.5, -0.5))
        axes.axvline(0, color="black", linewidth=0.8)
        if name == "margin":
            axes.set_xlabel("Points a round")
        else:
            axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    figure.savefig(file, format=file_format, dpi=130)
    return file.getvalue()
