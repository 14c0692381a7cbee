"""The public surface, one promise to a line. Running this adds the new ones to the fixture, and removes none."""

from __future__ import annotations

import importlib
import inspect
import pkgutil
import re
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import typer
from fastapi.routing import APIRoute
from pydantic import TypeAdapter

from mexican_train import View
from mexican_train.cli import app
from mexican_train.engine.rules import CHOICES, PRESETS
from mexican_train.web import routes
from mexican_train.web.shell.refusals import WORDS
from mexican_train.web.sockets import messages

_ROOT = Path(__file__).parents[1]
FIXTURE = _ROOT / "tests" / "fixtures" / "surface.txt"
_PUBLIC_MODULES = ("mexican_train", "mexican_train.bots", "mexican_train.planner", "mexican_train.env")


def promises() -> set[str]:
    return {
        *_python(),
        *(f"python mexican_train.View.{name}" for name in inspect.get_annotations(View)),
        *(f"option {name}={value}" for name, values in CHOICES.items() for value in values),
        *(f"preset {preset} {name}={value}" for preset, values in PRESETS.items() for name, value in values.items()),
        *_commands(),
        *_routes(),
        *_messages(),
        *(f"refusal {code}" for code in WORDS),
    }


def pinned() -> set[str]:
    return set(FIXTURE.read_text(encoding="utf-8").splitlines())


def _python() -> Iterator[str]:
    """A class's members are public where the reference names them."""
    reference = (_ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    for module in map(importlib.import_module, _PUBLIC_MODULES):
        for name in module.__all__:
            thing, path = getattr(module, name), f"python {module.__name__}.{name}"
            yield path
            if inspect.isfunction(thing) or re.search(rf"^\| `{name}\(", reference, re.MULTILINE):
                yield from _parameters(path, thing)
            row = "".join(re.findall(rf"^\| `{name}\b.*", reference, re.MULTILINE))
            for member in re.findall(r"`(?:\w+\.)?([a-z_]+)", row) if inspect.isclass(thing) else ():
                if hasattr(thing, member) or member in inspect.get_annotations(thing):
                    yield f"{path}.{member}"
                    if inspect.isroutine(method := getattr(thing, member, None)):
                        yield from _parameters(f"{path}.{member}", method)


def _parameters(path: str, function: Callable[..., Any]) -> Iterator[str]:
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    needed = (str(each.replace(annotation=each.empty)) for each in parameters if each.default is each.empty)
    yield f"{path} needs ({', '.join(needed)})"
    for place, each in enumerate(parameters):
        if each.default is not each.empty:
            yield f"{path} takes {each.name}={each.default!r}{'' if each.kind == each.KEYWORD_ONLY else f' at {place}'}"


def _commands() -> Iterator[str]:
    group: Any = typer.main.get_command(app)
    for name, command in group.commands.items():
        yield f"command {name} needs ({', '.join(each.opts[0] for each in command.params if each.required)})"
        for each in command.params:
            yield from (f"command {name} {flag}" for flag in (*each.opts, *each.secondary_opts))
            if each.envvar:
                yield f"command {name} ${each.envvar}"


def _routes() -> Iterator[str]:
    for module in pkgutil.walk_packages(routes.__path__, f"{routes.__name__}."):
        for route in () if module.ispkg else importlib.import_module(module.name).router.routes:
            for method in route.methods if isinstance(route, APIRoute) else ["SOCKET"]:
                yield (path := f"route {method} {route.path}")
                fields = (*route.dependant.query_params, *route.dependant.body_params)
                # A model's fields are what is sent, and not the name of the parameter that it fills.
                names = (getattr(field.field_info.annotation, "model_fields", [field.alias]) for field in fields)
                yield from (f"{path} {name}" for name in chain.from_iterable(names))


def _messages() -> Iterator[str]:
    for union in ("ClientMessage", "ServerMessage", "PadClientMessage", "PadServerMessage"):
        schema = TypeAdapter(getattr(messages, union)).json_schema()
        for each in schema["anyOf"]:
            message = schema["$defs"][each["$ref"].rsplit("/", 1)[1]]
            path = f"socket {union} {message['properties']['type']['const']}"
            yield from _shape(path, message, schema["$defs"])
            if "Client" in union:
                yield f"{path} needs ({', '.join(sorted(message['required']))})"


def _shape(path: str, schema: dict[str, Any], models: dict[str, Any]) -> Iterator[str]:
    if "$ref" in schema:
        yield from _shape(path, models[schema["$ref"].rsplit("/", 1)[1]], models)
    elif "anyOf" in schema:
        for each in schema["anyOf"]:
            yield from _shape(path, each, models)
    elif "properties" in schema:
        for key in schema["properties"].keys() - {"type"}:
            yield from _shape(f"{path}.{key}", schema["properties"][key], models)
    elif inner := schema.get("items") or schema.get("additionalProperties"):
        yield from _shape(f"{path}[]", inner, models)
    else:
        yield from (f"{path}: {value}" for value in schema.get("enum") or [schema.get("const", schema["type"])])


if __name__ == "__main__":
    FIXTURE.write_text("".join(f"{line}\n" for line in sorted(pinned() | promises())), encoding="utf-8")
