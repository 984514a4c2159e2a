"""A QR code that a game can show."""

from typing import Unpack

import segno

from tickwire.geometry import checks
from tickwire.model import Field
from tickwire.scene import Box, BoxNode, ObjectOptions, Scene


def _rows(text: str) -> list[str]:
    # Scanners need the blank border, so it is part of the picture.
    rows = segno.make_qr(text).matrix_iter(border=3) if text else ()
    return ["".join("#" if dark else " " for dark in row) for row in rows]


def _fitting(text: str) -> str:
    if len(checks.text(text).encode()) > 1000:
        raise ValueError("expected at most 1,000 bytes, since a phone cannot scan a denser code")
    return text


class QRCodeNode(BoxNode):
    __slots__ = ()
    feature = "qr"  # Pages of wire version 1 load its painter by this name.


class QRCode(Box, node=QRCodeNode, kind="qr"):
    """A black-on-white square that a phone can scan, such as of `engine.room.join_link`."""

    __slots__ = ()

    text = Field("", _fitting, _rows)

    def __init__(
        self, scene: Scene, text: str, *, size: float = 160, **options: Unpack[ObjectOptions]
    ) -> None:
        super().__init__(scene, **options)
        self.__core__.configure(text=text, size=(size, size))
