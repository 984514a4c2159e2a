"""What `phone` needs of a browser, and how each thing is done where only a script can do it."""

from __future__ import annotations

import io
import math
from abc import ABC, abstractmethod
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from PIL import Image

from tickwire.geometry import Vector2
from tickwire.input import Key, Modifier, MouseButton
from tickwire.testing import keys
from tickwire.testing.devices import Device
from tickwire.testing.failures import FailureWatch
from tickwire.testing.fingers import Fingers
from tickwire.testing.proxy import Proxy

PATIENCE_SECONDS = 30.0
PAGES = Path(__file__).parent / "pages"

_DESK = (PAGES / "desk.js").read_text("utf-8")
_CHOOSE = "(outcome) => document.querySelector(`dialog.sheet button[value=${outcome}]`).click()"
_MODIFIERS = {
    "shiftKey": Modifier.SHIFT,
    "ctrlKey": Modifier.CONTROL,
    "altKey": Modifier.ALT,
    "metaKey": Modifier.SUPER,
}


class RunningTest(NamedTuple):
    """What a browser is told of the test that it opens windows for."""

    cleanup: ExitStack
    failures: FailureWatch
    results: Path


class Handset:
    """What outlasts a visit: a device's identity and storage, and its own way to the server."""

    def __init__(self, test: RunningTest, proxy: Proxy, token: str, *, first: bool) -> None:
        self.test = test
        self.proxy = proxy
        self.token = token
        self.first = first
        """Whether `phone(game)` asked for it, as opposed to a player who brought a friend."""
        self.context: Any = None
        """Its Playwright context, once it has one."""


class Browser(Protocol):
    @property
    def description(self) -> str:
        """Which browser this is, and which of its events are synthetic."""

    def open(self, handset: Handset, device: Device) -> Window:
        """A window with nothing in it yet, which the end of the test closes."""


class Window(ABC):
    """One page of a browser. Places are in CSS pixels, and input is made in JavaScript."""

    trusted = False
    attended = False
    """Whether a person can see it and touch it."""

    def __init__(self, page: Any, device: Device) -> None:
        self.page = page
        self.device = device
        self._mouse = Vector2()
        self._buttons = 0
        self._keys: set[Key] = set()

    @abstractmethod
    def visit(self, query: str) -> None:
        """Load the game."""

    @abstractmethod
    def go_away(self) -> None:
        """Load a blank page, which keeps the tab's storage."""

    @abstractmethod
    def come_back(self) -> None: ...

    @abstractmethod
    def resize(self, device: Device) -> None:
        """Return once the page has the device's size."""

    def measure(self) -> None:  # noqa: B027
        """Read `device` from a real screen, which the test did not choose and a person can turn."""

    @property
    def pixels(self) -> tuple[int, int]:
        """The screen's width and height, in its own pixels."""
        width, height, ratio, *_ = self.device
        return math.floor(width * ratio + 0.5), math.floor(height * ratio + 0.5)

    def picture_from(self, left: int, top: int) -> Image.Image:
        """Some of the screen, with that one of its pixels in the top left corner."""
        image = Image.open(io.BytesIO(self.page.screenshot()))
        return image.crop((left, top, image.width, image.height))

    def logged(self) -> list[str]:
        """What the page has written to its console, if that can be known."""
        return []

    def make_fingers(self) -> Fingers:
        return Fingers(self.page, trusted=self.trusted)

    def move_mouse(self, point: Vector2) -> None:
        self._mouse = point
        self._point("pointermove", -1)

    def mouse_button(self, button: MouseButton, *, down: bool) -> None:
        before, bit = self._buttons, 1 << button
        self._buttons = before | bit if down else before & ~bit
        if before and self._buttons:
            raise RuntimeError(
                "A synthetic mouse holds one button at a time. Run this test in Chromium."
            )
        # Browsers number the middle and right buttons the other way round.
        self._point("pointerdown" if down else "pointerup", {1: 2, 2: 1}.get(button, int(button)))

    def scroll(self, x: float, y: float) -> None:
        self._point("wheel", 0, deltaX=x, deltaY=y)

    def key(self, key: Key, *, down: bool) -> None:
        repeat = down and key in self._keys
        (self._keys.add if down else self._keys.discard)(key)
        code = keys.browser_code(key)
        face = keys.character(key, keys.modifiers(self._keys) & Modifier.SHIFT)
        name = face or (
            code if "Arrow" in code else code.removesuffix("Left").removesuffix("Right")
        )
        self._send("keydown" if down else "keyup", key=name, code=code, repeat=repeat)

    def type(self, text: str) -> None:
        for typed in text:
            key = keys.key_typing(typed)
            code = "" if key is None else keys.browser_code(key)
            for kind in ("keydown", "keyup"):
                self._send(kind, key="Enter" if key is Key.ENTER else typed, code=code)

    def choose(self, outcome: str) -> None:
        self.page.wait_for_function("!!document.querySelector('dialog.sheet button')")
        self.page.evaluate(_CHOOSE, outcome)

    def blur(self) -> None:
        self.page.evaluate("dispatchEvent(new Event('blur'))")

    def _point(self, kind: str, button: int, **more: float) -> None:
        x, y = self._mouse
        self._send(kind, clientX=x, clientY=y, button=button, buttons=self._buttons, **more)

    def _send(self, kind: str, **fields: object) -> None:
        held = keys.modifiers(self._keys)
        fields |= {name: bool(held & bit) for name, bit in _MODIFIERS.items()}
        self.page.evaluate(_DESK, [kind, fields])
