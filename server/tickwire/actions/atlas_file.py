"""Reads the JSON that Aseprite and TexturePacker write beside a sprite sheet."""

from __future__ import annotations

import json
import posixpath
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct, field

from tickwire.errors import AssetError
from tickwire.geometry import Rect, Vector2
from tickwire.model.assets import Assets
from tickwire.scene.sheet import WHOLE, Packing, Part

LARGEST_FILE = 16 * 1024 * 1024
MOST_STEPS = 100_000
"""How many frames one animation may show, with its repeats."""

_Length = Annotated[float, Meta(ge=0, le=1e6)]
_Offset = Annotated[float, Meta(ge=-1e6, le=1e6)]
_Count = Annotated[int, Meta(ge=0)]
_SUFFIX = re.compile(r"\.[A-Za-z]\w*$")
_EXPORT = "Export it again as JSON (Hash or Array) from Aseprite or TexturePacker."


class _Size(Struct):
    w: _Length
    h: _Length


class _Box(_Size):
    x: _Offset
    y: _Offset


class _Frame(Struct, rename="camel"):
    frame: _Box
    filename: str | int = ""
    rotated: bool = False
    sprite_source_size: _Box | None = None
    source_size: _Size | None = None
    duration: _Length = 100.0
    triangles: list[Any] = []


class _Tag(Struct):
    name: str
    first: _Count = field(name="from")
    last: _Count = field(name="to")
    direction: Literal["forward", "reverse", "pingpong", "pingpong_reverse"] = "forward"
    repeat: _Count = 0


class _About(Struct):
    image: str = ""
    tags: list[_Tag] = field(name="frameTags", default_factory=list)
    related_multi_packs: list[str] = []


class _Page(Struct):
    image: str
    frames: list[_Frame]


class _Document(Struct):
    frames: list[_Frame] = []
    textures: list[_Page] = []
    animations: dict[str, list[str]] = {}
    meta: _About = field(default_factory=_About)


class Clip(NamedTuple):
    """An animation: frames by number, and how many passes it makes. 0 passes is without end."""

    frames: Sequence[int]
    ping_pong: bool = False
    passes: int = 0

    def steps(self, *, loop: bool) -> list[int]:
        """The frames in turn. A ping-pong shows the frame at each of its turns once."""
        frames = list(self.frames)
        if not self.ping_pong or len(frames) == 1:
            return frames * (1 if loop else self.passes or 1)
        lap = frames + frames[-2:0:-1]
        length = len(lap) if loop else (self.passes or 2) * (len(frames) - 1) + 1
        return [lap[step % len(lap)] for step in range(length)]


class AtlasFile:
    """What an atlas holds. Every room of a game shares one. Raises AssetError for a bad file."""

    def __init__(self, assets: Assets, name: str) -> None:
        self.name = name
        self.names: list[str] = []
        self.times_ms: list[float] = []
        self.parts: dict[int | str, Part] = {}
        """Each frame by its name, and then by its number."""
        self.clips: dict[str, Clip] = {}
        try:
            self._read(assets)
        except (AssetError, OSError, ValueError, RecursionError) as error:
            raise AssetError(f"The atlas {name!r} cannot be used: {error}") from None

    def key(self, number: int) -> int | str:
        """A frame's name, unless an earlier frame has that name too."""
        name = self.names[number]
        return name if self.parts[name] is self.parts[number] else number

    def _read(self, assets: Assets) -> None:
        main = _parse(assets, self.name)
        documents = {self.name: main}
        for related in main.meta.related_multi_packs:
            if (name := _beside(assets, self.name, related)) not in documents:
                documents[name] = _parse(assets, name)

        parts: list[Part] = []
        for name, document in documents.items():
            image = document.meta.image or posixpath.splitext(posixpath.basename(name))[0] + ".png"
            for page in document.textures or [_Page(image, document.frames)]:
                texture = _beside(assets, name, page.image)
                size = assets.image_size(texture)
                for frame in page.frames:
                    parts.append(_part(frame, len(parts), texture, size))
                    self.times_ms.append(frame.duration)
        self.names = [part.name for part in parts]
        numbers: dict[str, int] = {}
        for number, name in enumerate(self.names):
            numbers.setdefault(name, number)
        self.parts.update((name, parts[number]) for name, number in numbers.items())
        self.parts.update(enumerate(parts))

        for tag in main.meta.tags:
            clip = _tagged(tag, len(parts))
            if self.clips.setdefault(_typed(tag.name), clip) != clip:
                raise ValueError(f"two tags are called {tag.name!r}. Rename one of them.")
        for document in documents.values():
            for name, frames in document.animations.items():
                self.clips[_typed(name)] = _listed(name, frames, numbers)
        self.clips = self.clips or dict(_numbered(self.names))


