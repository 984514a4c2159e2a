"""What a finger and a mouse button share: an owner that is fixed at the press."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from tickwire.engine.dispatch import Origin
from tickwire.scene import Grab

if TYPE_CHECKING:
    from tickwire.engine.core import Engine
    from tickwire.player import Player


@dataclass(slots=True, eq=False)
class Press:
    """One held finger or mouse button."""

    player: Player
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


def offer_to_widgets(engine: Engine, press: Press, x: float, y: float) -> None:
    """Give a new press to the topmost widget under it, if there is one."""
    engine._settle()
    systems = press.player._input_systems()
    taker = None
    for system in systems:
        press.grab = system._grab(press.player, press.pointer, x, y)
        if press.grab is not None:
            taker = system
            break
    for system in systems:
        if system is not taker:
            engine._dispatch.run(press.origin, system._press_elsewhere, press.player)
    if press.grab is not None:
        press.gameplay = not engine.ignore_events_handled_by_ui
        engine._dispatch.run(press.origin, press.grab.press, x, y)


def on_canvas(engine: Engine, x: float, y: float) -> bool:
    """Whether a press may start here. Once started, it is followed anywhere."""
    width, height = engine.canvas_size
    return engine.allow_events_out_canvas or (0 <= x <= width and 0 <= y <= height)
