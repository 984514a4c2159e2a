"""What a recording keeps, beyond its hashes, to explain a difference.

Clues are rows of JSON, each led by the number of its call, on three tracks. Each track is
compressed and then cut to the space that is left, which loses only its latest rows.
"""

from __future__ import annotations

import base64
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import msgspec

from tickwire.replay.witness import Key, encode

LOCATORS, RARE, BUSY = TRACKS = (b"L", b"R", b"B")
"""In the order in which they are given space."""

_SAMPLE = 0
"""Stands in for an id, in a row that says that its call's other rows are only a sample."""
_LAST_ROW = b"[%d,-1,{}]\n"
_MOST_UNPACKED = 256 * 1024 * 1024
_QUOTES_AND_COMMA = 3

_decode_row = msgspec.json.Decoder(tuple[int, int, dict[str, Any]]).decode


class Clues(NamedTuple):
    """One track's account of one call. If it is `whole`, no change was left out."""

    values: dict[Key, Any]
    whole: bool


def rows(track: bytes, call: int, values: dict[Key, Any], *, whole: bool = True) -> bytes:
    """Lines for the spool, each marked with its track."""
    objects: defaultdict[int, dict[str, Any]] = defaultdict(dict, {} if whole else {_SAMPLE: {}})
    for (id, field), value in values.items():
        objects[id][field] = value
    return b"".join(track + encode((call, id, fields)) + b"\n" for id, fields in objects.items())


class Packer:
    """Compresses the tracks' lines, as long as there could be space for them."""

    def __init__(self, space: int) -> None:
        self._space = space
        self._tracks = {track: (zlib.compressobj(wbits=-15), bytearray()) for track in TRACKS}

    def add(self, lines: list[bytes]) -> None:
        for track, (compressor, packed) in self._tracks.items():
            if len(packed) < self._space:
                packed += compressor.compress(b"".join(n[1:] for n in lines if n[:1] == track))

    def finish(self, space: int, ends: dict[bytes, int]) -> list[str]:
        """Texts that take at most `space` bytes of JSON. A track covers calls before its end."""
        texts = []
        for track, (compressor, packed) in self._tracks.items():
            packed += compressor.compress(_LAST_ROW % ends[track]) + compressor.flush()
            fits = max(0, space - _QUOTES_AND_COMMA * len(TRACKS)) // 4 * 3
            texts.append(base64.b64encode(packed[:fits]).decode())
            space -= len(texts[-1])
        return texts if any(texts) else []


def read(texts: list[str], track: bytes, call: int) -> Clues:
    values: dict[Key, Any] = {}
    sampled = False
    for number, id, fields in _unpack(texts[TRACKS.index(track) :][:1]):
        if number > call:
            return Clues(values, not sampled)
        if number == call:
            sampled |= id == _SAMPLE
            values |= {(id, field): value for field, value in fields.items()}
    return Clues(values, whole=False)


def _unpack(texts: Iterable[str]) -> Iterator[tuple[int, int, dict[str, Any]]]:
    """Every row up to the cut, or up to any damage: a replay can do without clues."""
    try:
        for text in texts:
            data = zlib.decompressobj(wbits=-15).decompress(base64.b64decode(text), _MOST_UNPACKED)
            yield from map(_decode_row, data.split(b"\n")[:-1])
    except (ValueError, RecursionError, zlib.error):
        return
