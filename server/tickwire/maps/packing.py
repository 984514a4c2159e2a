"""A layer's cells as the client gets them. `web/src/maps/grid.js` unpacks them."""

import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

_NO_HEADER = -15


def pack(cells: NDArray[np.uint32]) -> dict[str, Any]:
    """The distinct cells, and each cell's place among them: deflated, low bytes first."""
    distinct = np.unique(cells)
    places = np.searchsorted(distinct, cells.ravel())
    width = max(1, ((len(distinct) - 1).bit_length() + 7) // 8)
    plain = b"".join((places >> 8 * byte).astype(np.uint8).tobytes() for byte in range(width))
    # On scattered tiles, looking for repeats costs more bytes than it saves.
    tries = (_deflate(plain, way) for way in (zlib.Z_DEFAULT_STRATEGY, zlib.Z_HUFFMAN_ONLY))
    return {
        "shape": cells.shape,
        "distinct": distinct.astype("<u4").tobytes(),
        "width": width,
        "places": min(tries, key=len),
    }


def _deflate(plain: bytes, strategy: int) -> bytes:
    packer = zlib.compressobj(6, zlib.DEFLATED, _NO_HEADER, 9, strategy)
    return packer.compress(plain) + packer.flush()
