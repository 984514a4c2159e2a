"""The one gate for a device's input: when each message counts, and where it goes.

`protocol/client.py` has already checked each message's shape and ranges.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from tickwire.engine.routing import Press
from tickwire.model import PlayerCore
from tickwire.protocol import client

if TYPE_CHECKING:
    from tickwire.engine.routing import Routers
    from tickwire.room.link import Link
    from tickwire.room.seats import Seats


class Sender(NamedTuple):
    """Who sent a message, and what a route may need."""

    player: PlayerCore
    link: Link
    routers: Routers
    seats: Seats


Route = Callable[[Sender, Any], object]


def admit(sender: Sender, message: client.Input) -> None:
    """Act on a message, unless it is an action that the player cannot be making now.

    One that makes no sense, such as a second start of one finger, does nothing.
    """
    player, kind = sender.player, type(message)
    acts = kind in _ACTIONS or (
        isinstance(message, client.Note) and message.topic in player.context.channels.acting_topics
    )
    if player.is_display and (acts or kind in _DEVICES):
        return
    if acts and (sender.link.behind or player.hidden or player.covered):
        return
    _ROUTES[kind](sender, message)
    sender.routers.dispatch.flush()
    if kind in _FACTS:
        sender.routers.dispatch.settle()


def _start_finger(s: Sender, message: client.TouchStart) -> None:
    touch, link = s.routers.touch, s.link
    # The engine may have cancelled some, and given their pointer ids to other fingers.
    link.fingers = {key: press for key, press in link.fingers.items() if touch.holds(press)}
    most = s.player.context.limits.fingers_per_player
    if message.id not in link.fingers and len(link.fingers) < most and _counts(s, message):
        press = Press(s.player, touch.free_pointer())
        if touch.start(press, message.x, message.y):
            link.fingers[message.id] = press


def _press_button(s: Sender, message: client.MouseDown) -> None:
    if _counts(s, message):
        s.routers.mouse.press(s.player, message.button, message.x, message.y, message.mods)


def _counts(s: Sender, press: client.TouchStart | client.MouseDown) -> bool:
    return s.routers.double_taps.admits(s.player, press.x, press.y, second=press.again)


def _move_fingers(s: Sender, message: client.TouchMove) -> None:
    # A finger that is named many times moves once, or one message could run a handler 64 times.
    # Only ink needs every sample.
    last = {point[0]: index for index, point in enumerate(message.points)}
    for index, (device_id, x, y) in enumerate(message.points):
        press = s.link.fingers.get(device_id)
        if index == last[device_id] or (press and press.grab and press.grab.traces):
            s.routers.touch.move(press, x, y)
            s.routers.dispatch.flush()


def _cancel_fingers(s: Sender, message: client.TouchCancel) -> None:
    if message.id is None:
        s.routers.touch.cancel_all(s.player)
    else:
        s.routers.touch.cancel(s.link.fingers.pop(message.id, None))


def _pass_note(s: Sender, message: client.Note) -> None:
    with s.player.context.roster.acting(s.player):
        s.player.context.channels.receive(s.player, message)


_ACTIONS: dict[type, Route] = {
    client.TouchStart: _start_finger,
    client.TouchMove: _move_fingers,
    client.TouchEnd: lambda s, m: s.routers.touch.end(s.link.fingers.pop(m.id, None), m.x, m.y),
    client.TouchCancel: _cancel_fingers,
    client.MouseMove: lambda s, m: s.routers.mouse.move(s.player, m.x, m.y, m.mods),
    client.MouseDown: _press_button,
    client.MouseUp: lambda s, m: s.routers.mouse.release(s.player, m.button, m.x, m.y, m.mods),
    client.MouseScroll: lambda s, m: s.routers.mouse.scroll(s.player, m.x, m.y, m.mods),
    client.MouseCancel: lambda s, m: s.routers.mouse.cancel_all(s.player),
    client.KeyDown: lambda s, m: s.routers.keys.down(s.player, m.key, m.repeat, m.mods),
    client.KeyUp: lambda s, m: s.routers.keys.up(s.player, m.key, m.mods),
    client.Char: lambda s, m: s.routers.keys.char(s.player, m.codepoint),
    client.PadButton: lambda s, m: s.routers.pads.button(s.player, m.pad, m.button, m.down),
    client.PadAxis: lambda s, m: s.routers.pads.axis(s.player, m.pad, m.axis, m.value),
    client.Release: lambda s, m: s.routers.release(s.player),
}
"""What a player does. It is ignored from a display, on a stale link, hidden, and under an ad."""

_DEVICES: dict[type, Route] = {
    client.MouseCross: lambda s, m: s.routers.mouse.cross(s.player, m.entered),
    client.PadConnect: lambda s, m: s.routers.pads.connect(s.player, m.pad, m.name),
    client.PadDisconnect: lambda s, m: s.routers.pads.disconnect(s.player, m.pad),
}
"""Which devices a player has. That stays true however late it comes."""

_FACTS: dict[type, Route] = {
    client.Resize: lambda s, m: s.seats.resize(s.player, m.screen),
    client.Visibility: lambda s, m: s.seats.set_hidden(s.player, m.hidden),
    client.Note: _pass_note,
}
"""News of the page, which always counts. A note whose topic acts is treated as an action."""

_ROUTES = _ACTIONS | _DEVICES | _FACTS
