"""The verbs of a player's mouse and keyboard."""

from __future__ import annotations

from tickwire.geometry import Point
from tickwire.input import Key, MouseButton
from tickwire.testing.keys import choose_key
from tickwire.testing.onlooker import Onlooker, Target


class DeskVerbs(Onlooker):
    def hover(
        self, target: Target = None, *, text: str | None = None, at: Point | None = None
    ) -> None:
        """Move the mouse. With a button down, that drags."""
        __tracebackhide__ = True
        self._page.move_mouse(self._aim(target, text, at))
        self.settle()

    def mouse_down(self, button: MouseButton = MouseButton.LEFT) -> None:
        """Hold a `button` where the mouse is."""
        __tracebackhide__ = True
        self._page.mouse_button(button, down=True)
        self.settle()

    def mouse_up(self, button: MouseButton = MouseButton.LEFT) -> None:
        """Release a `button`."""
        __tracebackhide__ = True
        self._page.mouse_button(button, down=False)
        self.settle()

    def click(
        self,
        target: Target = None,
        *,
        text: str | None = None,
        at: Point | None = None,
        button: MouseButton = MouseButton.LEFT,
    ) -> None:
        """Move the mouse to a place, and press and release a `button` there."""
        __tracebackhide__ = True
        self.hover(target, text=text, at=at)
        self.mouse_down(button)
        self.mouse_up(button)

    def scroll(self, x: float, y: float) -> None:
        """Turn the wheel by this many notches, as `on_mouse_scroll` reports them."""
        __tracebackhide__ = True
        self._page.scroll(x, y)
        self.settle()

    def key_down(self, key: Key | str) -> None:
        """Hold a key, given as `Key.LEFT` or `"left"`. Given again, it repeats."""
        __tracebackhide__ = True
        self._page.key(choose_key(key), down=True)
        self.settle()

    def key_up(self, key: Key | str) -> None:
        """Release a `key`."""
        __tracebackhide__ = True
        self._page.key(choose_key(key), down=False)
        self.settle()

    def key(self, key: Key | str) -> None:
        """Press and release a key."""
        __tracebackhide__ = True
        self.key_down(key)
        self.key_up(key)

    def type(self, text: str) -> None:
        """Type characters into the game, or into the text field that has the focus."""
        __tracebackhide__ = True
        self._page.type(text)
        self.settle()
