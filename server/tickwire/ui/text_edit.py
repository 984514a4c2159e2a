"""A line of text that a player types."""

from __future__ import annotations

import re
from typing import Unpack

from tickwire.events import EventField
from tickwire.geometry import Color, checks
from tickwire.input import Key, Modifier
from tickwire.model import Field, FontField, PlayerCore, flag_field, optional_color_field
from tickwire.scene import ComponentEvent, Scene
from tickwire.ui.control import Control
from tickwire.ui.image import Image, WidgetNode, WidgetOptions

_LONGEST = 2000
"""The most characters that are sure to fit in one client message."""
_UNPRINTABLE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029]")


def _length_limit(value: int) -> int:
    if not 0 <= checks.number(value) <= _LONGEST:
        raise ValueError(f"expected 1 to {_LONGEST} characters, or 0 for {_LONGEST}, not {value!r}")
    return int(value) or _LONGEST


class TextEditComponent(Control):
    """A field's own events. `on_change` fires when a player makes the text differ."""

    __slots__ = ("_anchor", "_caret")
    object: TextEdit
    _takes_text = True

    on_change = EventField[()]()
    on_submit = EventField[()]()

    def __init__(self, owner: TextEdit) -> None:
        super().__init__(owner)
        self._anchor = self._caret = 0

    @property
    def _disabled(self) -> bool:
        return self.object.disabled

    def _uses_key(self, key: int) -> bool:
        return Key.SPACE <= key <= Key.END or Key.KP_0 <= key <= Key.KP_EQUAL

    def _key(self, player: PlayerCore, key: int, mods: int) -> None:
        start, end = sorted((self._anchor, self._caret))
        selecting, length = mods & Modifier.SHIFT, len(self.object.text)
        collapse = start != end and not selecting
        moves: dict[int, int] = {
            Key.LEFT: start if collapse else max(0, self._caret - 1),
            Key.RIGHT: end if collapse else min(length, self._caret + 1),
            Key.HOME: 0,
            Key.END: length,
        }
        if key in moves:
            self._caret = moves[key]
            self._anchor = self._anchor if selecting else self._caret
        elif key == Key.A and mods & (Modifier.CONTROL | Modifier.SUPER):
            self._anchor, self._caret = 0, length
        elif key == Key.BACKSPACE:
            self._splice(max(0, start - (start == end)), end, "")
        elif key == Key.DELETE:
            self._splice(start, end + (start == end), "")
        elif key in (Key.ENTER, Key.KP_ENTER):
            self.on_submit.call()

    def _char(self, player: PlayerCore, character: str) -> None:
        # Some platforms send these as a character alone, and some as a key and then a character.
        keys = {"\b": Key.BACKSPACE, "\r": Key.ENTER, "\n": Key.ENTER, "\t": Key.TAB}
        if character in keys and player.input.is_key_pressed(keys[character]):
            return
        if character in "\b\r\n":
            self._key(player, keys[character], 0)
        elif not _UNPRINTABLE.match(character):
            start, end = sorted((self._anchor, self._caret))
            if len(self.object.text) - (end - start) < self.object.max_text_size:
                self._splice(start, end, character)

    def _fill(self, text: str) -> None:
        field = self.object
        self._splice(0, len(field.text), _UNPRINTABLE.sub("", text)[: field.max_text_size])

    def _splice(self, start: int, end: int, text: str) -> None:
        field = self.object
        before = field.text
        field.text = before[:start] + text + before[end:]
        self._anchor = self._caret = start + len(text)
        if field.text != before:
            self.on_change.call()


class TextEditNode(WidgetNode):
    plain_color, plain_size = Color.of("#161d33"), (240, 48)
    handle: TextEdit

    value = ""
    text = Field("", checks.text)
    """What browsers are sent of `value`."""

    def publish(self) -> None:
        self.text = "\u2022" * len(self.value) if self.handle.password else self.value

    def changed(self, field: str) -> None:
        super().changed(field)
        if field == "password":
            self.publish()


class TextEdit(Image, node=TextEditNode, kind="text_edit"):
    """A one-line field. The browser edits it in a real input element, and reports the result.

    The text is whatever a player typed, less control characters, so treat it as untrusted.
    """

    __slots__ = ()
    __core__: TextEditNode

    placeholder = Field("", checks.text)
    max_text_size = Field(100, _length_limit)
    """How many characters a player may enter, up to 2,000. Setting 0 gives that most."""
    password = flag_field(False)
    """Whether the text is hidden. Browsers are then sent only its length."""
    disabled = flag_field(False)
    corner_radius = Field(12.0, checks.not_negative)
    font_size = Field(18.0, checks.positive)
    text_font = FontField()
    text_color = optional_color_field()
    placeholder_color = optional_color_field()
    cursor_color = optional_color_field()

    on_change = ComponentEvent(TextEditComponent, TextEditComponent.on_change)
    on_submit = ComponentEvent(TextEditComponent, TextEditComponent.on_submit)

    def __init__(
        self,
        scene: Scene,
        text: str = "",
        *,
        placeholder: str = "",
        max_text_size: int = 100,
        password: bool = False,
        **options: Unpack[WidgetOptions],
    ) -> None:
        super().__init__(scene, **options)
        with self.__core__.building():
            TextEditComponent(self)
            self.placeholder, self.max_text_size = placeholder, max_text_size
            self.password, self.text = password, text

    @property
    def text(self) -> str:
        """Setting it fires no event, and replaces what the player's device shows."""
        return self.__core__.value

    @text.setter
    def text(self, text: str) -> None:
        control = self.get_component(TextEditComponent)
        text = checks.checked(f"text of {self!r}", checks.text, text)
        if text != self.__core__.value:
            self.__core__.value = text
            control._anchor = control._caret = len(text)
            self.__core__.publish()

    @property
    def selection(self) -> tuple[int, int]:
        """The fixed end of the selection, and the caret. They are equal if nothing is selected."""
        control = self.get_component(TextEditComponent)
        return control._anchor, control._caret

    @selection.setter
    def selection(self, selection: tuple[int, int]) -> None:
        control = self.get_component(TextEditComponent)
        ends = checks.checked(f"selection of {self!r}", checks.point, selection)
        control._anchor, control._caret = (
            int(min(max(n, 0), len(self.__core__.value))) for n in ends
        )
        self.__core__.scene.context.roster.current.cue("ui.select", [self.entity, *self.selection])
