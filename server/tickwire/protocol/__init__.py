"""Everything that crosses a boundary, as typed messages.

- `client`: from the browser, as JSON text. Not trusted.
- `server`: to the browser, as MessagePack.
- `driver`: between a room and whatever runs it: the host, the test kit or a replay.
- `saves`: the settings and leaderboards inside the driver's messages.
"""

VERSION = 2
"""The wire only grows, so an earlier page is served. A later one is told to reload."""

# fmt: off
KINDS_IN_VERSION_1 = frozenset((
    "batch", "button", "camera", "camera3d", "circle", "container", "image", "joystick", "light",
    "line", "object", "object3d", "outline3d", "panel", "polygon", "primitive", "progressbar", "qr",
    "scrollbar", "sound", "sprite", "text", "text_edit",
))
# fmt: on
