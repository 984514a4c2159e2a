"""Keeps tokens out of a recording."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

import msgspec

_NAME = re.compile("token|secret|signature|password", re.IGNORECASE)
_WORD = re.compile(r"\S{16,}")
_STAND_IN = re.compile(r"redacted-\d{8}")


class Secrets:
    """Gives each secret a stand-in, the same wherever it appears, so that they still compare."""

    def __init__(self) -> None:
        self.replaying = False
        """While set, messages come from a recording, so what they hold in clear stays so."""
        self._stand_ins: dict[str, str] = {}
        self._spellings: list[tuple[bytes, bytes]] = []

    def __len__(self) -> int:
        return len(self._stand_ins)

    def learn(self, message: bytes) -> None:
        """Find the secrets in a message's JSON."""
        known = len(self._spellings)
        for secret in _secrets_in(msgspec.json.decode(message), named=False):
            if self.replaying and _STAND_IN.fullmatch(secret):
                self._stand_ins[secret] = secret
            elif not self.replaying and secret not in self._stand_ins:
                stand_in = self._stand_ins[secret] = f"redacted-{len(self):08d}"
                self._spellings += [(text, stand_in.encode()) for text in _spellings(secret)]
        if len(self._spellings) > known:  # One secret may be part of a longer one.
            self._spellings.sort(key=lambda pair: -len(pair[0]))

    def hide(self, text: bytes) -> bytes:
        for secret, stand_in in self._spellings:
            text = text.replace(secret, stand_in)
        return text


def _secrets_in(value: object, *, named: bool) -> Iterator[str]:
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _secrets_in(inner, named=named or bool(_NAME.search(name)))
    elif isinstance(value, list):
        for inner in value:
            yield from _secrets_in(inner, named=named)
    elif isinstance(value, str):
        if value.startswith(('"', "{", "[")):  # A setting's value is JSON inside JSON.
            with suppress(msgspec.DecodeError):
                yield from _secrets_in(msgspec.json.decode(value), named=named)
                return
        if named:
            yield from _WORD.findall(value)


def _spellings(secret: str) -> list[bytes]:
    """How a text is written in JSON, and in JSON inside JSON."""

    def quoted(text: str, ascii: bool = False) -> str:
        return json.dumps(text, ensure_ascii=ascii)[1:-1]

    forms = (quoted(secret), quoted(quoted(secret)), quoted(quoted(secret, ascii=True)))
    return [form.encode() for form in dict.fromkeys(forms)]
