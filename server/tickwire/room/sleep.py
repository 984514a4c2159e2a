"""When a room's steps would change nothing but its clocks."""

from __future__ import annotations

from collections.abc import Sized
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from tickwire.engine.core import EngineCore
    from tickwire.room.seats import Seats

_HEARTBEAT_SECONDS = 1.0
"""A page gives up after 1.5 s with no frame at the soonest, so this leaves room for jitter."""


class Sleep(NamedTuple):
    """Leave to put off steps, which `Room.skip` then makes up for."""

    seconds: float
    """How much time may be skipped before a step is due."""
    alarms: tuple[Sized, ...]
    """Empty collections. One fills if the room is changed from outside, perhaps by a thread."""


def plan_sleep(core: EngineCore, seats: Seats, now: float) -> Sleep | None:
    limits = core.context.limits
    alarms = core.work(drawing=seats.watched)
    if any(alarms):
        return None
    alarms += core.services.saves.written, core.services.saves.boards.outputs
    # A hidden page's timers crawl, so only a frame makes it speak.
    heartbeat = min(_HEARTBEAT_SECONDS, limits.silence_seconds / 2)
    waits = [heartbeat, *(limits.seat_seconds - waited for waited in seats.absence.values())]
    for link in seats.links.values():
        if link.owed:
            return None
        alarms += link.player.cues, link.player.flashes
        waits += link.sent_at + heartbeat - now, limits.silence_seconds - link.silence
    return None if any(alarms) else Sleep(min(waits), tuple(alarms))
