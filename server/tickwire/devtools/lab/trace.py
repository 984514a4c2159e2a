"""The evidence of one trial: two logs that were kept apart.

Times are milliseconds since the trial began, each by its own side's clock, so they are never
compared across the logs. The lab's canvas is the page, so both use CSS pixels.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from tickwire.protocol.client import Coordinate, Count, DeviceId

MAX_EVENTS = 250

Time = Annotated[float, Meta(ge=-1e15, le=1e15)]
PageKind = Literal["blur", "hidden", "pagehide", "load", "rotate", "offline"]


class BrowserEvent(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """Something that the browser told the page. Only each finger's last move is kept.

    `empty` means that the browser showed no finger to be down, without having ended them all.
    A finger's `up` or `cancel` can come after an event of the page that has already ended it.
    """

    kind: Literal["down", "move", "up", "cancel", "empty"] | PageKind
    time: Time
    id: DeviceId = 0
    x: Coordinate = 0.0
    y: Coordinate = 0.0
    synthetic: bool = False
    delayed: bool = False
    """Whether it had to wait for a new connection, so that the input itself may have been lost."""
    arrived: Count = 0
    """How long the engine's log was when this reached the server.

    It travels behind the input that it caused, so by then the engine must have acted.
    """


class EngineEvent(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A touch event that a game's handler received. `quiet` marks a silence on the link."""

    kind: Literal["start", "move", "end", "cancel", "quiet"]
    time: Time
    pointer: Count = 0
    x: Coordinate = 0.0
    y: Coordinate = 0.0
    touches: Count = 0
    """What `input.num_touches()` was inside the handler."""


class Trace(Struct, forbid_unknown_fields=True):
    browser: Annotated[list[BrowserEvent], Meta(max_length=MAX_EVENTS)]
    engine: Annotated[list[EngineEvent], Meta(max_length=MAX_EVENTS)]
    finger_limit: Count = 16
    overflowed: bool = False
    """Whether a log filled up, and both were then left as they stood."""
