"""A surface to draw on."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import partial
from itertools import count
from typing import Any, Unpack

import msgspec

from tickwire.geometry import Color, ColorLike, Point, Vector2, checks
from tickwire.model import Field, PlayerCore, SceneCore, color_field, flag_field
from tickwire.scene import ComponentEvent, Scene
from tickwire.ui.image import Image, WidgetNode, WidgetOptions
from tickwire.ui.ink import Ink, InkNode, Stroke, from_data, rounded, to_data
from tickwire.ui.pen import Draw, DrawingPadComponent

_STROKE_COST = 10
"""A stroke counts as this many points besides its own, which is about what it costs to send."""


class DrawingPadNode(WidgetNode):
    handle: DrawingPad
    plain_size = (320, 320)

    behaviour = Field("ink", checks.text)
    artist_id: Field[int, int] = Field(0, int)
    full = flag_field(False)
    pen = Field(None, checks.optional(checks.point))
    """Where the keyboard's pen is, once it has left the middle."""

    def __init__(self, handle: DrawingPad, scene: SceneCore, name: str) -> None:
        super().__init__(handle, scene, name)
        self.artist: Any = None
        self.drawing: dict[PlayerCore, Draw] = {}
        self.turns = count()
        self._spent = 0

    @property
    def pen_point(self) -> Vector2:
        return self.pen or self.handle.size / 2

    @property
    def room(self) -> int:
        return self.handle.max_points - self._spent

    def admits(self, player: PlayerCore) -> bool:
        return self.artist is None or self.artist is player.handle

    def dry_ink(self) -> list[InkNode]:
        return [ink for ink in self.children or () if isinstance(ink, InkNode) and not ink.wet]

    def add(self, stroke: Stroke) -> InkNode:
        ink = Ink(self.handle.scene, parent=self.handle).__core__
        ink.points, ink.color, ink.width, ink.player = stroke
        ink.turn = next(self.turns)
        ink.on_destroy(lambda: self.spend(-len(ink.points) - _STROKE_COST))
        self.spend(_cost(stroke))
        return ink

    def spend(self, points: int) -> None:
        self._spent += points
        self.full = self.room <= _STROKE_COST

    def changed(self, field: str) -> None:
        super().changed(field)
        if field == "max_points":
            self.spend(0)


