"""What a visitor's verbs need of a fixture: a table that runs a room, and a page at each seat."""

from __future__ import annotations

from collections.abc import Callable
from typing import Protocol

from tickwire.geometry import Vector2
from tickwire.input import Key, MouseButton
from tickwire.protocol.driver import RoomMessage
from tickwire.testing.devices import Device
from tickwire.testing.failures import FailureWatch
from tickwire.testing.finger import Phase
from tickwire.testing.wires import WiredRoom


class Table(Protocol):
    """One room, and whatever drives it."""

    @property
    def room(self) -> WiredRoom: ...
    @property
    def failures(self) -> FailureWatch: ...
    def invite(self, device: Device, *, display: bool) -> Page: ...
    def receive(self, seat: int, message: RoomMessage) -> None:
        """Give the room a message, as its driver."""

    def restart(self, seed: int) -> None:
        """Replace the room with a restored one, to which the connected pages come back."""

    def step(self, frames: int, dt: float) -> None: ...
    def settle(self) -> None:
        """Return once nothing is on its way, but for what a wire is holding back."""


class Page(Protocol):
    """One device's page. Its verbs only act; the table waits for their effects."""

    seat: int

    @property
    def device(self) -> Device: ...
    @property
    def table(self) -> Table: ...
    def touch(self, phase: Phase, finger: int, point: Vector2) -> None: ...
    def cancel_touches(self) -> None: ...
    def move_mouse(self, point: Vector2) -> None: ...
    def mouse_button(self, button: MouseButton, *, down: bool) -> None: ...
    def scroll(self, x: float, y: float) -> None: ...
    def key(self, key: Key, *, down: bool) -> None: ...
    def type(self, text: str) -> None: ...
    def resize(self, device: Device) -> None: ...
    def choose(self, outcome: str) -> None:
        """Press a button of the test ad or checkout on the screen."""

    def ask(self, request: str, done: Callable[[], bool], seconds: float) -> bool:
        """Have a person act, and return whether `done()` in time. Raises SkipTest if none can."""

    def blur(self) -> None: ...
    def set_hidden(self, hidden: bool) -> None: ...
    def drop(self) -> None: ...
    def stall(self) -> None: ...
    def restore(self) -> None: ...
    def reload(self) -> None: ...
    def leave(self) -> None: ...
    def revisit(self) -> Page:
        """Another page of this device, in a new room."""

    def stranger(self, device: Device) -> Page:
        """A new device's page, in a new room of the same server."""
