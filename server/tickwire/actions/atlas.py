"""Named frames and animations, from a sheet that an art tool packed."""

from __future__ import annotations

from typing import Any

from tickwire.actions.atlas_file import AtlasFile, Clip
from tickwire.actions.sprite_animation import OwnAnimation, SpriteAnimation
from tickwire.geometry import checks
from tickwire.scene import Scene, Sprite
from tickwire.scene.sprite import hint_at


class Atlas:
    """The frames and animations in a JSON file from Aseprite or TexturePacker.

    A frame has a name, and a number from 0. A sprite that shows one is as large as the artist's
    picture was, however it was trimmed or rotated to fit the sheet.

    Args:
        scene: Where `sprite` puts its sprites. `show` and `play` take those of any scene.
        file: The JSON file's name in `assets/`. It is read once, however many rooms use it.

    Raises:
        AssetError: The file or its picture is missing or damaged, or the two do not agree.
    """

    __slots__ = ("__weakref__", "_file", "_scene")

    def __init__(self, scene: Scene, file: str) -> None:
        if not isinstance(scene, Scene):
            raise TypeError(f"Atlas needs a scene first, such as engine.scene, not {scene!r}.")
        name = checks.checked("the file of an Atlas", checks.text, file)
        self._scene = scene
        self._file = scene.__core__.context.assets.derive(name, AtlasFile)

    def __repr__(self) -> str:
        return f"<Atlas {self._file.name!r}>"

    @property
    def frames(self) -> tuple[str, ...]:
        """The frames' names, in the order of their numbers."""
        return tuple(self._file.names)

    @property
    def animations(self) -> tuple[str, ...]:
        """The names that `play` takes."""
        return tuple(self._file.clips)

    def sprite(self, frame: int | str = 0, **options: Any) -> Sprite:
        """Make a sprite whose `frame` can be any of this atlas's.

        Args:
            frame: The name or number of the frame to show first.
            **options: Any of a `Sprite`'s keywords, such as `position` or `pivot`.
        """
        self._require_frame(frame)
        sprite = Sprite(self._scene, **options)
        self.show(sprite, frame)
        return sprite

    def show(self, sprite: Sprite, frame: int | str) -> None:
        """Give a sprite this atlas's frames in place of its own, and hold it still on one.

        Args:
            sprite: Any `Sprite` or `Batch`. What `play` began on it ends, with no event.
            frame: A frame's name or number.
        """
        _require_sprite(sprite)
        self._require_frame(frame)
        if playing := OwnAnimation.of(sprite):
            playing.destroy()
        sheet = sprite.__core__.sheet
        if sheet.frames.get(0) is not self._file.parts[0]:
            sheet.frames = self._file.parts
        sprite.frame = frame

    def play(
        self, sprite: Sprite, animation: str, *, loop: bool | None = None, fps: float | None = None
    ) -> SpriteAnimation:
        """Play an animation on a sprite, in place of the last, which ends with no event.

        If the same one is playing already it goes on, so this can be called in every update.

        Args:
            sprite: Any `Sprite` or `Batch`. It shows the first frame at once.
            animation: One of `animations`.
            loop: Whether it goes on for ever. By default it does, unless its tag limits repeats.
            fps: Frames a second, in place of the file's durations. Without either, it is 10.

        Returns:
            The running action, which has `on_stop`, `pause()` and `speed`. It is a child of the
            sprite, and is destroyed when another takes its place.
        """
        _require_sprite(sprite)
        clip, file = self._clip(animation), self._file
        loop = not clip.passes if loop is None else bool(loop)
        fps = checks.checked(f"fps of {animation!r}", checks.optional(checks.positive), fps)
        source = (file, animation, loop, fps)
        if (playing := OwnAnimation.of(sprite)) and playing.__core__.source == source:
            action = playing.__core__
            if action.wants_start or not (playing.is_stopped or action.wants_stop):
                return playing

        steps = clip.steps(loop=loop)
        self.show(sprite, file.key(steps[0]))
        playing = OwnAnimation.give(sprite)
        times_ms = [1000 / fps if fps else file.times_ms[step] for step in steps]
        playing.set_animation(map(file.key, steps), times_ms, loop)
        playing.__core__.source = source
        playing.start()
        return playing

    def duration(self, animation: str) -> float:
        """The seconds that an animation takes with its repeats, or that a lap takes if it loops.

        Args:
            animation: One of `animations`.
        """
        clip = self._clip(animation)
        return sum(self._file.times_ms[step] for step in clip.steps(loop=not clip.passes)) / 1000

    def _clip(self, name: str) -> Clip:
        clips = self._file.clips
        if name not in clips:
            none = " It has none: tag frames in Aseprite, or number the pictures' names."
            hint = hint_at(name, clips, "animations") if clips else none
            raise LookupError(f"{self!r} has no animation {name!r}.{hint}")
        return clips[name]

    def _require_frame(self, frame: int | str) -> None:
        if frame not in self._file.parts:
            hint = hint_at(frame, self._file.names, "frames")
            if isinstance(frame, int):
                hint = f" Its frames are 0 to {len(self._file.names) - 1}."
            elif frame in self._file.clips:
                hint = " That is an animation: give it to play()."
            raise LookupError(f"{self!r} has no frame {frame!r}.{hint}")


def _require_sprite(sprite: Sprite) -> None:
    if not isinstance(sprite, Sprite):
        raise TypeError(f"An Atlas needs a Sprite to show its frames on, not {sprite!r}.")
    sprite.__core__.require_alive()
