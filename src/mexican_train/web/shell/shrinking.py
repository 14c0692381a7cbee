"""Scripts and style sheets without their comments and indentation. Every line keeps its number, for error reports.

rjsmin is not used, as it changes the text of nested template strings. A test parses every file before and after.
"""

from __future__ import annotations

import re

_STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
_SCRIPT_TOKEN = re.compile(rf"(?P<gap>(?:[ \t\r\n]|//[^\n]*|/\*.*?\*/)+)|{_STRING}|[\w$]+|\+\+|--|.", re.DOTALL)
#: From a template's opening quote or the end of a `${…}`, to the next `${` or the closing quote.
_TEMPLATE_TEXT = re.compile(r".(?:[^`\\]|\\.)*?(?:`|\$\{)", re.DOTALL)
_REGEX = re.compile(r"/(?:[^/\\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+/")
#: A slash after one of these tokens starts a regular expression, and after any other it divides.
_BEFORE_REGEX = re.compile(
    r"|[-+*%&|^!~?:;,=<>(\[{]|.*\$\{|return|typeof|case|of|in|else|void|throw|await|yield", re.DOTALL
)
#: A space beside one of these never matters.
_PUNCTUATION = frozenset("{}()[],;:=?&|")

_SHEET_TOKEN = re.compile(
    rf"""{_STRING}|url\([^"')]*\)|\\.|(?P<gap>(?:\A|[ \t\r\n])(?:[ \t\r\n]|/\*.*?\*/)*)|/\*.*?\*/""", re.DOTALL
)


def shrink_script(source: str) -> str:
    kept: list[str] = []
    #: For each brace that is open, whether it is the `${` of a template.
    braces: list[bool] = []
    last, at = "", 0
    while found := _SCRIPT_TOKEN.match(source, at):
        token = found[0]
        if found["gap"]:
            at = found.end()
            needless = _PUNCTUATION & {last[-1:], source[at : at + 1]}
            kept.append(_line_breaks(token) or ("" if needless else " "))
            continue
        if token == "{":
            braces.append(False)
        elif token == "`" or (token == "}" and braces and braces.pop()):
            token = (_TEMPLATE_TEXT.match(source, at) or found)[0]
            if token.endswith("${"):
                braces.append(True)
        elif token == "/" and _BEFORE_REGEX.fullmatch(last):
            token = (_REGEX.match(source, at) or found)[0]
        kept.append(token)
        last, at = token, at + len(token)
    return "".join(kept)


def shrink_sheet(source: str) -> str:
    """A space can be a combinator or part of a sum, so one is always left."""
    return _SHEET_TOKEN.sub(lambda found: (_line_breaks(found[0]) or " ") if found["gap"] else found[0], source)


def _line_breaks(gap: str) -> str:
    return "\n" * gap.count("\n")
