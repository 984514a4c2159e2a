"""Which widget each pointer is over."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from tickwire.geometry import Vector2
from tickwire.model import PlayerCore

if TYPE_CHECKING:
    from tickwire.ui.component import UIComponent
    from tickwire.ui.system import UISystem


class Hover:
    """Follows each enter with one leave, unless the widget is destroyed first.

    A pointer is known by its player and its `finger`, which for the mouse is None.
    """

    def __init__(self, system: UISystem) -> None:
        self._system = system
        self._over: dict[tuple[PlayerCore, int | None], tuple[UIComponent, Vector2]] = {}

    def move(
        self,
        player: PlayerCore,
        finger: int | None,
        target: UIComponent | None,
        point: Vector2 | None,
    ) -> None:
        """Put a pointer over a widget, or over none. With no point, it leaves where it last was."""
        before, last = self._over.pop((player, finger), (None, Vector2()))
        point = point or last
        if before is not None and before is not target:
            before._fire(before.on_pointer_leave, player, point)
        if target is not None and target._node.alive and target._system is self._system:
            self._over[player, finger] = target, point
            if before is not target:
                target._fire(target.on_pointer_enter, player, point)

    def review(self) -> None:
        """Leave the widgets that have gone out of reach."""
        for (player, finger), (target, _) in list(self._over.items()):
            if not self._system.offers(target, player):
                player.context.dispatch.soon(player, finger, partial(self._leave, player, finger))

    def forget(self, target: UIComponent) -> None:
        for key in [key for key, (over, _) in self._over.items() if over is target]:
            del self._over[key]

    def _leave(self, player: PlayerCore, finger: int | None) -> None:
        self.move(player, finger, None, None)
