"""Pivots and alignments that are named by the screen's top and bottom, as Doriax's are."""

from __future__ import annotations

from tickwire.model import Node, SceneCore, System
from tickwire.scene import SpriteNode, Text
from tickwire.scene.text import TextNode
from tickwire.ui.anchors import LayoutComponent

# Typical of a sans-serif font, in font sizes.
ADVANCE, ASCENT, DESCENT, LINE = 0.55, 0.93, -0.24, 1.2
_ROOM_TO_SPARE = 1.25


class _UprightSystem(System):
    priority = 15

    def __init__(self, scene: SceneCore) -> None:
        super().__init__(scene)
        self._up = scene.y_is_up

    def settle(self) -> None:
        if self._up != self.scene.y_is_up:
            self._up = not self._up
            for node in tuple(self.scene.nodes.values()):
                restand(node)


class Upright:
    """Once it has been told to `follow`, it stands again whenever its scene's y axis turns over."""

    following = False

    def __init__(self, node: Node) -> None:
        self.node = node

    def follow(self, **settings: object) -> None:
        vars(self).update(settings)
        self.node.scene.get(_UprightSystem).settle()
        self.following = True
        self.stand()

    def stand(self) -> None:
        raise NotImplementedError


def restand(node: Node) -> None:
    for each in tuple((node.components or {}).values()):
        if isinstance(each, Upright) and each.following:
            each.stand()


class ScreenPivot(Upright):
    node: SpriteNode
    preset = (0.0, 0.0)
    """Fractions of the sprite's size, from the bottom left of the screen."""

    def stand(self) -> None:
        x, y = self.preset
        self.node.handle.pivot = x, y if self.node.scene.y_is_up else 1 - y


class TextPlacement(Upright):
    """What a game has asked of a text. The rest follows from its anchors and the camera."""

    node: TextNode
    width = height = 0.0
    align = vertical_align = ""
    centered: bool | None = None
    on_baseline = False

    def stand(self) -> None:
        text, layout, outer = self.node.handle, self.node.find(LayoutComponent), self.node.outer
        points, width, height = layout and layout.anchor_points, self.width, self.height
        in_cell = outer is not None and outer.arranges
        if in_cell:  # A container shares its room out by size, so the text must claim one.
            guess = estimate_size(text)
            text.size = width or guess[0] * _ROOM_TO_SPARE, height or guess[1]
        across = 0.5 * bool(self.centered)
        down = float(self.node.scene.y_is_up and not height and not in_cell)
        if points:
            across = points.left if points.left == points.right and not width else across
            down = points.top if points.top == points.bottom and not height else 0
        text.align = self.align or {0.5: "center", 1: "right"}.get(across, "left")
        standing = {0.5: "middle", 1: "bottom"}.get(down, "top")
        on_line = self.on_baseline and not points
        text.vertical_align = self.vertical_align or ("baseline" if on_line else standing)
        if self.centered is not None:
            text.pivot = 0.5 * self.centered, text.pivot.y


def estimate_size(text: Text) -> tuple[int, int]:
    lines, size = text.text.split("\n"), text.font_size
    return round(max(map(len, lines)) * ADVANCE * size), round(len(lines) * LINE * size)
