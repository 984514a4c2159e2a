"""The engine as a game sees it. Everything here forwards to one of the engine's parts."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import TypeVar, TypeVarTuple

from tickwire.engine.canvas import check_display_canvas
from tickwire.engine.core import EngineCore
from tickwire.engine.events import LIFECYCLE_EVENTS, EngineEvents
from tickwire.engine.loading.bundles import BundleManager
from tickwire.engine.loading.scene_manager import SceneManager
from tickwire.engine.player import Player
from tickwire.engine.roster import RoomInfo
from tickwire.engine.routing import Press
from tickwire.events import CrashGuard
from tickwire.events.guard import CrashHandler
from tickwire.geometry import Insets, Point, Rect, Scaling, Vector2
from tickwire.input import Input
from tickwire.limits import Limits
from tickwire.model import Advice, Assets, Exposed
from tickwire.protocol.client import Screen
from tickwire.protocol.driver import ROOM, Join
from tickwire.scene import Scene
from tickwire.services import AdMob, InAppPurchase, Leaderboard, Settings, WebPortal

Args = TypeVarTuple("Args")
T = TypeVar("T")

_NO_INSETS = Insets()


class Engine(EngineEvents):
    """One running game. On its own it is headless, and has one local player.

    It shares nothing with other engines, and time passes only through `system_draw` and
    `system_update`. Draw chance from `random`, so that a recording replays exactly.
    """

    deltatime = Exposed[float]("clock.deltatime")
    """This frame's seconds, also inside `on_fixed_update`, where a step is `update_time`."""
    time = Exposed[float]("clock.time")
    """The sum of every frame's `deltatime`, less those during `system_pause`."""
    frame_count = Exposed[int]("clock.frame_count")
    """How many frames have begun."""
    framerate = Exposed[float]("clock.framerate")
    max_deltatime = Exposed[float]("clock.max_deltatime", writable=True)
    """The longest `deltatime`; time past it is lost. A value of 0 or less is ignored."""
    update_time = Exposed[float]("clock.update_time", writable=True)
    """The length of a fixed step. A value that is not finite and positive is ignored."""
    fixed_steps_left = Exposed[int]("clock.steps_left")
    """This frame's remaining fixed steps, counting the current one; 1 outside them."""
    interpolation_alpha = Exposed[float]("clock.interpolation_alpha")
    """How far time has run into the next fixed step, from 0 to 1."""
    paused = Exposed[bool]("pause.paused")
    """Whether updates, physics, actions and sounds stand still. Input and widgets do not."""
    game_events_paused = Exposed[bool]()

    current_player = Exposed[Player]("roster.current.handle")
    """The player whose input or result is being dispatched, or else the longest-seated."""
    current_pointer = Exposed[int | None]("roster.pointer")
    """The pointer whose event is being dispatched, or None."""
    input = Exposed[Input]("roster.current.input")
    """The current player's input."""
    settings = Exposed[Settings]("roster.current.handle.settings")
    """The current player's saved settings."""
    safe_area = Exposed[Rect]("roster.current.view.safe_area")
    """The part of the canvas that the current player's screen shows clear of any notch."""
    canvas_size = Exposed[Vector2]("canvas.size")
    """The players' canvas as it is now, which some scaling modes take from the screen."""
    preferred_canvas_size = Exposed[Vector2]("canvas.preferred")

    ignore_events_handled_by_ui = Exposed[bool]("routers.", writable=True)
    """Whether gameplay is spared a pointer or key that a widget took. Cancels always arrive."""
    allow_events_out_canvas = Exposed[bool]("routers.", writable=True)
    """Whether a press may start outside the canvas, such as on a letterbox bar."""
    guard_double_taps = Exposed[bool]("routers.double_taps.enabled", writable=True)
    """Whether a double tap's second tap is ignored if the first changed the widget under it."""
    call_mouse_in_touch_event = Exposed[bool]("routers.", writable=True)
    """Whether one finger also acts as the left mouse button."""
    call_touch_in_mouse_event = Exposed[bool]("routers.", writable=True)
    """Whether a held mouse button also acts as a finger."""

    development = Exposed[bool]("advice.", writable=True)
    crash_guard = Exposed[bool]("guard.enabled", writable=True)
    """Whether a handler that raises is retired. If not, its exception reaches the caller."""
    crash_handler = Exposed[CrashHandler | None]("guard.handler", writable=True)
    """An optional `handler(tag, traceback)`, called once for each retired subscriber."""

    def __init__(
        self,
        *,
        canvas: Point = (1000, 480),
        scaling: Scaling = Scaling.FITWIDTH,
        seed: int | None = None,
        assets: Assets | Path | str | None = None,
        development: bool = False,
        crash_guard: bool = True,
        limits: Limits | None = None,
        room: RoomInfo | None = None,
        display_canvas: Point | None = None,
    ) -> None:
        super().__init__(CrashGuard(enabled=crash_guard))
        self.room = room or RoomInfo()
        self.random = Random(seed)
        files = Assets(Path(assets)) if isinstance(assets, Path | str) else assets or Assets()
        self.__core__ = core = EngineCore(
            self, limits or Limits(), files, Advice(development), shared=self.room.max_players > 1
        )
        self.room.settings = core.services.saves.room.settings
        core.canvas.configure(canvas, scaling)
        core.canvas.for_displays = check_display_canvas(display_canvas)
        if room is None:
            core.roster.seat((Player(self, 1, 0, Join()).__core__,))
        self.scene_manager = SceneManager(self)
        self.bundle_manager = BundleManager(self)
        self.load_scene = self.scene_manager.load_scene
        self.create_bundle = self.bundle_manager.create_bundle
        self.destroy_bundle = self.bundle_manager.destroy_bundle

    # Frames, pausing, the start and the end

    def system_draw(self, dt: float) -> None:
        """Run one frame, `dt` seconds after the last."""
        self.__core__.frame(dt, draw=True)

    def system_update(self, dt: float) -> None:
        """Run one frame without `on_draw`, for when nothing can be drawn."""
        self.__core__.frame(dt, draw=False)

    def system_pause(self) -> None:
        """Pause, and fire `on_pause` unless the engine was paused already."""
        self.__core__.pause.set("game", True)

    def system_resume(self) -> None:
        """Undo `system_pause`. A hidden page or an ad keeps the engine paused until it ends."""
        self.__core__.pause.set("game", False)

    def pause_game_events(self, pause: bool, *, release_input: bool = False) -> None:
        """Switch the update and input events off or on. Scenes, widgets and `Input` go on.

        What happens meanwhile is never reported, a lifted finger included. `release_input` first
        cancels every player's fingers and releases their keys and buttons, so nothing sticks.
        """
        self.__core__.pause_game_events(pause, release_input=release_input)

    def system_init(self) -> None:
        """Announce that the game is set up: `on_init`, `on_view_loaded`, `on_view_changed`."""
        for event in (self.on_init, self.on_view_loaded, self.on_view_changed):
            event.call()
        self.__core__.stack.settle()

    def system_shutdown(self) -> None:
        """Release all input, fire `on_view_destroyed` and `on_shutdown`, and end every scene."""
        self.__core__.close()

    def remove_subscriptions_by_tag(self, text: str) -> int:
        """Unsubscribe tags containing `text` from the services and all events but `on_init`."""
        return self.__core__.unsubscribe(text)

    def clear_all_subscriptions(self, include_lifecycle: bool = False) -> None:
        """Clear the update, input and service events. `on_init` is always spared."""
        self.__core__.unsubscribe("", *(() if include_lifecycle else LIFECYCLE_EVENTS))

    def clear_component_subscriptions(self, scene: Scene | None) -> None:
        """Clear every widget, action, sound and physics event of a scene."""
        if scene is not None:
            scene.remove_subscriptions_by_tag("")

    # Scenes

    @property
    def scene(self) -> Scene:
        """The main scene. If there is none, an empty one is made."""
        main = self.__core__.stack.main
        scene: Scene = Scene(self) if main is None else main.handle
        if main is None:
            self.set_scene(scene)
        return scene

    @scene.setter
    def scene(self, scene: Scene) -> None:
        self.set_scene(scene)

    @property
    def scenes(self) -> tuple[Scene, ...]:
        """The main scene and the shared layers, from the bottom up."""
        return tuple(scene.handle for scene in self.__core__.stack.shared)

    def set_scene(self, scene: Scene) -> None:
        """Replace the main scene, and keep the layers. The old one stops, with its contents."""
        self.__core__.stack.set_main(scene.__core__)

    def add_scene_layer(self, scene: Scene) -> None:
        """Put a scene on top, unless it is on the stack already."""
        self.__core__.stack.add_layer(scene.__core__)

    def remove_scene(self, scene: Scene) -> None:
        """Take a scene off the stack and off every player's layers."""
        if self.is_scene_running(scene):
            self.__core__.stack.remove(scene.__core__)

    def remove_all_scene_layers(self) -> None:
        for scene in reversed(self.__core__.stack.layers):
            self.__core__.stack.remove(scene)

    def remove_all_scenes(self) -> None:
        """Take off the main scene and the shared layers. Private layers stay."""
        for scene in reversed(self.scenes):
            self.remove_scene(scene)

    def is_scene_running(self, scene: Scene) -> bool:
        return any(running.handle is scene for running in self.__core__.stack.running)

    # Players and the canvas

    @property
    def players(self) -> tuple[Player, ...]:
        """Everyone with a seat, longest-seated first: dropped players too, but no displays."""
        return tuple([p.handle for p in self.__core__.roster.seated if not p.is_display])

    @property
    def displays(self) -> tuple[Player, ...]:
        """The screens that only watch."""
        return tuple([p.handle for p in self.__core__.roster.seated if p.is_display])

    @property
    def canvas_width(self) -> int:
        return int(self.canvas_size.x)

    @property
    def canvas_height(self) -> int:
        return int(self.canvas_size.y)

    def set_canvas_size(self, width: float, height: float) -> None:
        """Set the preferred size. `on_view_changed` fires for each view that this changes."""
        self.__core__.canvas.configure((width, height), self.scaling_mode)

    @property
    def scaling_mode(self) -> Scaling:
        return self.__core__.canvas.scaling

    @scaling_mode.setter
    def scaling_mode(self, scaling: Scaling) -> None:
        self.__core__.canvas.configure(self.preferred_canvas_size, scaling)

    # Saves and services

    @property
    def admob(self) -> AdMob:
        return self.__core__.services.get(AdMob)

    @property
    def in_app_purchase(self) -> InAppPurchase:
        return self.__core__.services.get(InAppPurchase)

    @property
    def web_portal(self) -> WebPortal:
        return self.__core__.services.get(WebPortal)

    @property
    def game_settings(self) -> Settings:
        """Saved settings that every room of the game shares."""
        return self.__core__.services.saves.settings[ROOM].settings

    def leaderboard(self, name: str, *, lowest_first: bool | None = None) -> Leaderboard:
        """The game's leaderboard of this name. A higher score is better, unless `lowest_first`.

        Give the order each time that a room first asks for the board.
        """
        return self.__core__.services.saves.boards.open(name, lowest_first)

    def run_in_background(
        self,
        work: Callable[[], T],
        on_done: Callable[[T], object] | None = None,
        on_error: Callable[[BaseException], object] | None = None,
    ) -> None:
        """Run `work()` on another thread, where it must leave the engine and its objects alone.

        `on_done(result)` or `on_error(exception)` then runs on the game's thread, with the same
        `current_player` as now. With no `on_error`, a failure is reported as a handler's is.
        """
        self.__core__.services.background.start(work, on_done, on_error)

    def post(self, fn: Callable[[*Args], object], *args: *Args) -> None:
        """Run `fn(*args)` when the next frame opens. Any thread may call this, and only this."""
        self.__core__.services.background.post(fn, args)

    # The current player's input, in canvas coordinates. Each call updates `Input` at once, and
    # dispatches at once or, inside an input handler, when the event under way has finished.

    def is_ui_event_received(self) -> bool:
        """Whether a widget took the input that is being dispatched."""
        return self.__core__.dispatch.taken_by_ui

    def system_touch_start(self, pointer: int, x: float, y: float) -> None:
        routers = self.__core__.routers
        routers.feed(lambda player: routers.touch.start(Press(player, pointer), x, y))

    def system_touch_move(self, pointer: int, x: float, y: float) -> None:
        touch = self.__core__.routers.touch
        self.__core__.routers.feed(lambda _: touch.move(touch.held.get(pointer), x, y))

    def system_touch_end(self, pointer: int, x: float, y: float) -> None:
        touch = self.__core__.routers.touch
        self.__core__.routers.feed(lambda _: touch.end(touch.held.get(pointer), x, y))

    def system_touch_cancel(self, pointer: int | None = None) -> None:
        """Cancel one finger, or all of the current player's. An unknown one is ignored."""
        routers, touch = self.__core__.routers, self.__core__.routers.touch
        if pointer is None:
            routers.feed(touch.cancel_all)
        else:
            routers.feed(lambda _: touch.cancel(touch.held.get(pointer)))

    def system_mouse_down(self, button: int, x: float, y: float, mods: int = 0) -> None:
        self.__core__.routers.feed(self.__core__.routers.mouse.press, button, x, y, mods)

    def system_mouse_up(self, button: int, x: float, y: float, mods: int = 0) -> None:
        self.__core__.routers.feed(self.__core__.routers.mouse.release, button, x, y, mods)

    def system_mouse_move(self, x: float, y: float, mods: int = 0) -> None:
        self.__core__.routers.feed(self.__core__.routers.mouse.move, x, y, mods)

    def system_mouse_scroll(self, xoffset: float, yoffset: float, mods: int = 0) -> None:
        self.__core__.routers.feed(self.__core__.routers.mouse.scroll, xoffset, yoffset, mods)

    def system_mouse_enter(self) -> None:
        self.__core__.routers.feed(self.__core__.routers.mouse.cross, True)

    def system_mouse_leave(self) -> None:
        self.__core__.routers.feed(self.__core__.routers.mouse.cross, False)

    def system_key_down(self, key: int, repeat: bool = False, mods: int = 0) -> None:
        self.__core__.routers.feed(self.__core__.routers.keys.down, key, repeat, mods)

    def system_key_up(self, key: int, repeat: bool = False, mods: int = 0) -> None:
        """Release a key. `repeat` matches Doriax's signature; a release never repeats."""
        self.__core__.routers.feed(self.__core__.routers.keys.up, key, mods)

    def system_char_input(self, codepoint: int) -> None:
        self.__core__.routers.feed(self.__core__.routers.keys.char, codepoint)

    def system_gamepad_connect(self, gamepad: int, name: str = "") -> None:
        self.__core__.routers.feed(self.__core__.routers.pads.connect, gamepad, name)

    def system_gamepad_disconnect(self, gamepad: int) -> None:
        self.__core__.routers.feed(self.__core__.routers.pads.disconnect, gamepad)

    def system_gamepad_button_down(self, gamepad: int, button: int) -> None:
        self.__core__.routers.feed(self.__core__.routers.pads.button, gamepad, button, True)

    def system_gamepad_button_up(self, gamepad: int, button: int) -> None:
        self.__core__.routers.feed(self.__core__.routers.pads.button, gamepad, button, False)

    def system_gamepad_axis_move(self, gamepad: int, axis: int, value: float) -> None:
        self.__core__.routers.feed(self.__core__.routers.pads.axis, gamepad, axis, value)

    def system_view_changed(self, width: int, height: int, insets: Insets = _NO_INSETS) -> None:
        """Give the current player a screen of this size, in CSS pixels."""
        self.__core__.roster.current.screen = Screen(width, height, insets=insets)
        self.__core__.canvas.refit()
