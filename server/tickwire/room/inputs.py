"""Gives a device's input messages to the engine's routers."""

from tickwire.engine.pointers import Press
from tickwire.protocol import client
from tickwire.room.link import Link


def apply_input(link: Link, message: client.Input) -> None:
    """Dispatch one message. One that makes no sense, such as a second start, does nothing."""
    player = link.player
    engine = player.engine
    match message:
        case client.TouchMove(points):
            for device_id, x, y in points:
                engine._touch.move(link.fingers.get(device_id), x, y)
                engine._dispatch.flush()
        case client.TouchStart(device_id, x, y):
            _start_finger(link, device_id, x, y)
        case client.TouchEnd(device_id, x, y):
            engine._touch.end(link.fingers.pop(device_id, None), x, y)
        case client.TouchCancel(None):
            engine._touch.cancel_all(player)
        case client.TouchCancel(int(device_id)):
            engine._touch.cancel(link.fingers.pop(device_id, None))
        case client.MouseMove(x, y, mods):
            engine._mouse.move(player, x, y, mods)
        case client.MouseDown(button, x, y, mods):
            engine._mouse.press(player, button, x, y, mods)
        case client.MouseUp(button, x, y, mods):
            engine._mouse.release(player, button, x, y, mods)
        case client.MouseScroll(x, y, mods):
            engine._mouse.scroll(player, x, y, mods)
        case client.MouseCross(entered):
            engine._mouse.cross(player, entered)
        case client.MouseCancel():
            engine._mouse.cancel_all(player)
        case client.KeyDown(key, repeat, mods):
            engine._keys.down(player, key, repeat, mods)
        case client.KeyUp(key, mods):
            engine._keys.up(player, key, mods)
        case client.Char(codepoint):
            engine._keys.char(player, codepoint)
        case client.PadConnect(pad, name):
            engine._pads.connect(player, pad, name)
        case client.PadDisconnect(pad):
            engine._pads.disconnect(player, pad)
        case client.PadButton(pad, button, down):
            engine._pads.button(player, pad, button, down)
        case client.PadAxis(pad, axis, value):
            engine._pads.axis(player, pad, axis, value)
        case client.Release():
            engine._release(player)
    engine._dispatch.flush()


def _start_finger(link: Link, device_id: int, x: float, y: float) -> None:
    engine = link.player.engine
    touch = engine._touch
    # The engine may have cancelled some, and given their pointer ids to other fingers.
    link.fingers = {key: press for key, press in link.fingers.items() if touch.holds(press)}
    if device_id not in link.fingers and len(link.fingers) < engine._limits.fingers_per_player:
        press = Press(link.player, touch.free_pointer())
        if touch.start(press, x, y):
            link.fingers[device_id] = press
