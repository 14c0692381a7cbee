"""The Jinja templates, and what all of them may use."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import jinja2

from mexican_train.people.secrets import new_secret
from mexican_train.tables.commands.seating import USUAL_BOT
from mexican_train.web.setup import words as rule_words
from mexican_train.web.shell.assets import STATIC_URL, folders_of, modules_of
from mexican_train.web.shell.language import Language, language_names, languages
from mexican_train.web.shell.pips import pip_drawings
from mexican_train.web.shell.places import PLACES

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(sorted({page.parent for page in Path(__file__).parents[1].rglob("*.html")})),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals.update(
    static=STATIC_URL, modules_of=modules_of, pips=pip_drawings(), words=rule_words, usual_bot=USUAL_BOT
)
_TEMPLATES.globals.update(folders_of=folders_of, new_key=new_secret, places=PLACES, here=None, site="")


def unnamed_names() -> list[str]:
    """What somebody who gave no name is called, in each language."""
    return [language.gettext(rule_words.UNNAMED) for language in languages().values()]


def render(template: str, language: Language, values: dict[str, Any]) -> str:
    return _TEMPLATES.get_template(template).render(
        _=language.gettext,
        ngettext=language.ngettext,
        language=language,
        languages=language_names(),
        unnamed_names=unnamed_names(),
        dated=language.date,
        **values,
    )
