"""A line of text that a player types."""

from __future__ import annotations

import re
from typing import Unpack

from tickwire.events import EventField
from tickwire.geometry import Color, checks
from tickwire.input import Key, Modifier
from tickwire.model import Field, FontField, PlayerCore, flag_field, optional_color_field
from tickwire.model.graphemes import (
    MOST_CODE_POINTS,
    Split,
    edges,
    graphemes,
    reads_leftward,
    shorten,
)
from tickwire.scene import ComponentEvent, Scene
from tickwire.ui.control import Control
from tickwire.ui.image import Image, WidgetNode, WidgetOptions

_LONGEST = MOST_CODE_POINTS
_UNPRINTABLE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029]")


def _length_limit(value: int) -> int:
    if not 0 <= checks.number(value) <= _LONGEST:
        raise ValueError(f"expected 1 to {_LONGEST} characters, or 0 for {_LONGEST}, not {value!r}")
    return int(value) or _LONGEST


def _split_for(player: PlayerCore) -> Split:
    """Pages of wire version 1 count code points, and so must the replay of their recordings."""
    return graphemes if player.version > 1 else list


class TextEditComponent(Control):
    """A field's own events. `on_change` fires when a player makes the text differ."""

    __slots__ = ("_anchor", "_caret", "_refused")
    object: TextEdit
    _takes_text = True

    on_change = EventField[()]()
    """A player edited the text. Setting `text` does not fire it."""
    on_submit = EventField[()]()
    """A player pressed Enter."""

    def __init__(self, owner: TextEdit) -> None:
        super().__init__(owner)
        self._anchor = self._caret = 0
        self._refused = ""
        """The character that last found no room. The rest of it may still be on its way."""

    @property
    def _disabled(self) -> bool:
        return self.object.disabled

    def _uses_key(self, key: int) -> bool:
        return Key.SPACE <= key <= Key.END or Key.KP_0 <= key <= Key.KP_EQUAL

    def _key(self, player: PlayerCore, key: int, mods: int) -> None:
        start, end = sorted((self._anchor, self._caret))
        selecting, length = mods & Modifier.SHIFT, len(self.object.text)
        collapse = start != end and not selecting
        stops = edges(self.object.text, _split_for(player))
        before = max((stop for stop in stops if stop < self._caret), default=0)
        after = min((stop for stop in stops if stop > self._caret), default=length)
        leftward = player.version > 1 and reads_leftward(self.object.text)
        back, forth = (Key.RIGHT, Key.LEFT) if leftward else (Key.LEFT, Key.RIGHT)
        moves: dict[int, int] = {
            back: start if collapse else before,
            forth: end if collapse else after,
            Key.HOME: 0,
            Key.END: length,
        }
        if key in moves:
            self._caret, self._refused = moves[key], ""
            self._anchor = self._anchor if selecting else self._caret
        elif key == Key.A and mods & (Modifier.CONTROL | Modifier.SUPER):
            self._anchor, self._caret = 0, length
        elif key == Key.BACKSPACE:
            self._splice(before if start == end else start, end, "")
        elif key == Key.DELETE:
            self._splice(start, after if start == end else end, "")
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
            self._type(character, _split_for(player))

    def _type(self, code_point: str, split: Split) -> None:
        field, (start, end) = self.object, sorted((self._anchor, self._caret))
        typed = field.text[:start] + code_point + field.text[end:]
        if self._refused and len(split(self._refused + code_point)) == 1:
            self._refused = (self._refused + code_point)[-_LONGEST:]
        elif shorten(typed, field.max_text_size, split) == typed:
            self._splice(start, end, code_point)
        else:
            self._refused = code_point

    def _fill(self, text: str) -> None:
        field = self.object
        self._splice(0, len(field.text), shorten(_UNPRINTABLE.sub("", text), field.max_text_size))

    def _splice(self, start: int, end: int, text: str) -> None:
        field = self.object
        before = field.text
        field.text = before[:start] + text + before[end:]
        self._anchor = self._caret = start + len(text)
        self._refused = ""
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
    """The hint that it shows while it is empty."""
    max_text_size = Field(100, _length_limit)
    """How many characters a player may enter, up to 2,000. Setting 0 gives that most.

    A character is what a reader takes for one, so `len(text)` may be up to 16 times as much.
    """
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
    """A player edited the text. Setting `text` does not fire it."""
    on_submit = ComponentEvent(TextEditComponent, TextEditComponent.on_submit)
    """A player pressed Enter."""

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
            control._refused = ""
            self.__core__.publish()

    @property
    def selection(self) -> tuple[int, int]:
        """The fixed end of the selection, and the caret. They are equal if nothing is selected.

        Each is an index into `text`. One that is set inside a character moves to its start.
        """
        control = self.get_component(TextEditComponent)
        return control._anchor, control._caret

    @selection.setter
    def selection(self, selection: tuple[int, int]) -> None:
        control = self.get_component(TextEditComponent)
        ends = checks.checked(f"selection of {self!r}", checks.point, selection)
        player = self.__core__.scene.context.roster.current
        stops = edges(self.text, _split_for(player))
        control._anchor, control._caret = (
            max((stop for stop in stops if stop <= end), default=0) for end in ends
        )
        player.cue("ui.select", [self.entity, *self.selection])