def _parse(assets: Assets, name: str) -> _Document:
    path = assets.files[name]
    if path.stat().st_size > LARGEST_FILE:
        raise ValueError(f"it is over {LARGEST_FILE >> 20} MiB. Split it into several atlases.")
    try:
        tree = json.loads(path.read_bytes(), object_pairs_hook=_object)
        document = msgspec.convert(tree, _Document, strict=False)
    except (ValueError, msgspec.ValidationError) as error:
        raise ValueError(f"{path.name} is not an atlas's JSON ({error}). {_EXPORT}") from None
    if not (document.frames or any(page.frames for page in document.textures)):
        raise ValueError(f"{path.name} has no frames. {_EXPORT}")
    if document.meta.tags:
        # Tags count frames, and a formatter that sorts keys puts "hero 10" before "hero 2".
        runs = list(_numbered([str(frame.filename) for frame in document.frames]))
        if len(runs) == 1 and len(order := runs[0][1].frames) == len(document.frames):
            document.frames = [document.frames[number] for number in order]
    return document


def _object(pairs: list[tuple[str, Any]]) -> object:
    """Turns a hash of frames into an array. Tags count every frame, even if a name repeats."""
    if pairs and all(isinstance(v, dict) and isinstance(v.get("frame"), dict) for _, v in pairs):
        return [frame | {"filename": name} for name, frame in pairs]
    return {key: value for key, value in pairs if value is not None and value != {}}


def _beside(assets: Assets, atlas: str, written: str) -> str:
    """The asset that an atlas names. Its path may be true only on the artist's machine."""
    folder, path = posixpath.dirname(atlas), _typed(written).replace("\\", "/")
    name = posixpath.normpath(posixpath.join(folder, path))
    near = posixpath.join(folder, posixpath.basename(path))
    return assets.find(near if name not in assets.files and near in assets.files else name)


def _part(frame: _Frame, number: int, texture: str, sheet: Vector2) -> Part:
    name, box = _typed(str(frame.filename)) or str(number), frame.frame
    if len(frame.triangles) > 2:
        raise ValueError(
            f"frame {name!r} is packed as a polygon. In TexturePacker, choose the MaxRects "
            "algorithm and a trim mode other than Polygon."
        )
    # The file gives a rotated frame's upright size.
    rect = Rect(box.x, box.y, *((box.h, box.w) if frame.rotated else (box.w, box.h)))
    if min(rect) < 0 or rect.x + rect.width > sheet.x or rect.y + rect.height > sheet.y:
        raise ValueError(
            f"frame {name!r} lies outside {texture!r}, which is {sheet.x:g} by {sheet.y:g} pixels. "
            "Export the picture and the JSON together."
        )
    whole, place = frame.source_size or box, frame.sprite_source_size
    x, y = (place.x, place.y) if place and frame.source_size else (0.0, 0.0)
    trim = WHOLE
    if whole.w and whole.h:
        trim = Rect(x / whole.w, y / whole.h, box.w / whole.w, box.h / whole.h)
    size = Vector2(whole.w, whole.h)
    packing = Packing(texture, size, None if trim == WHOLE else trim, frame.rotated)
    return Part(rect, name, packing=packing)


def _tagged(tag: _Tag, count: int) -> Clip:
    if not tag.first <= tag.last < count:
        raise ValueError(
            f"tag {tag.name!r} runs from frame {tag.first} to {tag.last}, and the frames are 0 to "
            f"{count - 1}. In Aseprite, export all frames, with Ignore Empty off."
        )
    frames = range(tag.first, tag.last + 1)
    if len(frames) * tag.repeat > MOST_STEPS:
        raise ValueError(f"tag {tag.name!r} repeats to over {MOST_STEPS:,} frames. Let it loop.")
    ordered = frames[::-1] if tag.direction.endswith("reverse") else frames
    return Clip(ordered, tag.direction.startswith("pingpong"), tag.repeat)


def _listed(name: str, frames: list[str], numbers: dict[str, int]) -> Clip:
    if not frames:
        raise ValueError(f"animation {name!r} has no frames.")
    for frame in frames:
        if _typed(frame) not in numbers:
            raise ValueError(f"animation {name!r} shows {frame!r}, which is not a frame.")
    return Clip([numbers[_typed(frame)] for frame in frames])


def _numbered(names: list[str]) -> Iterator[tuple[str, Clip]]:
    """The animations that names such as `walk_1.png` and `walk_2.png` imply."""
    runs: dict[str, list[tuple[int, int]]] = {}
    for number, name in enumerate(names):
        stem = _SUFFIX.sub("", name).removesuffix(")")
        title = stem.rstrip("0123456789")
        if title != stem:
            runs.setdefault(title.rstrip(" _-./("), []).append((int(stem[len(title) :]), number))
    for title, run in runs.items():
        if len(run) > 1:
            yield title, Clip([number for _, number in sorted(run)])


def _typed(name: str) -> str:
    # Frames are named after files, and macOS stores an accent apart from its letter.
    return unicodedata.normalize("NFC", name)
