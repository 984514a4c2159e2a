"""Messages from the browser. Positions are in canvas coordinates."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

Count = Annotated[int, Meta(ge=0, le=2**53)]
Coordinate = Annotated[float, Meta(ge=-1e7, le=1e7)]
DeviceId = Annotated[int, Meta(ge=-(2**53), le=2**53)]
Pixels = Annotated[int, Meta(ge=0, le=32768)]
Inset = Annotated[float, Meta(ge=0, le=32768)]
Mods = Annotated[int, Meta(ge=0, le=63)]
ButtonCode = Annotated[int, Meta(ge=0, le=7)]
KeyCode = Annotated[int, Meta(ge=-1, le=348)]
Pad = Annotated[int, Meta(ge=0, le=15)]
Word = Annotated[str, Meta(max_length=128)]


class Screen(Struct, frozen=True, omit_defaults=True):
    """The page's size in CSS pixels, and its unsafe edges: left, top, right, bottom."""

    width: Pixels = 0
    height: Pixels = 0
    ratio: Annotated[float, Meta(gt=0, le=16)] = 1.0
    insets: tuple[Inset, Inset, Inset, Inset] = (0, 0, 0, 0)


class Message(Struct, tag_field="t", tag=True, omit_defaults=True):
    """Anything that a room can receive. On the wire `t` holds the class name."""


class Hello(Message):
    """Opens every connection. The tokens `device` and `seat` come from an earlier `Welcome`.

    `tab` is a name that the page gives itself, so that it does not take back a seat that has moved
    to another tab. With `take_over` it asks for the seat that its device is using in another tab.
    """

    version: int
    screen: Screen = Screen()
    device: Word = ""
    seat: Word = ""
    room: Word = ""
    display: bool = False
    hidden: bool = False
    tab: Word = ""
    take_over: bool = False


class Ack(Message):
    """Confirms every frame up to this one. It is also the client's heartbeat.

    `gap` asks for at least this many milliseconds between frames, since they are arriving late.
    """

    frame: Count
    gap: Count = 0


class Input(Message, kw_only=True):
    """Something that the player did. `seq` rises within a connection; 0 means unnumbered.

    `seen` is the `time` of the frame that was on the screen, or None if the page does not say.
    """

    seq: Count = 0
    seen: Count | None = None


class TouchStart(Input):
    """`again` marks the second tap of a double tap."""

    id: DeviceId
    x: Coordinate
    y: Coordinate
    again: bool = False


class TouchMove(Input):
    """The newest `(id, x, y)` of each finger that moved."""

    points: Annotated[list[tuple[DeviceId, Coordinate, Coordinate]], Meta(max_length=64)]


class TouchEnd(Input):
    id: DeviceId
    x: Coordinate
    y: Coordinate


class TouchCancel(Input):
    """Cancels one finger, or with no id all of them."""

    id: DeviceId | None = None


class MouseDown(Input):
    button: ButtonCode
    x: Coordinate
    y: Coordinate
    mods: Mods = 0
    again: bool = False


class MouseUp(Input):
    button: ButtonCode
    x: Coordinate
    y: Coordinate
    mods: Mods = 0


class MouseMove(Input):
    x: Coordinate
    y: Coordinate
    mods: Mods = 0


class MouseScroll(Input):
    x: Coordinate
    y: Coordinate
    mods: Mods = 0


class MouseCross(Input):
    entered: bool


class MouseCancel(Input):
    """The browser took the mouse away while a button was held."""


class KeyDown(Input):
    key: KeyCode
    repeat: bool = False
    mods: Mods = 0


class KeyUp(Input):
    key: KeyCode
    mods: Mods = 0


class Char(Input):
    codepoint: Annotated[int, Meta(ge=0, le=0x10FFFF)]


class PadConnect(Input):
    pad: Pad
    name: Word = ""


class PadDisconnect(Input):
    pad: Pad


class PadButton(Input):
    pad: Pad
    button: Annotated[int, Meta(ge=0, le=14)]
    down: bool


class PadAxis(Input):
    pad: Pad
    axis: Annotated[int, Meta(ge=0, le=5)]
    value: Annotated[float, Meta(ge=-1, le=1)]


class Release(Input):
    """The page lost focus or rotated: cancel every finger and let go of everything else."""


class Resize(Input):
    screen: Screen


class Visibility(Input):
    hidden: bool


class Note(Input):
    """A message for one feature, which checks `body` against its own type."""

    topic: Word
    body: Any = None


ClientMessage = (
    Hello
    | Ack
    | TouchStart
    | TouchMove
    | TouchEnd
    | TouchCancel
    | MouseDown
    | MouseUp
    | MouseMove
    | MouseScroll
    | MouseCross
    | MouseCancel
    | KeyDown
    | KeyUp
    | Char
    | PadConnect
    | PadDisconnect
    | PadButton
    | PadAxis
    | Release
    | Resize
    | Visibility
    | Note
)

_decoder: msgspec.json.Decoder[ClientMessage] = msgspec.json.Decoder(ClientMessage)


class ProtocolError(ValueError):
    """A client sent something that the protocol does not allow."""


def decode(data: str | bytes) -> ClientMessage:
    """Parse one message. Raises ProtocolError, with the reason, for anything else."""
    try:
        return _decoder.decode(data)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise ProtocolError(f"Malformed message: {error}") from None
