"""A game's `assets/` folder: the only files that players can fetch."""

import unicodedata
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from PIL import Image, ImageOps

from tickwire.errors import AssetError, suggest
from tickwire.geometry import Vector2

T = TypeVar("T")

_BROWSER_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "AVIF", "BMP")


class Assets:
    """Finds files by name, in the same way on every system. All of a game's rooms share one."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder
        self._measured: dict[tuple[object, str], Any] = {}

    @cached_property
    def files(self) -> dict[str, Path]:
        """Every file by name, leaving out hidden ones and links that lead out of the folder."""
        if self.folder is None:
            return {}
        root = self.folder.resolve()
        return {
            _canonical(path.relative_to(root).as_posix()): path
            for path in sorted(root.rglob("*"))
            if path.is_file()
            and path.resolve().is_relative_to(root)
            and not any(part.startswith(".") for part in path.relative_to(root).parts)
        }

    def find(self, name: str) -> str:
        """Return the name as `files` spells it. Raises AssetError if there is no such file."""
        wanted = _canonical(name)
        if wanted in self.files:
            return wanted
        for known in self.files:
            if known.casefold() == wanted.casefold():
                raise AssetError(f"No asset {name!r}: the letter case differs from {known!r}.")
        if self.folder is None or not self.folder.is_dir():
            place = self.folder or "assets"
            raise AssetError(f"No asset {name!r}: the folder {place} does not exist.")
        raise AssetError(f"No asset {name!r} in {self.folder}.{suggest(wanted, self.files)}")

    def measure(self, name: str, read: Callable[[Path], T]) -> T:
        """Return `read(path)`, which runs once for each file."""
        key = (read, self.find(name))
        if key not in self._measured:
            self._measured[key] = read(self.files[key[1]])
        measured: T = self._measured[key]
        return measured

    def derive(self, name: str, make: Callable[["Assets", str], T]) -> T:
        """Return `make(assets, name)`, which runs once for each file and may open other assets."""
        key = (make, self.find(name))
        if key not in self._measured:
            self._measured[key] = make(self, key[1])
        made: T = self._measured[key]
        return made

    def image_size(self, name: str) -> Vector2:
        """An image's size in pixels. Raises AssetError if browsers could not show it."""
        return self.measure(name, _image_size)


def _canonical(name: str) -> str:
    # macOS stores an accent apart from its letter, and Windows users type backslashes.
    return unicodedata.normalize("NFC", name).replace("\\", "/")


def _image_size(path: Path) -> Vector2:
    try:
        with Image.open(path, formats=_BROWSER_FORMATS) as image:
            image.load()
            # Chromium obeys the EXIF orientation of every format but this one.
            shown = image if image.format == "WEBP" else ImageOps.exif_transpose(image)
            return Vector2(*shown.size)
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise AssetError(
            f"{path} is damaged, or is not a PNG, JPEG, GIF, WebP, AVIF or BMP image ({error})."
        ) from None
