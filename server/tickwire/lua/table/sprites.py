"""Sprites, with Doriax's pivots, numbered frames and texture rectangles."""

from typing import Any

from tickwire.actions import SpriteAnimation
from tickwire.engine import Engine
from tickwire.errors import suggest
from tickwire.geometry import Rect
from tickwire.lua.conventions import COLOR_AND_ALPHA, SIZE, itself, keep_upright, noted
from tickwire.lua.rows import Class, Enum, Method, New, Property
from tickwire.lua.shadow import notes
from tickwire.scene import Scene, Sprite
from tickwire.ui.picking import y_is_up

# Fractions of the size, from the bottom left of the screen.
_PIVOTS = {
    "CENTER": (0.5, 0.5),
    "TOP_CENTER": (0.5, 1.0),
    "BOTTOM_CENTER": (0.5, 0.0),
    "LEFT_CENTER": (0.0, 0.5),
    "RIGHT_CENTER": (1.0, 0.5),
    "TOP_LEFT": (0.0, 1.0),
    "BOTTOM_LEFT": (0.0, 0.0),
    "TOP_RIGHT": (1.0, 1.0),
    "BOTTOM_RIGHT": (1.0, 0.0),
}
_WHOLE = Rect(0, 0, 1, 1)
_BOX = "x: number, y: number, width: number, height: number"


def _new(engine: Engine, scene: Scene) -> Sprite:
    sprite = Sprite(scene)
    keep_upright(sprite, _stand)
    return sprite


def _stand(sprite: Sprite) -> None:
    x, y = notes(sprite).get("pivotPreset", _PIVOTS["BOTTOM_LEFT"])
    sprite.pivot = x, y if y_is_up(sprite.scene) else 1 - y


def _in_pixels(sprite: Sprite, rect: Rect) -> Rect:
    """A rectangle no larger than 1 is in fractions of the texture, which repeats."""
    if sprite.texture is None or max(rect.width, rect.height) > 1:
        return rect
    width, height = sprite.scene.engine._assets.image_size(sprite.texture)
    return Rect(rect.x % 1 * width, rect.y % 1 * height, rect.width * width, rect.height * height)


def _frames(sprite: Sprite) -> dict[int, tuple[str, Rect]]:
    frames: dict[int, tuple[str, Rect]] = notes(sprite).setdefault("frames", {})
    return frames


def _set_texture(sprite: Sprite, name: str | None) -> None:
    sprite.texture = name or None
    for id, (_, rect) in _frames(sprite).items():
        sprite.add_frame(id, _in_pixels(sprite, rect))
    if sprite.frame is not None:
        sprite.frame = sprite.frame
    elif "textureRect" in notes(sprite):
        _crop(sprite, notes(sprite)["textureRect"])


def _crop(sprite: Sprite, rect: Rect) -> None:
    notes(sprite)["textureRect"] = rect
    sprite._frame = None
    sprite.region = _in_pixels(sprite, rect) if sprite.texture and rect != _WHOLE else None


def _cropped(sprite: Sprite) -> Rect:
    if sprite.frame is None:
        return Rect(*notes(sprite).get("textureRect", sprite.region or _WHOLE))
    added = _frames(sprite).get(sprite.frame) if isinstance(sprite.frame, int) else None
    return added[1] if added else sprite.region or _WHOLE


def _put_frame(sprite: Sprite, id: int, name: str, rect: Rect) -> None:
    _frames(sprite)[id] = name, rect
    sprite.add_frame(id, _in_pixels(sprite, rect))


def _append_frame(sprite: Sprite, *given: Any) -> None:
    name, box = (given[0], given[1:]) if isinstance(given[0], str) else ("", given)
    rect = box[0] if len(box) == 1 else Rect(*box)
    _put_frame(sprite, max(_frames(sprite), default=-1) + 1, name, rect)


