"""What the gesture events pass. Places and distances are in canvas units."""

from typing import Literal, NamedTuple

from tickwire.geometry import Vector2

Phase = Literal["start", "move", "end", "cancel"]


class Pan(NamedTuple):
    """One finger sliding. `delta` is since the last event, and `translation` since the press."""

    phase: Phase
    position: Vector2
    delta: Vector2
    translation: Vector2
    velocity: Vector2
    """Units a second, over the last tenth of a second."""


class Pinch(NamedTuple):
    """Two fingers moving. `position` is midway between them, and `delta` is how far that moved.

    `scale` and `rotation`, in degrees, are measured from when the second finger came down.
    `factor` is the change of scale since the last event.
    """

    phase: Phase
    position: Vector2
    delta: Vector2
    scale: float
    factor: float
    rotation: float


class Swipe(NamedTuple):
    """A finger that lifted while moving fast. `position` is where it came down."""

    direction: Literal["left", "right", "up", "down"]
    position: Vector2
    velocity: Vector2


class Tap(NamedTuple):
    """A long press, or the second tap of a double tap."""

    position: Vector2
