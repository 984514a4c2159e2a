"""All of one engine's services, as the frame sees them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tickwire.events import EventSource

if TYPE_CHECKING:
    from tickwire.engine import Engine


class Services:
    """Holds an engine's services, and delivers their results when a frame opens."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def deliver(self, dt: float) -> None:
        """Fire the results that have arrived. Runs first in every frame, even while paused."""

    def event_sources(self) -> list[EventSource]:
        """The services that exist so far."""
        return []

    def close(self) -> None:
        """Drop all that is queued: the engine has shut down."""
