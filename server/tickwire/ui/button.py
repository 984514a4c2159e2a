"""Buttons."""

from __future__ import annotations

from typing import Unpack

from tickwire.events import Event, EventField
from tickwire.geometry import Color, Vector2, checks
from tickwire.input import Key
from tickwire.model import Field, FontField, TextureField, flag_field, optional_color_field
from tickwire.scene import ComponentEvent, Scene
from tickwire.ui.control import Control, Gesture
from tickwire.ui.image import Image, WidgetNode, WidgetOptions

_PRESSING_KEYS = (Key.ENTER, Key.KP_ENTER, Key.SPACE)


class ButtonComponent(Control):
    """A button's own events. Each `on_press` is followed by one `on_release` or `on_cancel`.

    The first pointer presses the button, and the last to let go decides how that press ends.
    """

    __slots__ = ("_holders",)
    object: Button

    on_press = EventField[()]()
    """The first finger or key went down on it."""
    on_release = EventField[()]()
    """The last finger or key was lifted, whether or not that is a click."""
    on_cancel = EventField[()]()
    """The press was interrupted. No release or click follows."""

    def __init__(self, owner: Button) -> None:
        super().__init__(owner)
        self._holders = 0

    @property
    def pressed(self) -> bool:
        return self.object.pressed

    @property
    def _disabled(self) -> bool:
        return self.object.disabled

    def _gesture(self, point: Vector2) -> Gesture:
        return _Push(self)

    def _key_gesture(self, key: int) -> Gesture | None:
        return _Push(self) if key in _PRESSING_KEYS else None

    def _uses_key(self, key: int) -> bool:
        return key in _PRESSING_KEYS


class _Push(Gesture):
    replaces_click = False

    def __init__(self, button: ButtonComponent) -> None:
        self._button = button

    def begin(self, point: Vector2) -> None:
        self._count(1, self._button.on_press)

    def end(self) -> None:
        self._count(-1, self._button.on_release)

    def cancel(self) -> None:
        self._count(-1, self._button.on_cancel)

    def _count(self, step: int, event: Event[()]) -> None:
        button = self._button
        before = button._holders
        button._holders += step
        button._node.held = button._holders > 0
        if not before or not button._holders:
            event.call()


class ButtonNode(WidgetNode):
    __slots__ = ()
    plain_color, plain_size = Color.of("#4cc9f0"), (160, 48)


class Button(Image, node=ButtonNode, kind="button"):
    """A labelled box to press. Use `on_click` for a choice, and `on_press` for an action.

    `color` and `texture` are its normal look. A state with no look of its own is derived from them.
    """

    __slots__ = ()

    label = Field("", checks.text)
    label_color = optional_color_field()
    """With None, dark or light, whichever reads better on `color`."""
    label_font = FontField()
    """A CSS font family, or the name of a font file in `assets/`."""
    label_font_size = Field(18.0, checks.positive)
    disabled = flag_field(False)
    """A disabled button still shields what is below it. Disabling a held one cancels the press."""
    corner_radius = Field(12.0, checks.not_negative)
    color_hovered = optional_color_field()
    color_pressed = optional_color_field()
    color_disabled = optional_color_field()
    texture_hovered = TextureField()
    texture_pressed = TextureField()
    texture_disabled = TextureField()
    scale_hovered = Field(1.0, checks.positive)
    """How much larger it is drawn, about its centre, under a mouse. The hit box stays as it is."""
    scale_pressed = Field(1.0, checks.positive)
    """How many times its size it is drawn while it is pressed."""

    on_press = ComponentEvent(ButtonComponent, ButtonComponent.on_press)
    """The first finger or key went down on it."""
    on_release = ComponentEvent(ButtonComponent, ButtonComponent.on_release)
    """The last finger or key was lifted, whether or not that is a click."""
    on_cancel = ComponentEvent(ButtonComponent, ButtonComponent.on_cancel)
    """The press was interrupted. No release or click follows."""

    def __init__(
        self,
        scene: Scene,
        label: str = "",
        *,
        label_font_size: float = 18.0,
        disabled: bool = False,
        **options: Unpack[WidgetOptions],
    ) -> None:
        super().__init__(scene, **options)
        with self.__core__.building():
            ButtonComponent(self)
            self.label, self.label_font_size, self.disabled = label, label_font_size, disabled

    @property
    def pressed(self) -> bool:
        """Whether any player is holding it."""
        return self.__core__.in_use
