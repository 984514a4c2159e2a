"""The engine's events."""

from typing import TYPE_CHECKING

from tickwire.events import EventField, EventSource
from tickwire.input.gestures import Pan, Pinch, Swipe, Tap

if TYPE_CHECKING:
    from tickwire.engine.player import Player  # noqa: F401 (named in quotes below)
    from tickwire.services import Leaderboard  # noqa: F401


class EngineEvents(EventSource):
    """Every event hears every player, with `current_player` set. Points are on the canvas."""

    on_init = EventField[()]()
    on_view_loaded = EventField[()]()
    on_view_changed = EventField[()]()
    on_view_destroyed = EventField[()]()
    on_scene_loaded = EventField[()]()
    on_pause = EventField[()]()
    on_resume = EventField[()]()
    on_shutdown = EventField[()]()

    on_fixed_update = EventField[()]()
    on_update = EventField[()]()
    on_post_update = EventField[()]()
    on_draw = EventField[()]()

    # pointer, x, y
    on_touch_start = EventField[int, float, float]()
    on_touch_move = EventField[int, float, float]()
    on_touch_end = EventField[int, float, float]()
    on_touch_cancel = EventField[int, float, float]()

    # button, x, y, mods
    on_mouse_down = EventField[int, float, float, int]()
    on_mouse_up = EventField[int, float, float, int]()
    # x, y, mods
    on_mouse_move = EventField[float, float, int]()
    on_mouse_scroll = EventField[float, float, int]()
    on_mouse_enter = EventField[()]()
    on_mouse_leave = EventField[()]()

    # key, repeat, mods
    on_key_down = EventField[int, bool, int]()
    on_key_up = EventField[int, bool, int]()
    # codepoint
    on_char_input = EventField[int]()

    # gamepad, then a button, or an axis and its value
    on_gamepad_connect = EventField[int]()
    on_gamepad_disconnect = EventField[int]()
    on_gamepad_button_down = EventField[int, int]()
    on_gamepad_button_up = EventField[int, int]()
    on_gamepad_axis_move = EventField[int, int, float]()

    on_pan = EventField[Pan]()
    on_pinch = EventField[Pinch]()
    on_swipe = EventField[Swipe]()
    on_long_press = EventField[Tap]()
    on_double_tap = EventField[Tap]()

    on_player_joined = EventField["Player"]()
    on_player_dropped = EventField["Player"]()
    on_player_resumed = EventField["Player"]()
    on_player_left = EventField["Player"]()
    on_player_away = EventField["Player"]()
    on_player_back = EventField["Player"]()
    on_display_joined = EventField["Player"]()
    on_display_left = EventField["Player"]()

    # key, when something outside the room has changed it
    on_setting_changed = EventField[str]()
    on_game_setting_changed = EventField[str]()
    on_leaderboard_changed = EventField["Leaderboard"]()


GAME_EVENTS = (
    "on_update",
    "on_fixed_update",
    "on_post_update",
    "on_touch_start",
    "on_touch_move",
    "on_touch_end",
    "on_touch_cancel",
    "on_pan",
    "on_pinch",
    "on_swipe",
    "on_long_press",
    "on_double_tap",
    "on_mouse_down",
    "on_mouse_up",
    "on_mouse_move",
    "on_mouse_scroll",
    "on_key_down",
    "on_key_up",
    "on_char_input",
    "on_gamepad_button_down",
    "on_gamepad_button_up",
    "on_gamepad_axis_move",
)
"""The events that `pause_game_events` switches."""

LIFECYCLE_EVENTS = (
    "on_view_loaded",
    "on_view_changed",
    "on_view_destroyed",
    "on_draw",
    "on_pause",
    "on_resume",
    "on_shutdown",
    "on_player_joined",
    "on_player_dropped",
    "on_player_resumed",
    "on_player_left",
    "on_player_away",
    "on_player_back",
    "on_display_joined",
    "on_display_left",
)
"""The events that `clear_all_subscriptions` spares unless it is told otherwise."""
