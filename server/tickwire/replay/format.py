"""The recording format: a header, then one JSON array a line, each led by a running checksum."""

from __future__ import annotations

import codecs
import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from tickwire.errors import TickwireError
from tickwire.limits import Limits
from tickwire.protocol.driver import Join, RoomMessage

FORMAT = "tickwire recording"
VERSION = 2
"""Format 2 added messages and fields, so a file in format 1 reads as it is."""

_LINE = re.compile(rb'\["([0-9a-f]{8})",(.*)')


class RecordingError(TickwireError):
    """A recording cannot be read. The message names the line."""


class Header(Struct):
    format: str
    version: int


class RoomOptions(Struct, omit_defaults=True):
    """What the room was made with."""

    seed: int
    limits: Limits
    code: str = ""
    join_link: str = ""
    display_link: str = ""
    development: bool = False


class Entry(Struct, array_like=True, omit_defaults=True, tag=str.lower):
    """One line. A `hash` is left out when it is the same as the last."""


class Open(Entry):
    game: str
    options: RoomOptions


class Receive(Entry):
    seat: int
    message: RoomMessage


class Step(Entry):
    dt: Annotated[float, Meta(ge=0)]
    hash: str = ""


class Drain(Entry):
    hash: str = ""


class Close(Entry):
    pass


class Failed(Entry):
    """A handler was retired during the call on the line before. With no tag, the call raised."""

    event: str
    tag: str
    timed_out: bool


class End(Entry):
    """`stopped` says why the recording ends before its room did, if it does."""

    stopped: str = ""
    clues: list[str] = []


Call = Receive | Step | Drain | Close

_decoder: msgspec.json.Decoder[Open | Call | Failed | End] = msgspec.json.Decoder(
    Open | Call | Failed | End
)


def seal(entries: Iterable[bytes]) -> Iterator[bytes]:
    """The lines of a file that holds these encoded entries."""
    yield msgspec.json.encode(Header(FORMAT, VERSION)) + b"\n"
    checksum = 0
    for entry in entries:
        checksum = zlib.crc32(entry[1:], checksum)
        yield b'["%08x",%s\n' % (checksum, entry[1:])


@dataclass(frozen=True)
class Recording:
    """A recording whose every line has been checked."""

    name: str
    game: str
    options: dict[str, Any]
    """The keyword arguments that the room was made with."""
    stopped: str
    entries: list[tuple[int, Call | Failed]]
    """Each with the number of its line."""
    _clues: list[str] = field(default_factory=list, repr=False)

    @property
    def first_failure(self) -> int | None:
        """The line of the first call in which anything failed."""
        pairs = pairwise(self.entries)
        return next((line for (line, _), (_, entry) in pairs if isinstance(entry, Failed)), None)

    @classmethod
    def load(cls, path: Path | str) -> Recording:
        """Read a file. Raises RecordingError if it is damaged, edited or too new."""
        try:
            data = Path(path).read_bytes()
        except OSError as error:
            raise RecordingError(f"{path} cannot be read: {error.strerror}.") from None
        return cls.parse(data, str(path))

    @classmethod
    def parse(cls, data: bytes, name: str = "The recording") -> Recording:
        lines = data.removeprefix(codecs.BOM_UTF8).splitlines() or [b""]
        numbered = [(n, text) for n, line in enumerate(lines, 1) if (text := line.strip())]
        (number, header), *body = numbered or [(1, b"")]
        opening: Open | None = None
        entries: list[tuple[int, Call | Failed]] = []
        try:
            version = _check_header(header)
            checksum = 0
            for number, line in body:
                entry, checksum = _read(line, checksum, last=number == body[-1][0])
                if version == 1 and isinstance(entry, Receive) and type(entry.message) is Join:
                    entry.message.version = 1  # Which frames were sent depends on it.
                if isinstance(entry, Open) != (opening is None):
                    raise ValueError("a recording has one open line, right after its header")
                if isinstance(entry, Open):
                    opening = entry
                elif not isinstance(entry, End):
                    entries.append((number, entry))
                elif number != body[-1][0]:
                    raise ValueError("this is the end line, and yet more follows it")
                elif opening is not None:
                    options = msgspec.structs.asdict(opening.options)
                    return cls(name, opening.game, options, entry.stopped, entries, entry.clues)
            raise ValueError("the file stops here with no end line, so it was cut short")
        except (ValueError, RecursionError) as error:
            raise RecordingError(f"{name}, line {number}: {error}.") from None


def _check_header(line: bytes) -> int:
    try:
        header = msgspec.json.decode(line, type=Header)
    except ValueError:
        header = None
    if header is None or header.format != FORMAT:
        raise ValueError("this is not the start of a Tickwire recording, which is UTF-8 text")
    if not 1 <= header.version <= VERSION:
        advice = "Upgrade Tickwire" if header.version > VERSION else "Record it again"
        raise ValueError(
            f"the recording is in format {header.version}, and this Tickwire reads formats "
            f"1 to {VERSION}. {advice}"
        )
    return header.version


def _read(line: bytes, checksum: int, *, last: bool) -> tuple[Open | Call | Failed | End, int]:
    parts = _LINE.fullmatch(line)
    if parts is None or int(parts[1], 16) != (checksum := zlib.crc32(parts[2], checksum)):
        if last and not line.endswith(b"]"):
            raise ValueError("the file stops in the middle of this line, so it was cut short")
        raise ValueError(
            "the checksum is wrong, so this line was edited, or one before it was removed"
        )
    return _decoder.decode(b"[" + parts[2]), checksum
