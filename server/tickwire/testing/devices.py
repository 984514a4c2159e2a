"""The screens that a test can visit with."""

from __future__ import annotations

from types import MappingProxyType
from typing import NamedTuple

from tickwire.protocol.client import Screen


class Device(NamedTuple):
    """A page's size in CSS pixels, its pixel ratio, and its left, top, right and bottom insets."""

    width: int
    height: int
    ratio: float = 1.0
    insets: tuple[int, int, int, int] = (0, 0, 0, 0)
    mobile: bool = True

    def rotated(self) -> Device:
        """This device after a quarter turn, with a notch at the top moved to the left, or back."""
        left, top, right, bottom = self.insets
        return self._replace(
            width=self.height, height=self.width, insets=(top, left, bottom, right)
        )

    def _screen(self) -> Screen:
        return Screen(self.width, self.height, self.ratio, self.insets)


DEVICES = MappingProxyType(
    {
        "phone": Device(360, 640),
        "landscape": Device(640, 360),
        "iphone": Device(390, 844, 3.0, (0, 47, 0, 34)),
        "pixel": Device(412, 915, 2.625),
        "tablet": Device(820, 1180, 2.0),
        "desktop": Device(1280, 720, mobile=False),
    }
)


def choose_device(device: Device | str) -> Device:
    if isinstance(device, Device):
        return device
    if device not in DEVICES:
        raise LookupError(
            f"No device is called {device!r}. Use one of {', '.join(DEVICES)}, "
            "or Device(width, height)."
        )
    return DEVICES[device]
