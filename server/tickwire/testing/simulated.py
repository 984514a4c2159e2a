"""What `play` runs on: a room, and pages that speak its protocol with no browser."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count

import msgspec

from tickwire.geometry import Vector2
from tickwire.input import Key, MouseButton
from tickwire.player import Player
from tickwire.protocol import client, driver, server
from tickwire.room import Room
from tickwire.testing import keys
from tickwire.testing.devices import Device
from tickwire.testing.failures import FailureWatch
from tickwire.testing.finger import Phase

_decoder: msgspec.msgpack.Decoder[server.ServerMessage] = msgspec.msgpack.Decoder(
    server.ServerMessage
)


class SimulatedTable:
    """One room, and the pages seated at it."""

    def __init__(self, make_room: Callable[[], Room], failures: FailureWatch) -> None:
        self.room = make_room()
        self.failures = failures
        self._make_room = make_room
        self._pages: dict[int, SimulatedPage] = {}
        self._seats = count(1)

    def reopen(self) -> SimulatedTable:
        return SimulatedTable(self._make_room, self.failures)

    def seat(
        self, device: Device, saved: dict[str, str], *, display: bool = False
    ) -> SimulatedPage:
        seat = next(self._seats)
        page = self._pages[seat] = SimulatedPage(self, seat, device, saved, display)
        return page

    def step(self, frames: int, dt: float) -> None:
        for _ in range(frames):
            self.room.step(dt)
            self.settle()
            for page in self._pages.values():
                page.acknowledge()

    def settle(self) -> None:
        while outputs := self.room.drain():
            for output in outputs:
                self._pages[output.seat].obey(output)


class SimulatedPage:
    """Says what the real client would, through the same parser."""

    def __init__(
        self, table: SimulatedTable, seat: int, device: Device, saved: dict[str, str], display: bool
    ) -> None:
        self.table = table
        self.device = device
        self.saved = dict(saved)
        self.cues: list[server.Cue] = []
        self._seat = seat
        self._display = display
        self._hidden = False
        self._mouse: Vector2 | None = None
        self._keys: set[Key] = set()
        self._connect()
        self.player: Player = table.room.players[seat]

    def obey(self, output: driver.Output) -> None:
        match output:
            case driver.Send(_, data) if self._stalled:
                self._unread.append(data)
            case driver.Send(_, data):
                self._read(data)
            case driver.Hangup():
                self._connected = False
            case driver.Save(_, changes):
                merged = self.saved | changes
                self.saved = {key: text for key, text in merged.items() if text is not None}

    def acknowledge(self) -> None:
        if self._connected and not self._stalled:
            self.table.room.receive(self._seat, client.Ack(self._frame))

    def touch(self, phase: Phase, finger: int, point: Vector2) -> None:
        if phase == "start":
            self._fingers.add(finger)
            self._send(client.TouchStart(finger, *point))
        elif finger not in self._fingers:
            return
        elif phase == "move":
            self._send(client.TouchMove([(finger, *point)]))
        else:
            self._fingers.remove(finger)
            if phase == "end":
                self._send(client.TouchEnd(finger, *point))
            else:
                self._send(client.TouchCancel(finger if self._fingers else None))

    def cancel_touches(self) -> None:
        if self._fingers:
            self._fingers.clear()
            self._send(client.TouchCancel())

    def move_mouse(self, point: Vector2) -> None:
        if self._mouse is None:
            self._send(client.MouseCross(True))
        self._mouse = point
        self._send(client.MouseMove(*point, self._mods))

    def mouse_button(self, button: MouseButton, *, down: bool) -> None:
        kind = client.MouseDown if down else client.MouseUp
        self._send(kind(button, *(self._mouse or Vector2()), self._mods))

    def scroll(self, x: float, y: float) -> None:
        self._send(client.MouseScroll(x, y, self._mods))

    def key(self, key: Key, *, down: bool) -> None:
        if not down:
            self._keys.discard(key)
            self._send(client.KeyUp(key, self._mods))
            return
        repeat = key in self._keys
        self._keys.add(key)
        self._send(client.KeyDown(key, repeat, self._mods))
        if typed := keys.character(key, keys.modifiers(self._keys)):
            self._send(client.Char(ord(typed)))

    def type(self, text: str) -> None:
        for typed in text:
            key = keys.key_typing(typed)
            if key is not None:
                self._send(client.KeyDown(key, False, self._mods))
            if key is not Key.ENTER:
                self._send(client.Char(ord(typed)))
            if key is not None:
                self._send(client.KeyUp(key, self._mods))

    def resize(self, device: Device) -> None:
        before, self.device = self.device, device
        if (before.width > before.height) != (device.width > device.height):
            self.blur()
        self._send(client.Resize(device._screen()))

    def blur(self) -> None:
        self._fingers.clear()
        self._send(client.Release())

    def set_hidden(self, hidden: bool) -> None:
        self._hidden = hidden
        self._fingers.clear()
        self._send(client.Visibility(hidden))

    def drop(self) -> None:
        self._connected = False
        self.table.room.receive(self._seat, driver.Drop())

    def stall(self) -> None:
        self._stalled = True

    def restore(self) -> None:
        if not self._connected:
            if self._seat not in self.table.room.players:
                raise RuntimeError("The seat was given up or has expired. Use revisit().")
            self._connect()
            return
        self._stalled = False
        while self._unsent:
            self.table.room.receive(self._seat, self._unsent.pop(0))
        while self._unread:
            self._read(self._unread.pop(0))

    def reload(self) -> None:
        self.drop()
        self._hidden = False
        self.restore()

    def leave(self) -> None:
        self._connected = False
        self.table.room.receive(self._seat, driver.Leave())

    @property
    def _mods(self) -> int:
        return int(keys.modifiers(self._keys))

    def _connect(self) -> None:
        self._connected, self._stalled = True, False
        self._unsent: list[client.ClientMessage] = []
        self._unread: list[bytes] = []
        self._fingers: set[int] = set()
        self._seq = count(1)
        self._frame = 0
        self._mouse = None
        join = driver.Join(self.device._screen(), dict(self.saved), self._display, self._hidden)
        self.table.room.receive(self._seat, join)

    def _send(self, message: client.Input) -> None:
        if not self._connected:
            return
        message.seq = next(self._seq)
        parsed = client.decode(msgspec.json.encode(message, enc_hook=float))
        if self._stalled:
            self._unsent.append(parsed)
        else:
            self.table.room.receive(self._seat, parsed)

    def _read(self, data: bytes) -> None:
        frame = _decoder.decode(data)
        if isinstance(frame, server.Frame):
            heard = self.cues[-1].number if self.cues else 0
            self.cues += [cue for cue in frame.cues if cue.number > heard]
            self._frame = frame.number
            self.acknowledge()