class DrawingPad(Image, node=DrawingPadNode, kind="drawing_pad"):
    """A surface that players draw on. Ink shows at once, and reaches the others as it is drawn.

    `color` is the paper's. `ink_color` and `ink_width` are those of the next stroke, and `artist`
    is the one player who may draw, or None for everyone.
    """

    __slots__ = ()
    __core__: DrawingPadNode

    ink_color = color_field("#0b1020")
    """The colour of strokes that start from now on. The paper's colour makes an eraser."""
    ink_width = Field(4.0, checks.positive)
    """The width of strokes that start from now on."""
    disabled = flag_field(False)
    """Whether nobody may draw. Disabling it cancels the strokes under way."""
    max_points: Field[int, int] = Field(30_000, lambda most: int(checks.positive(most)))
    """How large the drawing may grow. Each stroke counts as its points and ten more."""

    on_stroke_start = ComponentEvent(DrawingPadComponent, DrawingPadComponent.on_stroke_start)
    """A player began this `Stroke`. Exactly one end or cancel follows."""
    on_stroke_end = ComponentEvent(DrawingPadComponent, DrawingPadComponent.on_stroke_end)
    """The `Stroke` is finished, and is now in `strokes`."""
    on_stroke_cancel = ComponentEvent(DrawingPadComponent, DrawingPadComponent.on_stroke_cancel)
    """The `Stroke` was interrupted, and its ink has been removed."""

    def __init__(
        self,
        scene: Scene,
        *,
        ink_color: ColorLike = "#0b1020",
        ink_width: float = 4.0,
        artist: Any = None,
        **options: Unpack[WidgetOptions],
    ) -> None:
        super().__init__(scene, **options)
        with self.__core__.building():
            DrawingPadComponent(self)
            self.ink_color, self.ink_width, self.artist = ink_color, ink_width, artist

    @property
    def artist(self) -> Any:
        """The one `Player` who may draw, or None for all. Anyone else's stroke is cancelled."""
        return self.__core__.artist

    @artist.setter
    def artist(self, player: Any) -> None:
        node = self.__core__
        if player is not None and not isinstance(getattr(player, "__core__", None), PlayerCore):
            raise TypeError(f"artist of {self!r}: expected a Player or None, not {player!r}")
        node.artist_id, node.artist = 0 if player is None else player.id, player
        for draw in [draw for who, draw in node.drawing.items() if not node.admits(who)]:
            draw.abandon()

    @property
    def strokes(self) -> tuple[Stroke, ...]:
        """The finished strokes, from the bottom up."""
        return tuple(ink.stroke() for ink in self.__core__.dry_ink())

    @property
    def full(self) -> bool:
        """Whether the drawing has reached `max_points`, so that no new stroke can start."""
        return self.__core__.full

    def add_stroke(
        self, points: Iterable[Point], color: ColorLike | None = None, width: float | None = None
    ) -> None:
        """Draw through `points`, with this `color` and `width` or else with the pad's own."""
        check = partial(checks.checked, f"add_stroke of {self!r}")
        stroke = Stroke(
            check(lambda given: tuple(map(rounded, given)), points),
            check(Color.of, self.ink_color if color is None else color),
            check(checks.positive, self.ink_width if width is None else width),
        )
        if not stroke.points:
            raise ValueError(f"add_stroke of {self!r}: a stroke needs at least one point")
        _require_room(self, _cost(stroke), self.__core__.room)
        self.__core__.add(stroke)

    def undo(self, player: Any = None) -> Stroke | None:
        """Remove the last finished stroke, or the last by `player`, and return it, or None."""
        for ink in sorted(self.__core__.dry_ink(), key=lambda ink: -ink.turn):
            if player is None or ink.player is player:
                ink.destroy()
                return ink.stroke()
        return None

    def clear(self) -> None:
        """Remove every stroke, and cancel those under way."""
        for ink in self.__core__.dry_ink():
            ink.destroy()
        for draw in list(self.__core__.drawing.values()):
            draw.abandon()

    def save(self) -> list[dict[str, Any]]:
        """The finished strokes as plain lists, numbers and text, fit for JSON and for `load`."""
        return [to_data(stroke) for stroke in self.strokes]

    def save_text(self) -> str:
        """What `save` gives, as JSON, which a setting can hold."""
        return msgspec.json.encode(self.save()).decode()

    def load(self, data: str | Iterable[Mapping[str, Any]]) -> None:
        """Replace the drawing with `data` from `save` or `save_text`. Bad data changes nothing."""
        if isinstance(data, str):
            try:
                data = msgspec.json.decode(data or "[]")
            except msgspec.DecodeError as error:
                raise ValueError(f"{self!r} loads the text from save_text(): {error}") from None
        if isinstance(data, str | Mapping) or not isinstance(data, Iterable):
            raise TypeError(f"{self!r} loads the list that save() gives, not {data!r:.60}.")
        strokes = [
            checks.checked(f"stroke {number} for {self!r}", from_data, each)
            for number, each in enumerate(data, 1)
        ]
        _require_room(self, sum(map(_cost, strokes)), self.max_points)
        self.clear()
        for stroke in strokes:
            self.__core__.add(stroke)


def _cost(stroke: Stroke) -> int:
    return len(stroke.points) + _STROKE_COST


def _require_room(pad: DrawingPad, needed: int, room: int) -> None:
    pad.__core__.require_alive()
    if needed > room:
        raise ValueError(f"{pad!r} has room for {room:,} points, not {needed:,}. Raise max_points.")
