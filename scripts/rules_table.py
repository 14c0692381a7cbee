"""Write the table of house rules in docs/rules.md from their declarations and their words."""

from __future__ import annotations

import re
from pathlib import Path

from mexican_train.engine.rules import PRESETS
from mexican_train.web.setup.words import HOUSE_RULES

PAGE = Path(__file__).parents[1] / "docs" / "rules.md"
_TABLE = re.compile(r"^\| Option \| Decides .*?\n(?=\n|\Z)", re.MULTILINE | re.DOTALL)


def page() -> str:
    """The page as it should be."""
    rows = ["| Option | Decides | Value | Meaning | Default in |", "| --- | --- | --- | --- | --- |"]
    for option, words in HOUSE_RULES.items():
        heading = f"`{option}` | {words.question}"
        for value, answer in words.answers.items():
            presets = [f"`{name}`" for name, values in PRESETS.items() if values[option] == value]
            default_in = "all" if len(presets) == len(PRESETS) else ", ".join(presets)
            rows.append(f"| {heading} | `{str(value).lower()}` | {answer} | {default_in} |")
            heading = " | "
    before, after = _TABLE.split(PAGE.read_text(encoding="utf-8"))
    return before + "".join(f"{row}\n" for row in rows) + after


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
