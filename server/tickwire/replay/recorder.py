"""A room that writes down all that it is given."""

from __future__ import annotations

import logging
import secrets
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import msgspec

from tickwire.events import Failure, HandlerTimeout
from tickwire.events.guard import FAILURES
from tickwire.game import Game
from tickwire.protocol.client import Hello, Note
from tickwire.protocol.driver import Answer, Join, Output, RoomMessage, SettingsChanged
from tickwire.replay import clues, format
from tickwire.replay.digest import Digest
from tickwire.replay.format import Close, Drain, End, Failed, Open, Receive, RoomOptions, Step
from tickwire.replay.redaction import Secrets
from tickwire.replay.spool import Spool
from tickwire.replay.witness import Witness
from tickwire.room import Room

MAX_BYTES = 32 * 1024 * 1024
SUFFIX = ".tickwire"

_MAX_SECRETS = 256
_CHECKSUM_BYTES = 12
_HEADER_AND_END_BYTES = 112
_SCENES_HASH = slice(8)
# Beyond this multiple of the calls' bytes, a track of clues could not be compressed to fit.
_CLUE_FACTORS = {clues.LOCATORS: 1, clues.RARE: 8, clues.BUSY: 3}
_OPENING_CLUE_BYTES = 1024 * 1024

_decode_message: Callable[[bytes], RoomMessage] = msgspec.json.Decoder(RoomMessage).decode

log = logging.getLogger("tickwire")


