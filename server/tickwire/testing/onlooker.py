"""The verbs that look at a game, and that let its time pass."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from tickwire.engine import Engine, Player
from tickwire.geometry import Point, Vector2, checks
from tickwire.protocol.server import Cue
from tickwire.replay import RecordingRoom
from tickwire.scene import Entity, Object
from tickwire.testing import lookup
from tickwire.testing.finger import FRAME
from tickwire.testing.sandbox import Sandbox
from tickwire.testing.table import Page
from tickwire.testing.wires import Wire

Target = str | Entity | None


class Onlooker:
    """A seated device that has yet to be given hands."""

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page
        self._table = page.table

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
        """The room's engine, as `setup` was given it."""
        return self._table.room.engine

    @property
    def _wire(self) -> Wire:
        return self._page.table.room.wires[self._page.seat]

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
        """All that this player sees by that `name` or `text`, with what is shown first."""
        return lookup.find_all(self.player, name, text)

    def locate(self, target: Target = None, *, text: str | None = None) -> Vector2:
        """The middle of an object, shown or not. Under `lag`, that is where the player sees it."""
        __tracebackhide__ = True
        entity = target if isinstance(target, Entity) else self.find(target, text=text)
        if self._wire.sight and (self._wire.slow or self._wire.outbound):
            return self._wire.sight.centre_of(entity)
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
            if lookup.holds(done):
                return
            self.step()
        if not done():
            raise AssertionError(f"The condition was still false after {seconds:g} s of game time.")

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
