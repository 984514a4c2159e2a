"""Sprites, with Doriax's pivots, numbered frames and texture rectangles."""

from typing import Any

from tickwire.actions import Atlas, SpriteAnimation
from tickwire.actions.sprite_animation import OwnAnimation
from tickwire.engine import Engine
from tickwire.errors import suggest
from tickwire.geometry import Rect
from tickwire.lua.conventions import COLOR_AND_ALPHA, SIZE, inert, itself
from tickwire.lua.rows import Class, Enum, Method, New, Property
from tickwire.scene import Scene, Sprite
from tickwire.scene.sheet import WHOLE, Part
from tickwire.ui.upright import ScreenPivot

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
_BOX = "x: number, y: number, width: number, height: number"


def _new(engine: Engine, scene: Scene) -> Sprite:
    sprite = Sprite(scene)
    sprite.__core__.get(ScreenPivot).follow()
    return sprite


def _frames(sprite: Sprite) -> dict[int, Part]:
    """The frames that Doriax's calls, or an atlas, have added."""
    frames = sprite.__core__.sheet.frames.items()
    return {id: part for id, part in frames if isinstance(id, int) and (part.scalable or part.name)}


def _set_texture(sprite: Sprite, name: str | None) -> None:
    sprite.texture = name or None
    if sprite.frame is not None:
        sprite.frame = sprite.frame
    elif crop := sprite.__core__.sheet.crop:
        sprite.__core__.crop(crop.rect)


def _cropped(sprite: Sprite) -> Rect:
    sheet = sprite.__core__.sheet
    part = sheet.crop if sheet.shown is None else sheet.frames.get(sheet.shown)
    return part.rect if part else sprite.region or WHOLE


def _put_frame(sprite: Sprite, id: int, name: str, rect: Rect) -> None:
    sprite.add_frame(id, rect)
    sprite.__core__.sheet.add(id, Part(rect, name, scalable=True))


def _append_frame(sprite: Sprite, *given: Any) -> None:
    name, box = (given[0], given[1:]) if isinstance(given[0], str) else ("", given)
    rect = box[0] if len(box) == 1 else Rect(*box)
    _put_frame(sprite, max(_frames(sprite), default=-1) + 1, name, rect)


def _remove_frame(sprite: Sprite, key: int | str) -> None:
    """Later frames move down to fill the gap."""
    kept = [part for id, part in sorted(_frames(sprite).items()) if key not in (id, part.name)]
    sprite.__core__.sheet.frames, sprite.__core__.sheet.shown = dict(enumerate(kept)), None


def _show_frame(sprite: Sprite, key: int | str) -> None:
    if isinstance(key, str) and key not in sprite.__core__.sheet.frames:
        ids = {part.name: id for id, part in reversed(_frames(sprite).items())}
        if key not in ids:
            raise LookupError(f"{sprite!r} has no frame {key!r}.{suggest(key, ids)}")
        key = ids[key]
    sprite.frame = key


def _animation(sprite: Sprite) -> SpriteAnimation:
    return OwnAnimation.of(sprite) or OwnAnimation.give(sprite)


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
    ids = [id for id, frame in sorted(_frames(sprite).items()) if part in frame.name]
    if not ids:
        raise LookupError(f"{sprite!r} has no frame with {part!r} in its name.")
    _start(sprite, ids, [interval], loop)


_SPRITE = [
    New("(scene: Scene)", _new),
    *SIZE,
    Property("texture: Asset?", set=_set_texture),
    Property(
        "pivotPreset: PivotPreset",
        lambda sprite: sprite.__core__.get(ScreenPivot).preset,
        lambda sprite, preset: sprite.__core__.get(ScreenPivot).follow(preset=preset),
        doc="The point that sits at `position`. At first the bottom left, under either camera.",
    ),
    Property("flipX: boolean"),
    Property("flipY: boolean"),
    Property("smooth: boolean", doc="Turn this off to keep pixel art sharp."),
    Property("cornerRadius: number"),
    Property(
        "textureRect: Rect",
        _cropped,
        lambda sprite, rect: sprite.__core__.crop(rect),
        doc="In pixels, or in fractions up to 1.",
    ),
    inert("textureScaleFactor: number", 0.0),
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


def _atlas_sprite(atlas: Atlas, frame: int | str = 0) -> Sprite:
    sprite = atlas.sprite(frame)
    sprite.__core__.get(ScreenPivot).follow()
    return sprite


_ATLAS = [
    New("(scene: Scene, file: Asset)", lambda engine, scene, file: Atlas(scene, file)),
    Property("frames: string[]", readonly=True, doc="The frames' names, in the file's order."),
    Property("animations: string[]", readonly=True),
    Method(
        "createSprite(frame: integer|string?): Sprite",
        _atlas_sprite,
        doc="Frames have names, and numbers from 0.",
    ),
    Method("show(sprite: Sprite, frame: integer|string)", doc="Stops its animation on a frame."),
    Method(
        "play(sprite: Sprite, animation: string, loop: boolean?, fps: number?): SpriteAnimation",
        lambda atlas, sprite, name, loop=None, fps=None: atlas.play(
            sprite, name, loop=loop, fps=fps
        ),
        doc="An animation that is already playing goes on.",
    ),
    Method("getDuration(animation: string): number", "duration", doc="In seconds."),
]

TABLE = [
    Class("Atlas", Atlas, _ATLAS, doc="Frames and animations from Aseprite or TexturePacker."),
    Class("Mesh", None, COLOR_AND_ALPHA, base="Object"),
    Class("Sprite", Sprite, _SPRITE, base="Mesh", doc="With no texture, a coloured box."),
    Enum("PivotPreset", _PIVOTS),
]
