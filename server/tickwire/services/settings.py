"""A player's saved settings."""

import base64
import math
from collections.abc import Iterator, MutableMapping
from typing import Any, TypeVar, overload

import msgspec

Value = bool | int | float | str | bytes
V = TypeVar("V", bool, int, float, str, bytes)

_MAX_KEY_LENGTH = 200


class Settings(MutableMapping[str, Value]):
    """Values that a device keeps between visits, used as a dict.

    A value is a bool, int, float, str or bytes. Writing only notes the change, and the server
    stores it in the background.
    """

    def __init__(self, stored: dict[str, str], limit: int) -> None:
        self._stored = dict(stored)
        self._limit = limit
        self._bytes = sum(_cost(key, text) for key, text in stored.items())
        self._unsaved: dict[str, str | None] = {}

    def __repr__(self) -> str:
        return f"Settings({dict(self)!r})"

    @overload  # type: ignore[override]
    def get(self, key: str) -> Value | None: ...
    @overload
    def get(self, key: str, default: V) -> V: ...
    def get(self, key: str, default: Any = None) -> Any:
        """The value, or `default`. Raises TypeError if the two are of different types."""
        if key not in self._stored:
            return default
        value = self[key]
        if type(value) is int and type(default) is float:
            return float(value)
        if default is not None and type(value) is not type(default):
            raise TypeError(
                f"The setting {key!r} holds the {type(value).__name__} {value!r:.40}, but was "
                f"read as {type(default).__name__}. Use a default of its type, or another key."
            )
        return value

    def __getitem__(self, key: str) -> Value:
        value = msgspec.json.decode(self._stored[key], type=bool | int | float | str | list[str])
        decoded: Value = base64.b64decode(value[0]) if isinstance(value, list) else value
        return decoded

    def __setitem__(self, key: str, value: Value) -> None:
        if not isinstance(key, str) or not 0 < len(key) <= _MAX_KEY_LENGTH or "\0" in key:
            raise ValueError(
                f"A setting's key is text of 1 to {_MAX_KEY_LENGTH} characters, not {key!r:.60}."
            )
        text = _encode(key, value)
        size = self._bytes + _cost(key, text) - _cost(key, self._stored.get(key))
        if size > max(self._limit, self._bytes):
            raise ValueError(
                f"The setting {key!r} would bring this player's settings to {size:,} bytes, "
                f"and the limit is {self._limit:,}."
            )
        if self._stored.get(key) != text:
            self._stored[key] = self._unsaved[key] = text
            self._bytes = size

    def __delitem__(self, key: str) -> None:
        self._bytes -= _cost(key, self._stored.pop(key))
        self._unsaved[key] = None

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._stored))

    def __len__(self) -> int:
        return len(self._stored)


def _encode(key: str, value: Value) -> str:
    """A value as JSON. Bytes become base64 inside a list, which tells them from text."""
    if not isinstance(value, Value):
        raise TypeError(
            f"The setting {key!r} cannot hold a {type(value).__name__}. Use a bool, int, float, "
            "str or bytes; json.dumps() turns a list or dict into a str."
        )
    if isinstance(value, float):
        if not math.isfinite(value):
            raise ValueError(f"The setting {key!r} cannot hold {value}.")
        value = float(value)
    return msgspec.json.encode([value] if isinstance(value, bytes) else value).decode()


def _cost(key: str, text: str | None) -> int:
    return 0 if text is None else len(key.encode()) + len(text.encode())
