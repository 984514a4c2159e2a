"""Recognises gestures in one player's fingers. It only watches, so touch events are unchanged."""

from __future__ import annotations

import math
from collections import deque
from typing import TYPE_CHECKING, TypeVar

from tickwire.engine.dispatch import Origin
from tickwire.events import Event
from tickwire.geometry import Vector2
from tickwire.input.gestures import Pan, Phase, Pinch, Swipe, Tap
from tickwire.model import PlayerCore

if TYPE_CHECKING:
    from tickwire.engine.routing import Routers

G = TypeVar("G", Swipe, Tap)

# Distances are in the screen's CSS pixels, so that a gesture feels the same on any canvas.
_SLOP, _SWIPE_DISTANCE, _DOUBLE_TAP_DISTANCE = 10, 40, 40
_SWIPE_SECONDS, _DOUBLE_TAP_SECONDS, _LONG_PRESS_SECONDS = 0.25, 0.3, 0.5
_VELOCITY_SECONDS = 0.1
_ROUNDING = 1e-9


class _Stream:
    """One continuous gesture, which ends exactly once if its start was heard."""

    def __init__(self, routers: Routers, origin: Origin, event: Event[Pan] | Event[Pinch]) -> None:
        self._dispatch, self._origin = routers.dispatch, origin
        self._event: Event[Pan | Pinch] = event
        self._heard = event.enabled and len(event) > 0

    def tell(self, gesture: Pan | Pinch) -> None:
        if self._heard:
            ends = gesture.phase in ("end", "cancel")
            tell = self._dispatch.tell_release if ends else self._dispatch.tell
            tell(self._origin, self._event, gesture)


class Recogniser:
    """A first finger may pan, swipe or tap. A second ends that and pinches. Others are ignored."""

    def __init__(self, routers: Routers, player: PlayerCore) -> None:
        self._routers, self._events, self._player = routers, routers.events, player
        self._origin = Origin(player)
        self._fingers: dict[int, Vector2] = {}
        self._stream: _Stream | None = None
        self._alone = self._still = False
        """Whether one finger has been alone since it came down, and whether it has stayed put."""
        self._trail: deque[tuple[float, Vector2]] = deque(maxlen=64)
        self._pressed_at, self._start = 0.0, Vector2()
        self._first_span = self._last_centre = Vector2()
        self._scale, self._rotation = 1.0, 0.0
        self._last_tap: tuple[float, Vector2] | None = None

    def start(self, pointer: int, at: Vector2) -> None:
        if len(self._fingers) == 2:
            return
        self._finish("end")
        self._fingers[pointer] = at
        self._alone = self._still = len(self._fingers) == 1
        if self._alone:
            self._origin, self._pressed_at, self._start = (
                Origin(self._player, pointer),
                self._now,
                at,
            )
            self._trail = deque([(self._now, at)], maxlen=64)
        else:
            self._last_centre, self._first_span = self._pair()
            self._scale, self._rotation, self._last_tap = 1.0, 0.0, None

    def move(self, pointer: int, at: Vector2) -> None:
        if self._fingers.get(pointer, at) == at:
            return
        self._fingers[pointer] = at
        if self._stream is not None:
            self._stream.tell(self._describe("move"))
        elif len(self._fingers) == 2 or (self._alone and self._pixels(at, self._start) >= _SLOP):
            self._still, self._last_tap = False, None
            event = self._events.on_pan if self._alone else self._events.on_pinch
            self._stream = _Stream(self._routers, self._origin, event)
            self._stream.tell(self._describe("start"))

    def end(self, pointer: int, at: Vector2) -> None:
        if pointer not in self._fingers:
            return
        self.move(pointer, at)
        since, before = self._recent(_SWIPE_SECONDS)
        swiped = self._alone and self._pixels(at, before) >= _SWIPE_DISTANCE
        self._finish("end")
        if swiped:
            x, y = velocity = (at - before) / since
            across = abs(x) > abs(y)
            way = ("right" if x > 0 else "left") if across else ("down" if y > 0 else "up")
            swipe = Swipe(way, self._start, velocity)  # type: ignore[arg-type]
            self._tell(self._events.on_swipe, swipe)
        elif self._still:
            self._tap(at)
        self.cancel(pointer)

    def cancel(self, pointer: int) -> None:
        if pointer in self._fingers:
            self._finish("cancel")
            del self._fingers[pointer]
            self._alone = self._still = False

    def check_long_press(self) -> None:
        if self._still and self._now - self._pressed_at >= _LONG_PRESS_SECONDS - _ROUNDING:
            self._still, self._last_tap = False, None
            self._tell(self._events.on_long_press, Tap(self._start))

    def _tap(self, at: Vector2) -> None:
        last, self._last_tap = self._last_tap, (self._now, at)
        soon = last and self._pressed_at - last[0] <= _DOUBLE_TAP_SECONDS + _ROUNDING
        if last and soon and self._pixels(at, last[1]) <= _DOUBLE_TAP_DISTANCE:
            self._last_tap = None
            self._tell(self._events.on_double_tap, Tap(at))

    def _tell(self, event: Event[G], gesture: G) -> None:
        if len(event):  # The inspector would list every gesture of a game that uses none.
            self._routers.dispatch.tell(self._origin, event, gesture)

    def _finish(self, phase: Phase) -> None:
        stream, self._stream = self._stream, None
        if stream is not None:
            stream.tell(self._describe(phase))

    def _describe(self, phase: Phase) -> Pan | Pinch:
        if self._alone:
            [at], last = self._fingers.values(), self._trail[-1][1]
            since, before = self._recent(_VELOCITY_SECONDS)
            self._trail.append((self._now, at))
            velocity = Vector2() if phase == "cancel" else (at - before) / since
            return Pan(phase, at, at - last, at - self._start, velocity)
        centre, span = self._pair()
        scale = max(span.length(), 1.0) / max(self._first_span.length(), 1.0)
        turned = span.angle() - self._first_span.angle()
        self._rotation += math.remainder(turned - self._rotation, 360)
        moved, factor = centre - self._last_centre, scale / self._scale
        self._last_centre, self._scale = centre, scale
        return Pinch(phase, centre, moved, scale, factor, self._rotation)

    def _recent(self, seconds: float) -> tuple[float, Vector2]:
        """How far back it can look, up to these seconds, and where the finger was then."""
        earliest = self._now - seconds
        time, at = next(
            (p for p in reversed(self._trail) if p[0] <= earliest + _ROUNDING), self._trail[0]
        )
        return max(self._now - max(time, earliest), 1 / 60), at

    def _pair(self) -> tuple[Vector2, Vector2]:
        first, second = self._fingers.values()
        return (first + second) / 2, second - first

    def _pixels(self, a: Vector2, b: Vector2) -> float:
        view = self._player.view
        return view.to_screen(a).distance(view.to_screen(b))

    @property
    def _now(self) -> float:
        return self._routers.clock.real_time
