"""Messages to the browser. Each is a MessagePack array of its fields, in order."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

POSITION_STEPS = 8
"""A packed position counts eighths of a unit."""

ROTATION_STEPS = 65536
"""A packed rotation divides a full turn into this many."""


class Record(Struct, array_like=True):
    pass


class Patch(Record):
    """What changed in one scene.

    `packed` holds three little-endian int16 columns: x, y and rotation. `ids` names its rows, as
    uint16 or uint32; when it is empty they are those of the scene's last packed poses. `exact`
    holds rows of a uint32 id and float32 x, y and rotation. `nodes` gives changed fields by id,
    and a record with a `kind` is a new node, whose other fields start as `kinds[kind]`. Each
    of `alike` is one such record for many nodes, with their ids and poses in rows as in `exact`.
    """

    scene: int
    packed: bytes = b""
    ids: bytes = b""
    exact: bytes = b""
    nodes: dict[int, dict[str, Any]] = {}
    gone: list[int] = []
    kinds: dict[str, dict[str, Any]] = {}
    reset: bool = False
    alike: list[tuple[Any, bytes]] = []


class Layer(Record):
    """A scene that the player sees, through a camera (0 for none), over 0xRRGGBBAA."""

    scene: int
    camera: int
    background: int
    ui: bool = True
    """Whether its widgets take input."""


class Stage(Record):
    """The player's view, and their layers from the bottom up. Other scenes are forgotten."""

    canvas: tuple[float, float]
    screen: tuple[float, float]
    rect: tuple[float, float, float, float]
    layers: list[Layer]
    player: int = 0
    """The id of the player whose view this is."""


class Cue(Record):
    """A one-off message for a feature of the client. A resumed seat may repeat a `number`.

    One numbered 0 is never repeated.
    """

    number: int
    topic: str
    body: Any = None


class Frame(Record, tag=0):
    """One update; with nothing in it, a heartbeat.

    `input` is the `seq` of the last input applied, and `time` the room's clock in milliseconds.
    """

    number: int
    input: int
    time: int
    patches: list[msgspec.Raw] = []
    stage: Stage | None = None
    cues: list[Cue] = []


class Welcome(Record, tag=1):
    """Answers `Hello`. `assets` gives each file's version, for caching.

    `stepped` means that a test moves the clock, so frames are drawn and confirmed at once. `link`
    is the address that friends open. `other_seat` is the code of a room, perhaps this one, in
    which the device has another seat. `interval` is the seconds between frames, if the game sends
    fewer than one a tick.
    """

    device: str
    seat: str
    room: str = ""
    title: str = ""
    assets: dict[str, str] = {}
    notice: str = ""
    stepped: bool = False
    silence: float = 2.0
    link: str = ""
    other_seat: str = ""
    interval: float = 0.0


class Goodbye(Record, tag=2):
    """Comes before a close. `then` says whether to reconnect, reload the page or stay ended."""

    reason: str
    message: str
    then: Literal["end", "reconnect", "reload"] = "end"


class Problem(Record, tag=3):
    """An error in the author's code. Sent in development only."""

    title: str
    where: str = ""
    trace: str = ""


ServerMessage = Frame | Welcome | Goodbye | Problem

encode = msgspec.msgpack.encode
