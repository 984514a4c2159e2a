"""Records what an engine's events say."""

TOUCH = ("on_touch_start", "on_touch_move", "on_touch_end", "on_touch_cancel")
MOUSE = ("on_mouse_down", "on_mouse_move", "on_mouse_up")
KEYS = ("on_key_down", "on_key_up", "on_char_input")
PADS = (
    "on_gamepad_connect",
    "on_gamepad_disconnect",
    "on_gamepad_button_down",
    "on_gamepad_button_up",
    "on_gamepad_axis_move",
)


def listen(source, *names, tag="listener"):
    """Return a list that gains `("touch_start", 0, 1, 2)` for `on_touch_start(0, 1, 2)`."""
    heard = []
    for name in names:
        word = name.removeprefix("on_")
        getattr(source, name).add(tag, lambda *args, word=word: heard.append((word, *args)))
    return heard


def words(heard):
    return [entry[0] for entry in heard]
