"""How a scroll view moves: under a pointer, by itself, and to show a row."""

from __future__ import annotations

from collections import deque
from typing import TYPE_CHECKING

from tickwire.geometry import Vector2
from tickwire.model import PlayerCore
from tickwire.scene import Node2D
from tickwire.ui import motion
from tickwire.ui.control import Gesture
from tickwire.ui.picking import to_face
from tickwire.ui.scroll_content import Content, Span

if TYPE_CHECKING:
    from tickwire.ui.scroll_view import ScrollViewNode

WHEEL_UNITS = 100.0
BAR_GRIP, SHORTEST_BAR = 16.0, 32.0
_CATCHING_SPEED = 60.0
"""A press on a list that is moving faster than this stops it, and presses no row."""
_FLING_SECONDS = 0.1
_MOST_DISAGREEMENT_SECONDS = 0.2


class Scroller:
    """One view's motion. Offsets run right or down from the start of its content."""

    def __init__(self, node: ScrollViewNode) -> None:
        self.node = node
        self.content = Content(self)
        self._clock = node.scene.context.clock
        self._time = self._clock.real_time
        self._up = node.scene.y_is_up
        self._told = 0.0
        self._caller: tuple[PlayerCore, float, float] | None = None
        """Who may refine the last catch or fling, until when, and by how many units."""
        self._leader: PlayerCore | None = None
        """The player who is moving it, and whose page therefore shows it ahead of the server."""

    @property
    def axis(self) -> int:
        return int(self.node.handle.axis == "y")

    @property
    def length(self) -> float:
        return self.node.handle.size[self.axis]

    @property
    def rushing(self) -> bool:
        return abs(self.node.velocity) > _CATCHING_SPEED

    @property
    def gliding(self) -> bool:
        least, most = self.limits()
        return bool(self.node.velocity) or not least <= self.node.offset <= most

    def rested(self) -> None:
        self._time = self._clock.real_time

    def along(self, point: Vector2) -> float:
        """How far a point of the view's own coordinates is from its top or left edge."""
        x, y, _, height = self.node.bounds()
        return point.x - x if not self.axis else y + height - point.y if self._up else point.y - y

    def limits(self) -> Vector2:
        """The least and greatest offsets at rest."""
        if self._up != self.node.scene.y_is_up:
            self._up = not self._up
            self.content.touch(self.node)
        start, end = self.content.whole()
        return Vector2(start, max(0.0, end - self.length))

    def shown(self) -> list[Node2D]:
        """The descendants that may be in view, from the top down."""
        return self.content.near(Span(self.node.offset, self.node.offset + self.length))

    def can_go(self, distance: float) -> bool:
        least, most = self.limits()
        offset = self.node.offset
        return (distance > 0 and offset < most) or (distance < 0 and offset > least)

    def jump(self, offset: float, leader: PlayerCore | None = None) -> None:
        """Go straight to an offset. A `leader`'s page has done so already."""
        (least, most), self._leader = self.limits(), leader
        self.node.offset, self.node.velocity = max(least, min(most, offset)), 0.0

    def reveal(self, row: Node2D) -> None:
        """Scroll as little as will show a descendant, or the start of one that is too long."""
        self.limits()
        if (span := self.content.span_of(row)) is not None:
            wanted = min(span.start, max(self.node.offset, span.end - self.length))
            if wanted != self.node.offset:
                self.jump(wanted)

    def bar(self) -> tuple[float, float]:
        """The scroll bar's length, and how many units the content moves for each of the bar's."""
        (least, most), length = self.limits(), self.length
        if most <= least or length <= SHORTEST_BAR:
            return 0.0, 0.0
        bar = max(SHORTEST_BAR, length * length / (length + most - least))
        return bar, (most - least) / (length - bar)

    def on_bar(self, point: Vector2) -> bool:
        view, face, (bar, gearing) = self.node.handle, to_face(self.node, point), self.bar()
        if face is None or not (bar and view.show_bar):
            return False
        along = face[self.axis] - (self.node.offset - self.limits().x) / gearing
        return 0 <= along <= bar and view.size[1 - self.axis] - face[1 - self.axis] <= BAR_GRIP

    def set_velocity(self, player: PlayerCore, velocity: float) -> None:
        """Catch or fling the list. The player's page, which timed it better, may `refine` that."""
        slack = abs(self.node.velocity) * _MOST_DISAGREEMENT_SECONDS
        self._caller = player, self._clock.real_time + _MOST_DISAGREEMENT_SECONDS, slack
        self.node.velocity = max(-motion.MOST_SPEED, min(motion.MOST_SPEED, velocity))
        self._time, self._leader = self._clock.real_time, player

    def refine(self, player: PlayerCore, value: float) -> None:
        """Take a page's own offset for its catch, or its own velocity for its fling."""
        if self._caller is None or self._caller[0] is not player:
            return
        (_, deadline, slack), node, self._caller = self._caller, self.node, None
        if self._clock.real_time > deadline:
            return
        if node.held:
            node.offset = max(node.offset - slack, min(node.offset + slack, value))
        else:
            node.velocity = max(-motion.MOST_SPEED, min(motion.MOST_SPEED, value))

    def stop(self) -> None:
        self.node.velocity, self._caller = 0.0, None

    def settle(self) -> None:
        """Follow the content, and let real time pass, since widgets work during a pause."""
        node, now = self.node, self._clock.real_time
        seconds, self._time = now - self._time, now
        limits = self.limits()
        if limits != node.limits:
            node.limits = limits
            if not (node.held or node.velocity):
                self.jump(node.offset)
        if seconds and not node.held:
            node.offset, node.velocity = motion.glide(node.offset, node.velocity, limits, seconds)
        if self._leader is not None and node.offset != self._told:
            node.scene.shown_ahead(node.pose, self._leader)

    def take_news(self) -> bool:
        """Whether the offset has changed since this was last asked."""
        told, self._told = self._told, self.node.offset
        return told != self._told


class Scroll(Gesture):
    """Moves the content with a pointer or, given the bar's gearing, the bar."""

    def __init__(self, scroller: Scroller, gearing: float = 0.0) -> None:
        self._scroller, self._node, self._gearing = scroller, scroller.node, gearing
        self._context = scroller.node.scene.context
        self._trail: deque[tuple[float, float]] = deque(maxlen=64)

    def begin(self, point: Vector2) -> None:
        self._node.held = True
        self._scroller.set_velocity(self._context.roster.current, 0.0)
        self.move(point)

    def move(self, point: Vector2) -> None:
        scroller, node, face = self._scroller, self._node, to_face(self._node, point)
        if face is None:
            return
        place = face[scroller.axis]
        step = place - self._trail[-1][1] if self._trail else 0.0
        self._trail.append((self._context.clock.real_time, place))
        if step and self._gearing:
            scroller.jump(node.offset + step * self._gearing, self._context.roster.current)
        elif step:
            node.offset = motion.pull(node.offset, -step, scroller.limits(), scroller.length)

    def end(self) -> None:
        now = self._context.clock.real_time
        recent = [sample for sample in self._trail if now - sample[0] <= _FLING_SECONDS + 1e-9]
        # Samples share their frame's time, and only the last of a frame is true to it.
        places = list(dict(recent).items())
        flung = len(places) > 1 and not self._gearing
        speed = (places[0][1] - places[-1][1]) / (places[-1][0] - places[0][0]) if flung else 0.0
        self._node.held = False
        self._scroller.set_velocity(self._context.roster.current, speed)

    def cancel(self) -> None:
        self._node.held = False
        self._scroller.stop()
