"""The verbs of a test: what one person does with one device."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Self

from tickwire.engine import Engine, Player
from tickwire.geometry import Point, Vector2, checks
from tickwire.input import Key, MouseButton
from tickwire.protocol.server import Cue
from tickwire.replay import RecordingRoom
from tickwire.scene import Entity, Object
from tickwire.testing import lookup
from tickwire.testing.devices import Device, choose_device
from tickwire.testing.finger import Finger, Hand, Phase, path
from tickwire.testing.keys import choose_key
from tickwire.testing.sandbox import Sandbox
from tickwire.testing.table import Page

FRAME = 1 / 60

Target = str | Entity | None


class Visitor(Hand):
    """One seated device. Places are in canvas units, and time passes only in `step` and `wait`.

    Every verb returns once its effect has landed, and raises HandlerFailed if a handler did.
    A verb that takes a place takes a name, an object, `text="..."` or `at=(x, y)`.
    """

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page
        self._table = page.table
        self._wire = page.table.room.wires[page.seat]

    if not TYPE_CHECKING:  # A type checker would take any name for a verb.

        def __getattr__(self, name: str) -> Any:
            if name in ("page", "pixel", "screenshot"):
                raise AttributeError(f"`play` has no browser, and so no {name}. Use `phone`.")
            return object.__getattribute__(self, name)

    @property
    def room(self) -> RecordingRoom:
        """The room, whose `save(path)` writes a recording of the test so far."""
        return self._table.room

    @property
    def engine(self) -> Engine:
        return self._table.room.engine

    @property
    def player(self) -> Player:
        """This device as the game sees it."""
        return self._wire.player

    @property
    def cues(self) -> list[Cue]:
        """The one-off messages, such as sounds, that this device has been sent."""
        return self._wire.cues

    @property
    def sandbox(self) -> Sandbox:
        """Decides how this device's test ads and test checkouts end."""
        return Sandbox(self._page, self.settle)

    def find(self, name: str | None = None, *, text: str | None = None) -> Any:
        """What this player sees by that name or text. Raises LookupError, with what there is."""
        __tracebackhide__ = True
        return lookup.find(self.player, name, text)

    def find_all(self, name: str | None = None, *, text: str | None = None) -> list[Any]:
        return lookup.find_all(self.player, name, text)

    def locate(self, target: Target = None, *, text: str | None = None) -> Vector2:
        """The middle of an object, shown or not."""
        __tracebackhide__ = True
        entity = target if isinstance(target, Entity) else self.find(target, text=text)
        return lookup.centre_of(self.player, entity)

    def settle(self) -> None:
        """Deliver what the test did behind the verbs' back, with no time passing."""
        __tracebackhide__ = True
        self._table.settle()
        self._table.failures.check()

    def step(self, frames: int = 1, *, dt: float = FRAME) -> None:
        """Run frames of `dt` seconds each."""
        __tracebackhide__ = True
        if not isinstance(frames, int):
            raise TypeError(f"step counts whole frames, not {frames!r}. Use wait(seconds).")
        self._table.step(frames, checks.checked("dt", checks.not_negative, dt))
        self.settle()

    def wait_for_background(self, seconds: float = 10.0) -> None:
        """Wait in real time for all of `run_in_background`'s work, and run the frame after it."""
        __tracebackhide__ = True
        if not self.engine.__core__.services.background.wait(seconds):
            raise TimeoutError(f"Background work was still running after {seconds:g} seconds.")
        self.step()

    def wait(self, seconds: float) -> None:
        """Run this much game time, at 60 frames a second."""
        __tracebackhide__ = True
        self.step(round(seconds / FRAME))

    def wait_until(self, done: Callable[[], object], *, seconds: float = 10.0) -> None:
        """Run frames until `done()` is true. Fails the test after this much game time.

        A `find` in it that finds nothing counts as false, until the time is up.
        """
        __tracebackhide__ = True
        for _ in range(round(seconds / FRAME)):
            with suppress(lookup.NotFound):
                if done():
                    return
            self.step()
        if not done():
            raise AssertionError(f"The condition was still false after {seconds:g} s of game time.")

    def press(
        self,
        target: Target = None,
        *,
        text: str | None = None,
        at: Point | None = None,
        name: str = "",
    ) -> Finger:
        """Put a new finger down, and keep it there. Its `name` is by default its target's."""
        __tracebackhide__ = True
        aimed_at = target.name if isinstance(target, Entity) else target or text or ""
        return self._press(self._aim(target, text, at), name or aimed_at)

    def tap(
        self, target: Target = None, *, text: str | None = None, at: Point | None = None
    ) -> None:
        __tracebackhide__ = True
        self.press(target, text=text, at=at).lift()

    def drag(
        self,
        target: Target = None,
        *,
        text: str | None = None,
        at: Point | None = None,
        to: str | Entity | Point | None = None,
        by: Point | None = None,
        steps: int = 4,
    ) -> None:
        """Press, slide `to` an object or point or `by` an offset, and lift."""
        __tracebackhide__ = True
        if (to is None) == (by is None):
            raise TypeError("drag needs either to= or by=.")
        start = self._aim(target, text, at)
        end = self.locate(to) if isinstance(to, str | Entity) else to or start + (by or (0, 0))
        finger = self._press(start, "drag")
        finger.move_to(*end, steps=steps)
        finger.lift()

    def pinch(
        self,
        target: Target = None,
        *,
        at: Point | None = None,
        start: float = 100.0,
        end: float = 200.0,
        steps: int = 4,
    ) -> None:
        """Press two fingers side by side, `start` apart, move them to `end` apart, and lift."""
        __tracebackhide__ = True
        centre = self._aim(target, None, at)
        sides = {side: self._press(centre + Vector2(side * start), "pinch") for side in (-0.5, 0.5)}
        for gap, _ in path(Vector2(start), (end, 0), steps):
            for side, finger in sides.items():
                finger.move_to(*(centre + Vector2(side * gap)))
        for finger in sides.values():
            finger.lift()

    def hover(
        self, target: Target = None, *, text: str | None = None, at: Point | None = None
    ) -> None:
        """Move the mouse. With a button down, that drags."""
        __tracebackhide__ = True
        self._page.move_mouse(self._aim(target, text, at))
        self.settle()

    def mouse_down(self, button: MouseButton = MouseButton.LEFT) -> None:
        __tracebackhide__ = True
        self._page.mouse_button(button, down=True)
        self.settle()

    def mouse_up(self, button: MouseButton = MouseButton.LEFT) -> None:
        __tracebackhide__ = True
        self._page.mouse_button(button, down=False)
        self.settle()

    def click(
        self,
        target: Target = None,
        *,
        text: str | None = None,
        at: Point | None = None,
        button: MouseButton = MouseButton.LEFT,
    ) -> None:
        __tracebackhide__ = True
        self.hover(target, text=text, at=at)
        self.mouse_down(button)
        self.mouse_up(button)

    def scroll(self, x: float, y: float) -> None:
        """Turn the wheel by this many notches, as `on_mouse_scroll` reports them."""
        __tracebackhide__ = True
        self._page.scroll(x, y)
        self.settle()

    def key_down(self, key: Key | str) -> None:
        """Hold a key, given as `Key.LEFT` or `"left"`. Given again, it repeats."""
        __tracebackhide__ = True
        self._page.key(choose_key(key), down=True)
        self.settle()

    def key_up(self, key: Key | str) -> None:
        __tracebackhide__ = True
        self._page.key(choose_key(key), down=False)
        self.settle()

    def key(self, key: Key | str) -> None:
        """Press and release a key."""
        __tracebackhide__ = True
        self.key_down(key)
        self.key_up(key)

    def type(self, text: str) -> None:
        """Type characters into the game, or into the text field that has the focus."""
        __tracebackhide__ = True
        self._page.type(text)
        self.settle()

    def rotate(self) -> None:
        """Give the device a quarter turn, which cancels whatever it holds."""
        __tracebackhide__ = True
        self._page.resize(self._page.device.rotated())
        self.settle()

    def resize(self, width: int, height: int) -> None:
        """Change the page's size, as a browser's toolbar does."""
        __tracebackhide__ = True
        self._page.resize(self._page.device._replace(width=width, height=height))
        self.settle()

    def blur(self) -> None:
        """Take the focus from the page, which stays visible."""
        __tracebackhide__ = True
        self._page.blur()
        self.settle()

    def background(self) -> None:
        """Hide the page, as switching apps or locking the screen does."""
        __tracebackhide__ = True
        self._page.set_hidden(True)
        self.settle()

    def foreground(self) -> None:
        __tracebackhide__ = True
        self._page.set_hidden(False)
        self.settle()

    def lag(self, latency: float, jitter: float = 0.0) -> None:
        """Make a round trip take `latency` seconds of game time, and up to `jitter` more.

        From then on a verb returns once it is sent, and its effect lands in later steps.
        """
        self._wire.latency = checks.checked("latency", checks.not_negative, latency)
        self._wire.jitter = checks.checked("jitter", checks.not_negative, jitter)

    def drop(self) -> None:
        """Close the connection, and keep the device offline until `restore`."""
        __tracebackhide__ = True
        self._page.drop()
        self.settle()

    def stall(self) -> None:
        """Stop all traffic without closing anything, until `restore`."""
        __tracebackhide__ = True
        self._page.stall()
        self.settle()

    def restore(self) -> None:
        """Let traffic flow again, and reconnect if the connection was closed."""
        __tracebackhide__ = True
        self._require_seat()
        self._page.restore()
        self.settle()

    def reload(self) -> None:
        """Load the page again, which resumes the same seat."""
        __tracebackhide__ = True
        self._require_seat()
        self._held.clear()
        self._page.reload()
        self.settle()

    def leave(self) -> None:
        """Close the page and give the seat up. The last to leave closes the room."""
        __tracebackhide__ = True
        self._held.clear()
        self._page.leave()
        self.settle()

    def invite(self, *, device: Device | str = "phone", display: bool = False) -> Self:
        """Seat another device in this room: a player, or a display that only watches."""
        __tracebackhide__ = True
        most = self.engine.room.max_players
        if most == 1 or not self.room.has_space(display=display):
            raise RuntimeError(f"The room is closed or full: the game has max_players={most}.")
        guest = type(self)(self._table.invite(choose_device(device), display=display))
        self.settle()
        return guest

    def revisit(self) -> Self:
        """Leave, and come back to a new room with the settings that this device saved."""
        __tracebackhide__ = True
        self.leave()
        return self.new_tab()

    def new_tab(self) -> Self:
        """Open the game again on this device, in a new room, and keep this page open too."""
        __tracebackhide__ = True
        again = type(self)(self._page.revisit())
        again.settle()
        return again

    def stranger(self, *, device: Device | str = "phone") -> Self:
        """Open a new room on another device. It shares the game's settings and leaderboards."""
        __tracebackhide__ = True
        other = type(self)(self._page.stranger(choose_device(device)))
        other.settle()
        return other

    def _aim(self, target: Target, text: str | None, at: Point | None) -> Vector2:
        __tracebackhide__ = True
        if not isinstance(target, str | Entity | None) or (at is None) == (target is text is None):
            raise TypeError('Say where, in one way: a name, an object, text="..." or at=(x, y).')
        if at is not None:
            return checks.point(at)
        entity = target if isinstance(target, Entity) else self.find(target, text=text)
        if isinstance(entity, Object) and not entity.shown:
            raise LookupError(f"{entity!r} is hidden. To aim there anyway, use at=locate(...).")
        return self.locate(entity)

    def _touch(self, phase: Phase, finger: Finger) -> None:
        __tracebackhide__ = True
        self._page.touch(phase, finger._id, finger.position)
        self.settle()

    def _cancel_touches(self, fingers: list[Finger]) -> None:
        __tracebackhide__ = True
        self._page.cancel_touches()
        self.settle()

    def _require_seat(self) -> None:
        __tracebackhide__ = True
        if self._page.seat not in self.room.players:
            raise RuntimeError("The seat was given up or has expired. Use revisit().")
