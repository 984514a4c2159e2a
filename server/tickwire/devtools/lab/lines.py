"""Finds the line of a value in JSON text, which parsers tell only for errors of syntax."""

import json
import re
from collections.abc import Iterable

_FILLER = re.compile(r"[\s,:]*")
_read_value = json.JSONDecoder().raw_decode


def line_of(text: str, path: Iterable[str | int]) -> int:
    """The line where the value at these keys and indices starts, or its nearest parent's."""
    at = _skip(text, 0)
    for step in path:
        if (child := _children(text, at).get(step)) is None:
            break
        at = child
    return text.count("\n", 0, at) + 1


def _children(text: str, start: int) -> dict[str | int, int]:
    """Where each member of the object or array at `start` begins."""
    found: dict[str | int, int] = {}
    at = _skip(text, start + 1)
    while text[start] in "{[" and text[at] not in "}]":
        key: str | int = len(found)
        if text[start] == "{":
            key, at = _read_value(text, at)
        found[key] = at = _skip(text, at)
        at = _skip(text, _read_value(text, at)[1])
    return found


def _skip(text: str, at: int) -> int:
    filler = _FILLER.match(text, at)
    return filler.end() if filler else at
