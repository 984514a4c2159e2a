"""The verbs of a test: what one person does with one device."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Self

from tickwire.errors import TickwireError
from tickwire.geometry import Point, checks
from tickwire.testing import lookup, reports
from tickwire.testing.desk_verbs import DeskVerbs
from tickwire.testing.devices import Device, choose_device
from tickwire.testing.onlooker import Target
from tickwire.testing.touch_verbs import TouchVerbs


class Visitor(TouchVerbs, DeskVerbs):
    """One seated device. Places are in canvas units, and time passes only in `step` and `wait`.

    Every verb returns once its effect has landed, and raises HandlerFailed if a handler did.
    A verb that takes a place takes a name, an object, `text="..."` or `at=(x, y)`.
    """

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
        """Show the page again, after `background`."""
        __tracebackhide__ = True
        self._page.set_hidden(False)
        self.settle()

    def lag(self, latency: float = 0.0, jitter: float = 0.0, bandwidth: float = 0.0) -> None:
        """Make a round trip take `latency` seconds of game time, and up to `jitter` more.

        `bandwidth` is the bits a second that the link carries toward the page, or 0 for no limit.
        From then on a verb returns once it is sent, and its effect lands in later steps.
        """
        given = {"latency": latency, "jitter": jitter, "bandwidth": bandwidth}
        checked = [checks.checked(name, checks.not_negative, n) for name, n in given.items()]
        self._wire.slow_down(*checked)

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

    def restart_server(self) -> None:
        """Stop the server and start it again. A shared room is restored, with a new engine.

        Every connected page comes back to its seat, and keeps its lag. `engine.random` gives fresh
        numbers, which are the same in each run of the test.
        """
        __tracebackhide__ = True
        self._require_seat()
        if self.engine.room.max_players == 1 and not self.engine.room.settings:
            raise TickwireError("A room for one is restored only if it has engine.room.settings.")
        self.cancel_all()
        table = self._page.table
        wires = table.room.wires
        table.restart(Random(repr(self.engine.random.getstate())).getrandbits(48))
        self.settle()
        for seat in self.room.players:
            table.room.wires[seat].slow_down(
                wires[seat].latency, wires[seat].jitter, wires[seat].bandwidth
            )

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

    def ask(self, request: str, *, until: Callable[[], object], seconds: float = 60.0) -> None:
        """Show a `request` on the phone, and run in real time until `until()` is true.

        The person's input is then held back until the next verb. The test fails if that takes
        more than `seconds`, and is skipped if the run has no person to ask.
        """
        __tracebackhide__ = True
        if not callable(until):
            raise TypeError(f"until takes a function, such as lambda: cancels, not {until!r}.")
        request = checks.checked("request", checks.text, request)
        seconds = checks.checked("seconds", checks.positive, seconds)

        def done() -> bool:
            __tracebackhide__ = True
            self._table.failures.check()
            return lookup.holds(until)

        self.settle()
        if not self._page.ask(request, done, seconds) and not until():
            raise AssertionError(f"{request!r} was still not done after {seconds:g} seconds.")

    def replay_report(
        self,
        report: Path | str,
        trial: str | None = None,
        *,
        on: Target | Point = None,
    ) -> None:
        """Do to this game what a device did in Touch Lab, with the same timing in game time.

        `report` is the report's JSON file, and `trial` one of its trials, or None for each in
        turn. The device's screen is stretched over the canvas. If `on` gives a name, an object
        or a point, each trial is shifted so that its first finger lands there.
        """
        __tracebackhide__ = True
        reports.replay(self, Path(report), trial, on)

    def _require_seat(self) -> None:
        __tracebackhide__ = True
        if self._page.seat not in self.room.players:
            raise RuntimeError("The seat was given up or has expired. Use revisit().")
