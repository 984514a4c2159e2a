"""The browser's half of `phone`: one seat's page, in whichever browser the run has."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING
from unittest import SkipTest

from tickwire.geometry import Vector2
from tickwire.input import Key, MouseButton
from tickwire.protocol.driver import Leave
from tickwire.testing import asking
from tickwire.testing.browsers.window import PATIENCE_SECONDS, Handset
from tickwire.testing.devices import Device
from tickwire.testing.finger import Finger, Phase
from tickwire.testing.wires import Wire

if TYPE_CHECKING:
    from tickwire.testing.served import ServedTable

_PIXELS_PER_NOTCH = 100
_FLUSH = """() => {
  window.tickwire?.outbox.flush();
  return window.tickwire?.connection.seated ? tickwire.outbox.lastSent : null;
}"""
_DRAW = """async ([frame, time, patience]) => {
  const { tickwire } = window;
  if (!tickwire) return null;
  tickwire.steppedTo = time;
  let timer;
  await new Promise((resolve, reject) => {
    timer = setTimeout(reject, patience, new Error(`Frame ${frame} was never drawn.`));
    tickwire.drawn(frame).then(resolve);
  }).finally(() => clearTimeout(timer));
  tickwire.outbox.flush();
  return tickwire.connection.seated ? tickwire.outbox.lastSent : null;
}"""
_PASS_THROUGH = """(through) => {
  document.getElementById("invite")?.style.setProperty("pointer-events", through ? "none" : "");
}"""
_ALONE = "(alone) => { if (window.tickwire) tickwire.scripted = alone; }"
"""Keeps the next press out of any double tap, however soon it follows the last."""
_LIVE = "window.tickwire?.live && tickwire.connection.seated"
_OPENED = """!window.tickwire || tickwire.live || tickwire.state === "ended"
  || document.getElementById("problem")?.hidden === false"""
# A test cannot hide a tab, so the page is only told that it is.
_SET_HIDDEN = """(hidden) => {
  const values = { hidden, visibilityState: hidden ? "hidden" : "visible" };
  for (const [name, value] of Object.entries(values)) {
    Object.defineProperty(document, name, { value, configurable: true });
  }
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
}"""


class Tab:
    """One visit to the game's page."""

    def __init__(self, table: ServedTable, handset: Handset, device: Device, seat: int) -> None:
        self.table = table
        self.seat = seat
        self.window = table.browser.open(handset, device)
        self.page = self.window.page
        self._handset = handset
        self._asked_for = device
        # Making these turns touch emulation on, which a desktop should not start with.
        self._hand = self.window.make_fingers() if self.window.device.mobile else None
        self._fingers: dict[int, Finger] = {}
        self._said: int | None = None
        """The page's last `seq` when it was last asked, or None if it had no connection."""

    @property
    def device(self) -> Device:
        self.window.measure()
        return self.window.device

    def visit(self, query: str) -> None:
        __tracebackhide__ = True
        self.window.visit(query)
        self._await_opening()

    def flush(self) -> None:
        self._said = None if self.page.is_closed() else self.page.evaluate(_FLUSH)

    def caught_up(self) -> bool:
        """Whether the room has heard the page out. It runs on the server's thread."""
        wire = self._wire
        if self._said is None or wire.stalled or not wire.connected:
            return True
        return wire.seq >= self._said and wire.acknowledged >= wire.frame

    def draw(self) -> bool:
        """Wait for the newest frame to be drawn, and return whether the page said more."""
        if self.page.is_closed():
            return False
        wire = self._wire
        frame = 0 if wire.stalled or self._said is None else wire.frame
        time = (self.table.room.time - wire.latency / 2) * 1000
        said: int | None = self.page.evaluate(_DRAW, [frame, time, PATIENCE_SECONDS * 1000])
        return said != self._said

    def to_screen(self, point: Vector2) -> Vector2:
        return self._wire.player.view.to_screen(point)

    def touch(self, phase: Phase, finger: int, point: Vector2) -> None:
        self._hand = self._hand or self.window.make_fingers()
        if phase == "start":
            self.page.evaluate(_ALONE, True)
            with self._aiming_at_game():
                self._fingers[finger] = self._hand.press(*self.to_screen(point))
        elif phase == "move":
            self._fingers[finger].move_to(*self.to_screen(point))
        else:
            self._fingers.pop(finger)._finish(phase)

    def cancel_touches(self) -> None:
        if self._hand is not None:
            self._hand.cancel_all()

    def move_mouse(self, point: Vector2) -> None:
        with self._aiming_at_game():
            self.window.move_mouse(self.to_screen(point))

    def mouse_button(self, button: MouseButton, *, down: bool) -> None:
        self.page.evaluate(_ALONE, down)
        with self._aiming_at_game():
            self.window.mouse_button(MouseButton(button), down=down)

    def scroll(self, x: float, y: float) -> None:
        self.window.scroll(-x * _PIXELS_PER_NOTCH, -y * _PIXELS_PER_NOTCH)

    def key(self, key: Key, *, down: bool) -> None:
        self.window.key(key, down=down)

    def type(self, text: str) -> None:
        self.window.type(text)

    def resize(self, device: Device) -> None:
        self._asked_for = device
        self.window.resize(device)

    def choose(self, outcome: str) -> None:
        self.page.evaluate(_ALONE, True)
        self.window.choose(outcome)
        self.page.evaluate(_ALONE, False)

    def ask(self, request: str, done: Callable[[], bool], seconds: float) -> bool:
        __tracebackhide__ = True
        if not self.window.attended:
            raise SkipTest("`ask` needs a person. Run pytest with --tickwire-device.")
        return asking.ask(self.table, self.seat, self.page, request, done, seconds)

    def blur(self) -> None:
        self.window.blur()

    def set_hidden(self, hidden: bool) -> None:
        self.page.evaluate(_SET_HIDDEN, hidden)

    def drop(self) -> None:
        self._handset.proxy.drop()
        self.table.wait_until(lambda: not self._wire.connected, "the server to notice the drop")
        self.page.wait_for_function("!tickwire.live")

    def stall(self) -> None:
        self.table.settle()
        self._handset.proxy.stall()
        self.table.tell(lambda _: self.table.room.stall(self.seat))

    def restore(self) -> None:
        wire = self._wire
        wire.stalled = False
        reconnecting = not wire.connected
        self._handset.proxy.restore()
        if reconnecting:
            self.page.evaluate("dispatchEvent(new Event('online'))")
            self.table.wait_until(lambda: wire.connected, "the page to reconnect")
            self.page.wait_for_function(_LIVE)

    def reload(self) -> None:
        __tracebackhide__ = True
        self._wire.stalled = False
        self.window.go_away()
        self.cancel_touches()
        self._handset.proxy.restore()
        self.window.come_back()
        self._await_opening()

    def leave(self) -> None:
        self.table.tell(lambda live: live.receive(self.seat, Leave()))
        self.page.close()

    def revisit(self) -> Tab:
        __tracebackhide__ = True
        self._handset.proxy.restore()
        return self.table.reopen().open(self._handset, self._asked_for)

    def stranger(self, device: Device) -> Tab:
        __tracebackhide__ = True
        return self.table.reopen().open(self.table.new_handset(), device)

    @property
    def _wire(self) -> Wire:
        return self.table.room.wires[self.seat]

    @contextmanager
    def _aiming_at_game(self) -> Iterator[None]:
        """A verb's place is on the canvas, so the page's invite button must not take it."""
        shared = bool(self.table.room.engine.room.code)
        if shared:
            self.page.evaluate(_PASS_THROUGH, True)
        yield
        if shared:
            self.page.evaluate(_PASS_THROUGH, False)

    def _await_opening(self) -> None:
        __tracebackhide__ = True
        self.page.wait_for_function(_OPENED)
        if not self.page.evaluate(_LIVE):
            self.table.raise_crash()
            self.table.failures.check()
            logged, shown = self.window.logged(), self.page.evaluate("document.body.innerText")
            raise RuntimeError("\n".join([f"The page did not open: {shown}", *logged]))
