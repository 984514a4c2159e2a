"""How a kind of widget adds its own behaviour to the pointer and focus events that all share."""

from __future__ import annotations

from typing import ClassVar

from tickwire.geometry import Vector2
from tickwire.model import PlayerCore
from tickwire.scene import Component, Object


class Gesture:
    """What one pointer does to a widget. Points are in the scene's coordinates.

    `begin` is followed by any number of `move`, and then one of `end` and `cancel`. A handler may
    destroy the widget at any time, so each method changes state first and fires its event last.
    """

    replaces_click: ClassVar[bool] = True
    """Whether the pointer's drag and click events are left out."""

    def begin(self, point: Vector2) -> None:
        pass

    def move(self, point: Vector2) -> None:
        pass

    def follow(self, point: Vector2) -> None:
        """Keep up with a pointer that is still, in a scene that may not be. It fires no event."""

    def end(self) -> None:
        pass

    def cancel(self) -> None:
        self.end()


class Control(Component):
    """The component that makes an object a button, a scrollbar or the like. It has one at most."""

    __slots__ = ("_node",)

    _traces: ClassVar[bool] = False
    """Whether its gestures need every sample of a pointer."""
    _focusable: ClassVar[bool] = True
    """Whether the Tab key stops here."""
    _takes_text: ClassVar[bool] = False
    """Whether it takes characters, and takes keys even when a pointer gave it the focus."""

    def __init__(self, owner: Object) -> None:
        super().__init__(owner)
        self._node = owner.__core__
        owner.ui._control = self

    @property
    def _disabled(self) -> bool:
        return False

    def _gesture(self, point: Vector2) -> Gesture | None:
        """What a press at this scene point starts, if anything.

        It changes nothing, since the scene is as the player saw it while this runs.
        """
        return None

    def _pressed_within(self) -> None:
        """React to a press on this widget or on one of its descendants."""

    def _key_gesture(self, key: int) -> Gesture | None:
        """What holding a key starts, if it stands for a pointer. Its release then clicks."""
        return None

    def _uses_key(self, key: int) -> bool:
        return False

    def _key(self, player: PlayerCore, key: int, mods: int) -> None:
        """Take a press or repeat of a key that `_uses_key` accepted."""

    def _char(self, player: PlayerCore, character: str) -> None:
        """Take a typed character."""

    def _fill(self, text: str) -> None:
        """Take the whole text of the browser's input element."""
