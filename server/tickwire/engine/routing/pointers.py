"""What a finger and a mouse button share: an owner that is fixed at the press."""

from __future__ import annotations

from dataclasses import dataclass

from tickwire.engine.dispatch import Origin
from tickwire.model import Grab, PlayerCore


@dataclass(slots=True, eq=False)
class Press:
    """One held finger or mouse button."""

    player: PlayerCore
    pointer: int
    grab: Grab | None = None
    gameplay: bool = True
    """Whether gameplay hears this press."""
    mirror: Press | None = None
    """The mouse button that stands for this finger, or the finger that stands for this button."""
    is_mirror: bool = False

    @property
    def origin(self) -> Origin:
        return Origin(self.player, self.pointer, self.grab is not None)
