"""Joins a scene's widgets to the engine's input and frames."""

from __future__ import annotations

from collections.abc import Iterable, Sequence, Sized
from typing import TYPE_CHECKING

from tickwire.geometry import Vector2
from tickwire.model import Drawable, Grab, InputSystem, Node, PlayerCore, SceneCore, UIEventState
from tickwire.scene import Node2D
from tickwire.ui import notes
from tickwire.ui.focus import Focus
from tickwire.ui.hold import Hold
from tickwire.ui.hover import Hover
from tickwire.ui.layout import Layout
from tickwire.ui.picking import Targets, face_to_canvas, to_scene
from tickwire.ui.scroll_grab import ScrollGrab
from tickwire.ui.scroll_views import ScrollViews
from tickwire.ui.scrolling import Scroller

if TYPE_CHECKING:
    from tickwire.ui.component import UIComponent

_PROBES = ((0.5, 0.5), (0.1, 0.1), (0.9, 0.1), (0.1, 0.9), (0.9, 0.9))
"""Where a widget is tried to learn whether any of it shows, in fractions of its box."""


class UISystem(InputSystem):
    """Keeps one scene's holds, hover, focus and layout.

    Nothing is polled. A change that could put a widget out of reach calls `doubt`, and the next
    `settle` lets go of whatever is. Those events never fire inside the handler that caused them,
    except when a widget is destroyed, which is its last chance to be heard.
    """

    priority = 20
    animates_while_paused = True

    def __init__(self, scene: SceneCore) -> None:
        super().__init__(scene)
        self.scroll_views = ScrollViews(scene)
        self.targets = Targets(self.scroll_views)
        self.holds: dict[Hold, None] = {}
        self.hover = Hover(self)
        self.focus = Focus(self)
        self.layout = Layout(scene)
        self.last_clicks: dict[PlayerCore, tuple[int, float]] = {}
        self.keys: set[tuple[PlayerCore, int]] = set()
        """The held keys that a widget took."""
        self._doubted = False
        self._setting: tuple[int, UIEventState, Node | None] | None = None
        notes.listen(scene.context.channels)

    @staticmethod
    def peers(scenes: Iterable[SceneCore]) -> list[UISystem]:
        return [s.input_system for s in scenes if isinstance(s.input_system, UISystem)]

    def topmost(self, player: PlayerCore, point: Vector2) -> UIComponent | None:
        """What the player would hit at a canvas point, in any scene."""
        for system in player.input_systems():
            if isinstance(system, UISystem) and (target := system._at(player, point)):
                return target
        return None

    def offers(self, target: UIComponent, player: PlayerCore) -> bool:
        """Whether the player sees this widget in a scene that takes input, covered or not."""
        scene = self.scene
        listening = scene.covered or scene.takes_ui_input
        return listening and player.connected and target._present and scene in player.scenes()

    def reaches(self, target: UIComponent, player: PlayerCore) -> bool:
        """Whether the player could touch this widget, so that keys cannot go behind a dialog."""
        around = self.scroll_views.around(target._node)
        # A row that is out of view can be scrolled to, so its view answers for it.
        node = around[-1].node if around else target._node
        points = [face_to_canvas(player, node, *probe) for probe in _PROBES]
        if not around:
            # Most rows of a long panel are clipped away, and asking every widget is slow.
            alone = Targets(self.scroll_views)
            alone.add(target)
            points = [p for p in points if (at := to_scene(player, self.scene, p)) and alone.at(at)]
        for hit in (self.topmost(player, point) for point in points):
            if hit is target or (around and hit and node in (hit._node, *hit._node.ancestors())):
                return True
        return False

    def pressed_within(self, target: UIComponent) -> None:
        for owner in (target._node, *target._node.ancestors()):
            ui = owner.find(type(target))
            if ui is not None and ui._control is not None:
                ui._control._pressed_within()

    def doubt(self) -> None:
        self._doubted = True

    def forget(self, target: UIComponent) -> None:
        """Let go of a widget that is being destroyed."""
        self.targets.remove(target)
        self.hover.forget(target)
        for hold in [hold for hold in self.holds if hold.target is target]:
            with self.scene.context.roster.acting(hold.player, hold.pointer):
                hold.drop()
        self.focus.forget(target)

    def _at(self, player: PlayerCore, point: tuple[float, float]) -> UIComponent | None:
        with self.scene.as_seen_by(player):
            inside = to_scene(player, self.scene, point)
            return None if inside is None else self.targets.at(inside)

    def _under_wheel(self, player: PlayerCore, x: float, y: float) -> tuple[Scroller, float] | None:
        under = self.topmost(player, player.held.mouse) if self.scroll_views.scrollers else None
        return self.scroll_views.for_wheel(under._node, x, y) if under else None

    def _review(self) -> None:
        self._doubted = False
        for hold in list(self.holds):
            if not hold.valid:
                self.scene.context.dispatch.soon(hold.player, hold.pointer, hold.drop)
        self.hover.review()
        self.focus.review()

    def _warn_if_deaf(self) -> None:
        scene = self.scene
        unasked = scene.ui_events is UIEventState.NOT_SET and not scene.covered
        if scene.context.advice.development and unasked and not scene.takes_ui_input:
            for target in self.targets.in_order():
                if target._control is not None or any(map(len, target.__events__.values())):
                    scene.context.advice.once(
                        f"{target._node!r} takes no input, because {scene!r} has a game camera. "
                        "Put it in a layer of its own, or set scene.ui_events = "
                        "UIEventState.ENABLED."
                    )
                    return

    # The engine's side

    def settle(self) -> None:
        scene = self.scene
        setting = (scene.context.roster.audience, scene.ui_events, scene.camera)
        if setting != self._setting:
            self._setting, self._doubted = setting, True
            self.last_clicks = {p: c for p, c in self.last_clicks.items() if p.connected}
            self.layout.refit()
            self._warn_if_deaf()
        if self._doubted:
            self._review()
        if self.layout.stale:
            self.layout.run()
        if self.scroll_views.scrollers:
            self.scroll_views.settle()
        for hold in self.holds:
            hold.keep_up()

    def work(self) -> Sequence[Sized]:
        return [self.holds, [s for s in self.scroll_views.scrollers.values() if s.gliding]]

    def rested(self, updates: int) -> None:
        for scroller in self.scroll_views.scrollers.values():
            scroller.rested()

    def withdraw(self) -> None:
        self._review()

    def reshaped(self, node: Drawable, field: str) -> None:
        if field in ("visible", "parent"):
            self._doubted = True
        if field in ("z", "order", "parent") and (node.components or node.children):
            self.targets.reordered()
        if field not in ("z", "order") and isinstance(node, Node2D):
            self.layout.reshaped(node, field)
        if self.scroll_views.scrollers and isinstance(node, Node2D):
            self.scroll_views.reshaped(node)

    def unlinked(self, node: Node) -> None:
        if self.scroll_views.scrollers and isinstance(node, Node2D):
            self.scroll_views.reshaped(node)

    def widget_at(self, player: PlayerCore, x: float, y: float) -> Node | None:
        target = self._at(player, (x, y))
        return None if target is None else target._node

    def grab(self, player: PlayerCore, pointer: int, x: float, y: float) -> Grab | None:
        target = self._at(player, (x, y))
        if target is None:
            return None
        hold, around = Hold(target, player, pointer), self.scroll_views.around(target._node)
        return ScrollGrab(hold, around) if around else hold

    def wants_wheel(self, player: PlayerCore, x: float, y: float) -> bool:
        return self._under_wheel(player, x, y) is not None

    def wheel(self, player: PlayerCore, x: float, y: float) -> None:
        if found := self._under_wheel(player, x, y):
            scroller, distance = found
            scroller.jump(scroller.node.offset + distance, player)

    def press_elsewhere(self, player: PlayerCore) -> None:
        self.focus.clear(player)

    def hover_at(self, player: PlayerCore, point: tuple[float, float] | None) -> bool:
        target = None if point is None else self._at(player, point)
        self.hover.move(player, None, target, None if point is None else Vector2(*point))
        return target is not None

    def wants_key(self, player: PlayerCore, key: int | None) -> bool:
        return self.focus.wants_key(player, key)

    def key(self, player: PlayerCore, key: int, down: bool, mods: int) -> None:
        if down:
            repeat = (player, key) in self.keys
            self.keys.add((player, key))
            self.focus.key_down(player, key, mods, repeat=repeat)
        else:
            self.keys.discard((player, key))
            self.focus.key_up(player, key)

    def cancel_key(self, player: PlayerCore, key: int) -> None:
        self.keys.discard((player, key))
        self.focus.cancel_key(player, key)

    def char(self, player: PlayerCore, codepoint: int) -> None:
        self.focus.char(player, codepoint)
