"""An empty game for a test to put widgets in, and the names of their events."""

from pathlib import Path

from tickwire import Game, Scaling

ASSETS = Path(__file__).with_name("assets")
POINTER = ("on_pointer_down", "on_pointer_move", "on_pointer_up", "on_pointer_cancel")
CLICKS = ("on_click", "on_double_click")
DRAGS = ("on_drag_start", "on_drag", "on_drag_end")
HOVER = ("on_pointer_enter", "on_pointer_leave")
FOCUS = ("on_get_focus", "on_lost_focus")
BUTTON = ("on_press", "on_release", "on_cancel")


def blank(**options):
    options = {"canvas": (360, 640), "scaling": Scaling.LETTERBOX, "max_players": 2} | options
    return Game(lambda engine: engine.scene, assets=ASSETS, **options)
