"""Characters as a reader counts them: a flag, or a letter with its accents, is one."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable
from itertools import accumulate

Split = Callable[[str], list[str]]

MOST_CODE_POINTS = 2000
"""The most that are sure to fit in one client message."""
_CODE_POINTS_EACH = 16
"""Allowed for each character of a limit. The longest emoji has 10, but accents can pile up."""


def graphemes(text: str) -> list[str]:
    if text.isascii():
        return list(text)
    import regex

    found: list[str] = regex.findall(r"\X", text)
    return found


def edges(text: str, split: Split) -> list[int]:
    """The indices at which a caret can stand."""
    return [0, *accumulate(map(len, split(text)))]


def shorten(text: str, limit: int, split: Split = graphemes) -> str:
    """As many whole characters as a field with this limit takes. `ui/typing.js` does the same."""
    room = min(MOST_CODE_POINTS, limit * _CODE_POINTS_EACH)
    stops = edges(text[: room + 1], split)[: limit + 1]
    return text[: max(stop for stop in stops if stop <= room)]


def reads_leftward(text: str) -> bool:
    """Whether its first letter is of a script that runs from right to left."""
    kinds = map(unicodedata.bidirectional, text)
    return next((kind for kind in kinds if kind in ("L", "R", "AL")), "L") != "L"
