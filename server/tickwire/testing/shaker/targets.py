"""What a player could press now."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from tickwire.geometry import Rect, Vector2
from tickwire.scene import Node2D, Object, Object3D
from tickwire.testing.shaker.pictures import label_of
from tickwire.testing.shaker.steps import Step
from tickwire.testing.visitor import Visitor
from tickwire.ui import Button, UIComponent
from tickwire.ui.picking import face_to_canvas
from tickwire.ui.system import UISystem

CANVAS = "the canvas"

_MARGIN = 4
_MOST_ALIKE = 3
_MOST_OBJECTS = 16
_SPOTS = ((0.5, 0.5), (0.2, 0.2), (0.8, 0.2), (0.2, 0.8), (0.8, 0.8))
_GRID = (0.5, 0.15, 0.85)
_PAGE = (0.85, 0.15)
"""Where along a list a drag starts and ends."""


class Target(NamedTuple):
    press: Step
    at: Vector2
    name: str
    """Tells it from other targets, and stays the same from screen to screen."""
    is_widget: bool
    slides: bool
    """Whether its first trial should move the finger, which would spoil a button's click."""
    area: Rect

    @property
    def owner(self) -> str:
        """Who hears the finger."""
        return self.name if self.is_widget else CANVAS

    def point(self, point: Vector2) -> tuple[int, int]:
        """The nearest whole point that is on the screen."""
        x, y, width, height = self.area
        return round(min(max(point.x, x), x + width)), round(min(max(point.y, y), y + height))


def survey(who: str, visitor: Visitor) -> list[Target]:
    """Each widget in reach; objects, which a game may hit-test itself; and the bare canvas."""
    x, y, width, height = visitor.player.view.safe_area
    area = Rect(x + _MARGIN, y + _MARGIN, width - 2 * _MARGIN, height - 2 * _MARGIN)
    systems = UISystem.peers(visitor.player.__core__.scenes())

    def widget_at(point: Vector2) -> UIComponent | None:
        return systems[0].topmost(visitor.player.__core__, point) if systems else None

    def target(point: Vector2, name: str, widget: Object | None = None) -> Target:
        press = _aim(who, visitor, point, widget)
        slides = widget is not None and not isinstance(widget, Button)
        return Target(press, point, name, widget is not None, slides, area)

    widgets, alike = [], Counter[str]()
    for ui in (ui for system in systems for ui in system.targets.in_order()):
        spots = (face_to_canvas(visitor.player.__core__, ui.object.__core__, *s) for s in _SPOTS)
        point = next(
            (p for p in map(_whole, spots) if area.contains(p) and widget_at(p) is ui), None
        )
        name = f"{label_of(ui.object.__core__)} {_words(ui.object)}".strip()
        if point is not None:
            alike[name] += 1
            widgets.append(target(point, name + "'" * min(alike[name] - 1, _MOST_ALIKE), ui.object))
    grid = {
        f"{across}, {down}": _whole(Vector2(x + across * width, y + down * height))
        for down, across in product(_GRID, _GRID)
    }
    objects = [(name, p) for name, p in _objects(visitor) if area.contains(p)][:_MOST_OBJECTS]
    bare = [target(p, name) for name, p in (*grid.items(), *objects) if widget_at(p) is None]
    return widgets + bare


def page_turns(who: str, visitor: Visitor) -> Iterator[tuple[str, Step, int]]:
    """For each list with more to show: its label, a drag that scrolls it, and how many it takes."""
    player = visitor.player.__core__
    for system in UISystem.peers(player.scenes()):
        for node, scroller in system.scroll_views.scrollers.items():
            ends = [(0.4, share) if scroller.axis else (share, 0.4) for share in _PAGE]
            start, end = (_whole(face_to_canvas(player, node, *spot)) for spot in ends)
            under, page = system.topmost(player, start), scroller.length * (_PAGE[0] - _PAGE[1])
            inside = under and scroller in system.scroll_views.around(under.object.__core__)
            if inside and page and all(map(visitor.player.view.safe_area.contains, (start, end))):
                options = (("at", tuple(map(int, start))), ("to", tuple(map(int, end))))
                turns = math.ceil((scroller.limits().y - scroller.node.offset) / page)
                yield label_of(node), Step(who, "drag", options=options), turns


def _aim(who: str, visitor: Visitor, point: Vector2, widget: Object | None) -> Step:
    """Press by name or by text where that is exact, since such a test outlives a new layout."""
    if widget is not None and _whole(visitor.locate(widget)) == point:
        if isinstance(widget.name, str) and widget.name and visitor.find(widget.name) is widget:
            return Step(who, "press", (widget.name,))
        if (text := _words(widget)) and visitor.find_all(text=text)[:1] == [widget]:
            return Step(who, "press", options=(("text", text),))
    return Step(who, "press", options=(("at", (int(point.x), int(point.y))),))


def _objects(visitor: Visitor) -> Iterator[tuple[str, Vector2]]:
    """The middle of a few shown objects of each label, named ones first."""
    nodes = [node for scene in visitor.player.__core__.scenes() for node in scene.drawables()]
    alike = Counter[str]()
    for node in sorted(nodes, key=lambda node: not node.name):
        solid = (
            node.bounds().width if isinstance(node, Node2D) else isinstance(node.handle, Object3D)
        )
        if solid and alike[label := label_of(node)] < _MOST_ALIKE and node.handle.shown:
            alike[label] += 1
            with suppress(LookupError):
                yield f"{label} {alike[label]}", _whole(visitor.locate(node.handle))


def _words(widget: Object) -> str:
    return widget.label if isinstance(widget, Button) else ""


def _whole(point: Vector2) -> Vector2:
    return Vector2(round(point.x, 0), round(point.y, 0))