def _remove_frame(sprite: Sprite, key: int | str) -> None:
    """Later frames move down to fill the gap."""
    frames = sorted(_frames(sprite).items())
    _frames(sprite).clear()
    sprite._frames = sprite._frame = None
    for id, (name, rect) in frames:
        if key not in (id, name):
            _append_frame(sprite, name, rect)


def _show_frame(sprite: Sprite, key: int | str) -> None:
    if isinstance(key, str) and key not in (sprite._frames or {}):
        ids = {name: id for id, (name, _) in reversed(_frames(sprite).items())}
        if key not in ids:
            raise LookupError(f"{sprite!r} has no frame {key!r}.{suggest(key, ids)}")
        key = ids[key]
    sprite.frame = key


def _animation(sprite: Sprite) -> SpriteAnimation:
    kept = notes(sprite)
    if "animation" not in kept or not kept["animation"].alive:
        kept["animation"] = SpriteAnimation(sprite.scene, sprite)
        kept["animation"].parent = sprite
    animation: SpriteAnimation = kept["animation"]
    return animation


def animate(animation: SpriteAnimation, first: Any, second: Any, *rest: Any) -> None:
    """A list of times that is shorter than the frames is used again from its start."""
    if isinstance(first, list) and second:
        second = [second[place % len(second)] for place in range(len(first))]
    animation.set_animation(first, second, *rest)


def _start(sprite: Sprite, *given: Any) -> None:
    animation = _animation(sprite)
    animate(animation, *given)
    animation.stop()
    animation.start()


def _start_named(sprite: Sprite, part: str, interval: float, loop: bool) -> None:
    ids = [id for id, (name, _) in sorted(_frames(sprite).items()) if part in name]
    if not ids:
        raise LookupError(f"{sprite!r} has no frame with {part!r} in its name.")
    _start(sprite, ids, [interval], loop)


_SPRITE = [
    New("(scene: Scene)", _new),
    *SIZE,
    Property("texture: Asset?", set=_set_texture),
    noted(
        "pivotPreset: PivotPreset",
        _PIVOTS["BOTTOM_LEFT"],
        lambda sprite: keep_upright(sprite, _stand),
        doc="The point that sits at `position`. At first the bottom left, under either camera.",
    ),
    Property("flipX: boolean"),
    Property("flipY: boolean"),
    Property("smooth: boolean", doc="Turn this off to keep pixel art sharp."),
    Property("cornerRadius: number"),
    Property("textureRect: Rect", _cropped, _crop, doc="In pixels, or in fractions up to 1."),
    noted("textureScaleFactor: number", 0.0),
    Method("addFrame(id: integer, name: string, rect: Rect)", _put_frame),
    Method(f"addFrame({_BOX})", _append_frame),
    Method(f"addFrame(name: string, {_BOX})", _append_frame),
    Method("addFrame(rect: Rect)", _append_frame),
    Method("sliceSheet(columns: integer, rows: integer?)", doc="Makes equal frames, from 0."),
    Method("removeFrame(key: integer|string)", _remove_frame),
    Method("setFrame(key: integer|string)", _show_frame),
    Method("startAnimation(frames: integer[], milliseconds: number[], loop: boolean)", _start),
    Method(
        "startAnimation(first: integer, last: integer, milliseconds: number, loop: boolean)", _start
    ),
    Method(
        "startAnimation(name: string, milliseconds: number, loop: boolean)",
        _start_named,
        doc="Plays the frames whose names contain `name`.",
    ),
    Method("pauseAnimation()", lambda sprite: _animation(sprite).pause()),
    Method("resumeAnimation()", lambda sprite: _animation(sprite).start()),
    Method("stopAnimation()", lambda sprite: _animation(sprite).stop()),
    itself("Sprite"),
]

TABLE = [
    Class("Mesh", None, COLOR_AND_ALPHA, base="Object"),
    Class("Sprite", Sprite, _SPRITE, base="Mesh", doc="With no texture, a coloured box."),
    Enum("PivotPreset", _PIVOTS),
]
