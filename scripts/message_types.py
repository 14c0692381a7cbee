"""Write the client's types for the sockets' messages and the routes' replies, from the server's models."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from mexican_train.web.replies import RouteReply
from mexican_train.web.shell.assets import STATIC
from mexican_train.web.sockets.messages import ClientMessage, PadClientMessage, PadServerMessage, ServerMessage

TARGET: Path = STATIC / "js" / "messages.d.ts"
_SCALARS = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean", "null": "null"}


def declarations() -> str:
    lines = ["// Generated from the server's models by `make generated`."]
    unions = {
        "ServerMessage": ServerMessage,
        "ClientMessage": ClientMessage,
        "PadServerMessage": PadServerMessage,
        "PadClientMessage": PadClientMessage,
        "RouteReply": RouteReply,
    }
    for union, models in unions.items():
        schema = TypeAdapter(models).json_schema()
        for name, model in schema["$defs"].items():
            if f"export interface {name} {{" in lines:
                continue
            lines.append(f"export interface {name} {{")
            for key, member in model["properties"].items():
                # The server sends every field that has a default, but a client may leave it out.
                optional = key not in model.get("required", ()) and ("Client" in union or "default" not in member)
                lines.append(f"  {key}{'?' if optional else ''}: {_type(member)};")
            lines.append("}")
        lines.append(f"export type {union} = {_type(schema)};")
    return "\n".join(lines) + "\n"


def _type(schema: dict[str, Any]) -> str:
    if "$ref" in schema:
        return str(schema["$ref"]).rsplit("/", 1)[1]
    if "anyOf" in schema:
        return " | ".join(map(_type, schema["anyOf"]))
    if "const" in schema or "enum" in schema:
        return " | ".join(map(json.dumps, schema.get("enum") or [schema["const"]]))
    if schema["type"] == "array":
        return f"Array<{_type(schema['items'])}>"
    if schema["type"] == "object":
        return f"Record<string, {_type(schema['additionalProperties'])}>"
    return _SCALARS[schema["type"]]


if __name__ == "__main__":
    TARGET.write_text(declarations(), encoding="utf-8")