class RecordingRoom(Room):
    """A `Room` that can be saved at any moment, and replayed from its opening.

    A replay has to start at the start, so at `max_bytes` the recording stops and keeps what it
    has. The game goes on. All but its newest part is kept in a temporary file.
    """

    def __init__(
        self, game: Game, *, seed: int | None = None, max_bytes: float = MAX_BYTES, **options: Any
    ) -> None:
        seed = secrets.randbits(48) if seed is None else seed
        super().__init__(game, seed=seed, **options)
        self.max_bytes = max_bytes
        self.stopped = ""
        """Why the recording has stopped, or "" while it goes on."""
        self._spool = Spool()
        self._entries = 0
        self._witness = Witness()
        self._clue_bytes = dict.fromkeys(clues.TRACKS, 0)
        self._clue_ends: dict[bytes, int] = {}
        """The call at which each track that grew too large was given up."""
        self._size = _HEADER_AND_END_BYTES
        self._secrets = Secrets()
        self._digest = Digest(self, self._secrets)
        self._hash = ""
        self._last: format.Entry | None = None
        self._failed: list[Failed] = []
        """What failed during the latest call."""
        self.engine.__core__.guard.listeners.append(self._note_failure)
        options["limits"] = self.limits
        self._write(Open(game.name, RoomOptions(seed, **options)))

    def recording(self) -> bytes:
        """The file that `save` would write."""
        return b"".join(format.seal(self._encoded_entries()))

    def save(self, path: Path | str) -> Path:
        """Write the recording so far, making its folder if need be. Raises OSError."""
        path = Path(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_name(f".{path.name}.partial")
        with partial.open("wb") as file:
            file.writelines(format.seal(self._encoded_entries()))
        return partial.replace(path)

    def receive(self, seat: int, message: RoomMessage) -> None:
        self._failed = []
        message = self._write_message(seat, message)
        try:
            super().receive(seat, message)
        except FAILURES as error:
            self._note_crash(error)
            raise
        finally:
            self._write(*self._failed)

    def step(self, dt: float) -> None:
        self._failed, step = [], Step(dt)
        try:
            super().step(dt)
            step.hash = self._new_hash()
        except FAILURES as error:
            self._note_crash(error)
            raise
        finally:
            self._write(step, *self._failed)

    def skip(self, steps: int, dt: float) -> None:
        super().skip(steps, dt)
        self._write(*[Step(dt)] * steps)

    def drain(self) -> list[Output]:
        self._failed = []
        drain = Drain("" if type(self._last) is Step else self._new_hash())
        outputs = super().drain()
        if outputs or drain.hash or type(self._last) is not Drain:
            self._write(drain)
        return outputs

    def close(self) -> None:
        self._failed = []
        try:
            super().close()
        finally:
            self._write(Close(), *self._failed)

    def _new_hash(self) -> str:
        """The state's hash, or "" if it is still the last one."""
        if self.stopped:
            return ""
        before, self._hash = self._hash, self._digest.take()
        if self._hash[_SCENES_HASH] == before[_SCENES_HASH]:
            self._witness.rest()
        else:
            self._write_clues()
        return "" if self._hash == before else self._hash

    def _write_clues(self) -> None:
        """Note what has changed in the scenes, for the call that is about to be written."""
        witness = self._witness
        witness.look(self.engine.__core__.stack.running)
        for track, values, whole in (
            (clues.LOCATORS, {(1, ""): self._digest.locator()}, True),
            (clues.RARE, witness.rare_changes(), True),
            (clues.BUSY, *witness.busy_changes()),
        ):
            if track not in self._clue_ends:
                lines = clues.rows(track, self._entries, values, whole=whole)
                self._spool.add(lines)
                self._clue_bytes[track] += len(lines)
                most = min(_CLUE_FACTORS[track] * self._size, self.max_bytes)
                if self._clue_bytes[track] > most + _OPENING_CLUE_BYTES:
                    self._clue_ends[track] = self._entries + 1

    def _encoded_entries(self) -> Iterator[bytes]:
        """Every entry. The last holds as many clues as keep the file within twice its size."""
        ends = dict.fromkeys(clues.TRACKS, self._entries) | self._clue_ends
        packer, size = clues.Packer(self._size), 0
        for chunk in self._spool.chunks():
            lines = self._secrets.hide(chunk).splitlines(keepends=True)
            packer.add(lines)
            for line in lines:
                if line.startswith(b"["):
                    size += len(line) - 1 + _CHECKSUM_BYTES
                    yield line[:-1]
        space = int(min(size, self.max_bytes - size - _HEADER_AND_END_BYTES))
        yield msgspec.json.encode(End(self.stopped, packer.finish(space, ends)))

    def _write_message(self, seat: int, message: RoomMessage) -> RoomMessage:
        """Return the message as a replay will read it, with 1.0 for 1 and lists for tuples."""
        if self.stopped:
            return message
        if type(message) is Hello:  # A room only hangs up on one, and it holds the seat's token.
            message = Hello(message.version)
        elif type(message) is Note and not self.engine.__core__.context.channels.hears(message):
            message = Note(message.topic, seq=message.seq)
        try:
            json = msgspec.json.encode(message)
            message = _decode_message(json)
            if isinstance(message, Join | Note | Answer | SettingsChanged):
                self._secrets.learn(json)
            if len(self._secrets) > _MAX_SECRETS:
                self._stop(f"it had met {_MAX_SECRETS} secrets")
            self._write(Receive(seat, message))
        except (TypeError, ValueError, RecursionError) as error:
            self._stop(f"a {type(message).__name__} was not fit for JSON ({type(error).__name__})")
        return message

    def _write(self, *entries: format.Entry) -> None:
        for entry in entries:
            if self.stopped:
                return
            line = msgspec.json.encode(entry)
            self._size += len(line) + _CHECKSUM_BYTES
            # A call is never parted from its failures, nor a recording from its opening.
            if self._size > self.max_bytes and not isinstance(entry, Open | Failed):
                self._stop(f"it reached {self.max_bytes:,.0f} bytes")
            else:
                self._spool.add(line + b"\n")
                self._entries += 1
                self._last = entry
        try:
            if not self.stopped:
                self._spool.make_room()
        except OSError as error:
            self._stop(f"its temporary file could not be written ({error.strerror})")

    def _stop(self, reason: str) -> None:
        self.stopped = reason
        log.warning(
            "A recording of %s stopped because %s. The game goes on.", self.game.name, reason
        )

    def _note_failure(self, failure: Failure) -> None:
        timed_out = isinstance(failure.error, HandlerTimeout)
        self._failed.append(Failed(failure.event, failure.tag, timed_out))

    def _note_crash(self, error: BaseException) -> None:
        self._failed.append(Failed("the room", "", isinstance(error, HandlerTimeout)))
