"""A page that speaks the protocol with no browser."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count
from typing import TYPE_CHECKING, Any
from unittest import SkipTest

import msgspec
from msgspec.structs import replace

from tickwire.geometry import Vector2
from tickwire.input import Key, MouseButton
from tickwire.protocol import client, driver
from tickwire.testing import keys
from tickwire.testing.devices import Device
from tickwire.testing.finger import Phase
from tickwire.testing.sheets import SimulatedSheets

if TYPE_CHECKING:
    from tickwire.testing.play import SimulatedTable

_UNIX_TIME = 1_767_225_600
"""The date in every room, so that a test never depends on today's: 1 January 2026."""


class SimulatedPage:
    """Says what the real client would, through the same parser."""

    def __init__(
        self, table: SimulatedTable, seat: int, device: Device, device_id: str, display: bool
    ) -> None:
        self.table = table
        self.device = device
        self.seat = seat
        self._wire = table.room.wires[seat]
        self._device_id = device_id
        self._saved = table.saves.add_seat(seat, device_id)
        self._display = display
        self._hidden = False
        self._mouse: Vector2 | None = None
        self._keys: set[Key] = set()
        self._fingers: set[int] = set()
        self._unsent: list[client.ClientMessage] = []
        self._sheets = SimulatedSheets(self._wire, self._send)
        self._seq = count(self._wire.seq + 1)

    def connect(self, **restoring: Any) -> None:
        __tracebackhide__ = True
        self._wire.stalled = False
        self._unsent.clear()
        self._fingers.clear()
        join = driver.Join(self.device._screen(), self._saved, self._display, self._hidden)
        join.unix_time, join.sandbox, join.device = _UNIX_TIME, self.table.sandbox, self._device_id
        self.table.receive(self.seat, replace(join, **restoring))

    def be_restored(self, index: int, restored: driver.Restored | None) -> None:
        """Take this page's seat in the table's new room."""
        __tracebackhide__ = True
        self._wire = self.table.room.wires[self.seat]
        self._sheets = SimulatedSheets(self._wire, self._send)
        self.table.saves.remove_seat(self.seat)
        self._saved = self.table.saves.add_seat(self.seat, self._device_id)
        self.connect(index=index, restored=restored)

    def obey(self, output: driver.Output) -> None:
        if isinstance(output, driver.Send) and not self._wire.stalled:
            self.table.receive(self.seat, client.Ack(self._wire.frame))
            self._sheets.read_cues()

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

    def choose(self, outcome: str) -> None:
        self._sheets.choose(outcome)

    def ask(self, request: str, done: Callable[[], bool], seconds: float) -> bool:
        __tracebackhide__ = True
        raise SkipTest("`ask` needs a person. Use `phone`, and run pytest with --tickwire-device.")

    def blur(self) -> None:
        self._fingers.clear()
        self._send(client.Release())

    def set_hidden(self, hidden: bool) -> None:
        self._hidden = hidden
        self._fingers.clear()
        self._send(client.Visibility(hidden))

    def drop(self) -> None:
        self.table.receive(self.seat, driver.Drop())

    def stall(self) -> None:
        self.table.room.stall(self.seat)

    def restore(self) -> None:
        if not self._wire.connected:
            self.connect()
            return
        self._wire.stalled = False
        while self._unsent:
            self.table.receive(self.seat, self._unsent.pop(0))
        self.table.receive(self.seat, client.Ack(self._wire.frame))

    def reload(self) -> None:
        self.drop()
        self._hidden, self._mouse = False, None
        self._sheets.forget()
        self.connect()

    def leave(self) -> None:
        self.table.receive(self.seat, driver.Leave())

    def revisit(self) -> SimulatedPage:
        return self.table.reopen().seat(self.device, self._device_id)

    def stranger(self, device: Device) -> SimulatedPage:
        return self.table.reopen().invite(device, display=False)

    @property
    def _mods(self) -> int:
        return int(keys.modifiers(self._keys))

    def _send(self, message: client.Input) -> None:
        if not self._wire.connected:
            return
        message.seq = next(self._seq)
        parsed = client.decode(msgspec.json.encode(message, enc_hook=float))
        if self._wire.stalled:
            self._unsent.append(parsed)
        else:
            self.table.receive(self.seat, parsed)
