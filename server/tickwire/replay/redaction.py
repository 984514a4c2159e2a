"""Keeps tokens out of a recording."""

import re

# A field's name, then its value. A setting's value is JSON inside JSON, hence the escaped quote.
_SECRET = re.compile(
    rb'(?:token|secret|signature|password)\w{0,32}":"(?:\\")?([^"\\\s]{16,})', re.IGNORECASE
)


class Secrets:
    """Gives each secret a stand-in, the same wherever it appears, so that they still compare."""

    def __init__(self) -> None:
        self._stand_ins: dict[bytes, bytes] = {}

    def __len__(self) -> int:
        return len(self._stand_ins)

    def learn(self, json: bytes) -> None:
        for secret in _SECRET.findall(json):
            self._stand_ins.setdefault(secret, b"redacted-%08d" % len(self._stand_ins))

    def hide(self, json: bytes) -> bytes:
        for secret, stand_in in self._stand_ins.items():
            json = json.replace(secret, stand_in)
        return json
