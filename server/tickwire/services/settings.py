"""Saved settings: a room's copy of a device's, or of the game's."""

import base64
import math
from collections.abc import Iterator, Mapping, MutableMapping
from typing import Any, TypeVar, overload

import msgspec

from tickwire.protocol.driver import Save
from tickwire.protocol.saves import Texts

Value = bool | int | float | str | bytes
V = TypeVar("V", bool, int, float, str, bytes)

_MAX_KEY_LENGTH = 200


class Settings(MutableMapping[str, Value]):
    """Values that are kept between visits, used as a dict.

    A value is a bool, int, float, str or bytes. Writing only notes the change. The server stores
    it in the background, and passes it on to the other rooms that hold the same settings.
    """

    def __init__(self, stored: dict[str, str], limit: int) -> None:
        self._stored = dict(stored)
        self._limit = limit
        self._bytes = sum(_cost(key, text) for key, text in stored.items())
        self._unsaved: Texts = {}
        self._written: set[None] = set()
        self._additions: dict[str, int | float] = {}
        """The unsaved keys that were only added to, with the amount."""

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
        text = self._checked(key, value)
        # Writing the value that a key has already is no change, unless it ends an addition.
        if self._stored.get(key) != text or key in self._additions:
            self._write(key, text)

    def __delitem__(self, key: str) -> None:
        if key not in self._stored:
            raise KeyError(key)
        self._write(key, None)

    def add(self, key: str, amount: int | float = 1) -> int | float:
        """Raise a number by `amount`, and return the sum. A missing key counts as 0.

        Unlike `settings[key] += amount`, this loses nothing that another room adds meanwhile.
        """
        if isinstance(amount, bool) or not isinstance(amount, int | float):
            raise TypeError(f"The setting {key!r} can be raised by a number, not {amount!r:.40}.")
        before = self.get(key)
        if isinstance(before, bool | str | bytes):
            raise TypeError(f"The setting {key!r} holds {before!r:.40}, which is not a number.")
        total = amount if before is None else before + amount
        only_added = key in self._additions or key not in self._unsaved
        pending = self._additions.get(key, 0) + amount
        self._write(key, self._checked(key, total))
        if only_added:
            self._additions[plain(key)] = float(pending) if isinstance(pending, float) else pending
        return total

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._stored))

    def __len__(self) -> int:
        return len(self._stored)

    def _checked(self, key: str, value: Value) -> str:
        """A value as it is stored, having made sure that it and its key are within the limits."""
        if not isinstance(key, str) or not 0 < len(key) <= _MAX_KEY_LENGTH or "\0" in key:
            raise ValueError(
                f"A setting's key is text of 1 to {_MAX_KEY_LENGTH} characters, not {key!r:.60}."
            )
        text = _encode(key, value)
        size = self._bytes + _cost(key, text) - _cost(key, self._stored.get(key))
        if size > max(self._limit, self._bytes):
            raise ValueError(
                f"The setting {key!r} would bring these settings to {size:,} bytes, "
                f"and the limit is {self._limit:,}."
            )
        return text

    def _write(self, key: str, text: str | None) -> None:
        key = plain(key)
        self._hold(key, text)
        self._unsaved[key] = text
        self._written.add(None)
        self._additions.pop(key, None)

    def _hold(self, key: str, text: str | None) -> None:
        self._bytes += _cost(key, text) - _cost(key, self._stored.pop(key, None))
        if text is not None:
            self._stored[key] = text


class SettingsCopy:
    """The room's side of a `Settings`: what the game has written, and what others have."""

    __slots__ = ("settings",)

    def __init__(
        self, stored: Mapping[str, str], limit: int, written: set[None] | None = None
    ) -> None:
        self.settings = Settings(dict(stored), limit)
        if written is not None:
            self.settings._written = written

    @property
    def texts(self) -> Mapping[str, str]:
        """Every value, as JSON text."""
        return self.settings._stored

    def unsaved(self, seat: int) -> Save | None:
        """What the game has written since `mark_saved`."""
        settings = self.settings
        return Save(seat, settings._unsaved, settings._additions) if settings._unsaved else None

    def mark_saved(self) -> None:
        self.settings._unsaved, self.settings._additions = {}, {}

    def merge(self, changes: Texts) -> list[str]:
        """Take what others have stored, and return the keys whose values that changed.

        What is unsaved here will be stored after theirs, so it stays on top.
        """
        settings, changed = self.settings, []
        for key, text in changes.items():
            if key in settings._additions:
                text = settings._unsaved[key] = raised(text, settings._additions[key])
            elif key in settings._unsaved:
                continue
            if text != settings._stored.get(key):
                settings._hold(key, text)
                changed.append(key)
        return changed


def plain(text: str) -> str:
    """Text as an exact `str`. A subclass, such as NumPy's, can be neither stored nor recorded."""
    return str.__str__(text)


def raised(text: str | None, amount: int | float) -> str | None:
    """A stored value after an addition.

    Another room may have stored anything meanwhile, so this never fails: what is not a number
    counts as 0, and a sum too large to store leaves the value as it was.
    """
    before = msgspec.json.decode(text or "0")
    try:
        return _encode("", (before if type(before) in (int, float) else 0) + amount)
    except (OverflowError, ValueError):
        return text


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
    elif isinstance(value, str):
        value = plain(value)
    return msgspec.json.encode([value] if isinstance(value, bytes) else value).decode()


def _cost(key: str, text: str | None) -> int:
    return 0 if text is None else len(key.encode()) + len(text.encode())
