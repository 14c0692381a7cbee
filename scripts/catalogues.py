"""Bring each translation catalogue in line with the text in the source."""

from __future__ import annotations

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from mexican_train.web.language import LANGUAGES, LOCALE

_METHODS = [
    ("**.py", "python"),
    ("templates/**.html", "jinja2.ext:babel_extract"),
    ("static/**.js", "javascript"),
]
_OPTIONS = {"templates/**.html": {"silent": "false"}, "static/**.js": {"template_string": True}}
_KEYWORDS = {"_": None, "N_": None, "gettext": None, "ngettext": (1, 2), "t": None, "tn": (1, 2)}


def source_texts() -> Catalog:
    catalogue = Catalog()
    for path, _line, text, _comments, _context in extract_from_dir(
        LOCALE.parent, _METHODS, _OPTIONS, _KEYWORDS
    ):
        catalogue.add(text, locations=[(path, 0)])
    return catalogue


def read(code: str) -> Catalog:
    with (LOCALE / f"{code}.po").open("rb") as file:
        return read_po(file, locale=code)


def write(code: str, catalogue: Catalog) -> None:
    with (LOCALE / f"{code}.po").open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False, sort_by_file=True)


if __name__ == "__main__":
    for code in LANGUAGES.keys() - {"en"}:
        translated = read(code)
        translated.update(source_texts(), no_fuzzy_matching=True, update_creation_date=False)
        write(code, translated)
