"""Score sheets for tests, and reading them."""

import io

import openpyxl

from mexican_train.refusals import BadInput
from mexican_train.sheets.questions import Choices
from mexican_train.sheets.reading import read_file


def reading(data, **choices):
    found = read_file(data.encode() if isinstance(data, str) else data, Choices(**choices))
    if found.refusal:
        raise BadInput(found.refusal)
    return found


def games_in(data, **choices):
    found = reading(data, **choices)
    assert [str(question.text) for question in found.open_questions] == []
    return found.games


def sheet_in(data, **choices):
    """The one game of a file that leaves no doubt."""
    (game,) = games_in(data, **choices)
    return game.sheet


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for index, rows in enumerate(sheets):
        page = book.create_sheet(f"Game {index + 1}")
        for row in rows:
            page.append(row)
    book.save(file)
    return file.getvalue()
