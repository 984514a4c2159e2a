"""Decodes the cells of one of Tiled's tile layers."""

import base64
import io
import sys
import zlib
from typing import Any

import numpy as np

from tickwire.maps.level import FLIP_DIAGONAL, FLIP_X, FLIP_Y, NUMBER, Cells, Level, check_size
from tickwire.maps.sources import Document, number

_ZLIB_OR_GZIP = 47


def read_cells(layer: Document, level: Level) -> tuple[Cells, tuple[int, int]]:
    """A layer's cells, and the column and row of the first."""
    if level.infinite and not layer.get("data"):
        chunks = layer.get("chunks", [])
    else:
        chunks = [layer | {"x": 0, "y": 0}]
    boxes = [[int(number(chunk[key])) for key in ("x", "y", "width", "height")] for chunk in chunks]
    left, top = (min((box[axis] for box in boxes), default=0) for axis in (0, 1))
    right, bottom = (max((b[axis] + b[axis + 2] for b in boxes), default=0) for axis in (0, 1))
    cells = level.blank(right - left, bottom - top)
    for chunk, (x, y, width, height) in zip(chunks, boxes, strict=True):
        check_size(width, height)
        found = _decode(chunk["data"], layer, width * height)
        if found.size != width * height:
            raise ValueError(
                f"the data of layer {layer.get('name')!r} does not fill {width} by {height} cells"
            )
        cells[0, y - top :, x - left :][:height, :width] = found.reshape(height, width)
    # The remaining bit turns hexagons, and may be left over from such a map.
    cells &= np.uint32(NUMBER | FLIP_X | FLIP_Y | FLIP_DIAGONAL)
    cells[cells & NUMBER == 0] = 0
    return cells, (left, top)


def _decode(data: Any, layer: Document, count: int) -> Cells:
    if isinstance(data, list):
        return np.fromiter(map(int, data), np.uint32, len(data))
    if layer.get("encoding") != "base64":
        raise ValueError(f"the encoding {layer.get('encoding')!r} is not one of Tiled's")
    # One cell too many is enough to refuse a layer, however much more it would unpack to.
    plain = _expand(base64.b64decode(data), layer.get("compression"), 4 * count + 4)
    return np.frombuffer(plain, "<u4", len(plain) // 4)


def _expand(packed: bytes, compression: str | None, most: int) -> bytes:
    if not compression:
        return packed
    if compression in ("zlib", "gzip"):
        return zlib.decompressobj(_ZLIB_OR_GZIP).decompress(packed, most)
    if compression != "zstd":
        raise ValueError(f"the compression {compression!r} is not one of Tiled's")
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    try:
        return zstd.ZstdFile(io.BytesIO(packed)).read(most)
    except zstd.ZstdError as error:
        raise ValueError(error) from None
