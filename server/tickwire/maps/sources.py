"""Finds and opens the files that a map is made of. A path is only looked up among the assets."""

from __future__ import annotations

import json
import math
import posixpath
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple
from xml.etree import ElementTree

from tickwire.errors import AssetError
from tickwire.geometry import Vector2
from tickwire.maps import tmx
from tickwire.model import Assets

Document = dict[str, Any]

_MOST_BYTES = 64 << 20
_FARTHEST = 1e8
_ABSOLUTE = re.compile(r"/|\w+:")
_DAMAGE = (ValueError, TypeError, AttributeError, IndexError, ArithmeticError, zlib.error, EOFError)


class Source(NamedTuple):
    """A map, tileset, template or level file, by its name in the assets."""

    assets: Assets
    name: str

    def read(self) -> Document:
        """Its content. Tiled's XML is given the form of Tiled's JSON."""
        with self.blamed():
            path = self.assets.files[self.name]
            if path.stat().st_size > _MOST_BYTES:
                raise ValueError(f"it is larger than {_MOST_BYTES >> 20} MB")
            content = path.read_bytes().lstrip()
            if not content:
                raise ValueError("it is empty")
            if content.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<"):
                return tmx.document(ElementTree.fromstring(content))
            document = json.loads(content)
            if not isinstance(document, dict):
                raise ValueError("it is not a file that Tiled or LDtk saved")
            return document

    def beside(self, path: str, what: str) -> Source:
        """The file that this one names. `what` says what that file is, for an error."""
        plain = path.replace("\\", "/")
        name = posixpath.normpath(posixpath.join(posixpath.dirname(self.name), plain))
        if _ABSOLUTE.match(plain) or name.partition("/")[0] == "..":
            raise AssetError(
                f"{self.name} uses the {what} {path!r}, which is outside the assets folder. "
                "Move it inside, and choose it again in the editor."
            )
        try:
            return Source(self.assets, self.assets.find(name))
        except AssetError as error:
            raise AssetError(f"{self.name} uses the {what} {path!r}. {error}") from None

    def image(self, path: str) -> tuple[str, Vector2]:
        """The name and the true size of an image that this file names."""
        name = self.beside(path, "image").name
        return name, self.assets.image_size(name)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Turn whatever is wrong with this file's content into an AssetError that names it."""
        try:
            yield
        except KeyError as error:
            raise AssetError(f"{self.name} cannot be loaded: {error} is missing.") from None
        except RecursionError:
            raise AssetError(f"{self.name} cannot be loaded: it is nested too deeply.") from None
        except (*_DAMAGE, LookupError, OSError, ElementTree.ParseError) as error:
            raise AssetError(f"{self.name} cannot be loaded: {error}.") from None


def number(value: Any) -> float:
    """A length or a factor from a file."""
    if not math.isfinite(found := float(value)) or abs(found) > _FARTHEST:
        raise ValueError(f"the number {value} is out of range")
    return found


def pair(document: Document, x: str, y: str, default: float = 0.0) -> Vector2:
    return Vector2(number(document.get(x, default)), number(document.get(y, default)))


def size(width: Any, height: Any) -> Vector2:
    """The size of a tile."""
    if min(found := Vector2(number(width), number(height))) < 1:
        raise ValueError(f"a tile cannot be {width} by {height} pixels")
    return found
