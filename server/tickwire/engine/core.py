"""The frame order, pausing, and the engine's start and end."""

from __future__ import annotations

import logging
from collections.abc import Callable
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

from tickwire.engine.channels import Channels
from tickwire.engine.clock import MAX_FIXED_STEPS, ROUNDING, Clock
from tickwire.engine.dispatch import Dispatcher
from tickwire.engine.events import GAME_EVENTS, LIFECYCLE_EVENTS
from tickwire.engine.gamepads import GamepadRouter
from tickwire.engine.keyboard import KeyRouter
from tickwire.engine.mouse import MouseRouter
from tickwire.engine.outside import Outside
from tickwire.engine.seating import RoomInfo, check_canvas, check_display_canvas
from tickwire.engine.touch import TouchRouter
from tickwire.events import CrashGuard
from tickwire.events.guard import CrashHandler
from tickwire.geometry import Point, Scaling
from tickwire.limits import Limits
from tickwire.physics import PhysicsSystem
from tickwire.player import Player
from tickwire.protocol.driver import Join
from tickwire.scene import Assets, Scene
from tickwire.script import BundleManager, SceneManager
from tickwire.services.hub import Services
from tickwire.ui import LayoutComponent, UIComponent

log = logging.getLogger("tickwire")


class Engine(Clock, Outside):
    """One running game. On its own it is headless, and has one local player.

    It shares nothing with other engines, and time passes only through `system_draw` and
    `system_update`. Draw chance from `random`, so that a recording replays exactly.
    """

    _folder: Path | None = None
    """Where the game's own files are."""
    _opened_at = 0
    """The Unix time at which the room opened, as its recording has it."""
    _lua: Any = None
    _kick: Callable[[Player, str], None] | None = None
    """Frees a seat. Only an engine that runs in a room has it."""
    _show_problem: Callable[[str, str, str], None] | None = None
    """In development, puts a title, a place and a traceback on the players' pages."""
    # Any object can ask for these, though `scene` lies below `ui` and cannot import it.
    _ui_component = UIComponent
    _layout_component = LayoutComponent
    _physics_system = PhysicsSystem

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
        self.development = development
        self._limits = limits or Limits()
        self._assets = (
            Assets(Path(assets)) if isinstance(assets, (Path, str)) else assets or Assets()
        )
        self._scaling = Scaling(scaling)
        self._preferred_size = check_canvas(canvas, self._scaling, self.room.max_players)
        self._display_size = check_display_canvas(display_canvas)
        self._ids = count(1)
        self._warnings: set[str] = set()
        self._pause_causes: set[str] = set()
        self._game_events_paused = False
        self._shut_down = False

        self._main, self._layers, self._stack, self._running = None, (), (), ()
        self._all_scenes = {}
        self._actor, self._pointer, self._seated = None, None, ()

        self._dispatch = Dispatcher(self)
        self._touch = TouchRouter(self)
        self._mouse = MouseRouter(self)
        self._keys = KeyRouter(self)
        self._pads = GamepadRouter(self)
        self._channels = Channels()
        self._services = Services(self)
        if room is None:
            self._set_seated((Player(self, 1, 0, Join()),))
        self.scene_manager = SceneManager(self)
        self.bundle_manager = BundleManager(self)
        self.load_scene = self.scene_manager.load_scene
        self.create_bundle = self.bundle_manager.create_bundle
        self.destroy_bundle = self.bundle_manager.destroy_bundle

    @property
    def scene(self) -> Scene:
        """The main scene. If there is none, an empty one is made."""
        main = self._main or Scene(self)
        if self._main is None:
            self.set_scene(main)
        return main

    @scene.setter
    def scene(self, scene: Scene) -> None:
        self.set_scene(scene)

    # The frame

    def system_draw(self, dt: float) -> None:
        """Run one frame, `dt` seconds after the last."""
        self._frame(dt, draw=True)

    def system_update(self, dt: float) -> None:
        """Run one frame without `on_draw`, for when nothing can be drawn."""
        self._frame(dt, draw=False)

    def _frame(self, elapsed: float, *, draw: bool) -> None:
        self._measure(elapsed)
        self._services.deliver(elapsed)
        self.scene_manager._open_frame(self._deltatime)
        if not self._pause_causes:
            self._time += self._deltatime
            self._run_fixed_steps()
            for scene in self._running:
                for system in scene._systems:
                    system._interpolate(self.interpolation_alpha)
            self.on_update.call()
            for scene in self._running:
                for system in scene._systems:
                    system._update(self._deltatime)
            self.on_post_update.call()
        if draw:
            self.on_draw.call()
        self.scene_manager._close_frame()
        for player in self._seated:
            player.input._end_frame()
        self._settle()

    def _run_fixed_steps(self) -> None:
        step = self._update_time
        self._accumulator += self._deltatime
        steps = int(min(MAX_FIXED_STEPS, (self._accumulator + ROUNDING) / step))
        try:
            for self._steps_left in range(steps, 0, -1):
                for scene in self._running:
                    for system in scene._systems:
                        system._before_fixed_update()
                self.on_fixed_update.call()
                for scene in self._running:
                    for system in scene._systems:
                        system._fixed_update(step)
                self._accumulator -= step
        finally:
            self._steps_left = 1
        if steps == MAX_FIXED_STEPS:
            self._accumulator = 0.0
            self._warn_once(
                f"A frame reached {MAX_FIXED_STEPS} fixed steps, so the rest of its time was "
                "dropped. Raise update_time.",
                always=True,
            )

    # Pausing

    @property
    def paused(self) -> bool:
        """Whether updates, physics, actions and sounds stand still. Input and widgets do not."""
        return bool(self._pause_causes)

    def system_pause(self) -> None:
        """Pause, and fire `on_pause` unless the engine was paused already."""
        self._set_paused("game", True)

    def system_resume(self) -> None:
        """Undo `system_pause`. A hidden page or an ad keeps the engine paused until it ends."""
        self._set_paused("game", False)

    def _set_paused(self, cause: str, paused: bool) -> None:
        was_paused = self.paused
        if paused:
            self._pause_causes.add(cause)
        else:
            self._pause_causes.discard(cause)
        if self.paused != was_paused:
            for scene in tuple(self._all_scenes):
                for system in scene._systems:
                    system._pause(paused)
            (self.on_pause if paused else self.on_resume).call()

    @property
    def game_events_paused(self) -> bool:
        return self._game_events_paused

    def pause_game_events(self, pause: bool, *, release_input: bool = False) -> None:
        """Switch the update and input events off or on. Scenes, widgets and `Input` go on.

        What happens meanwhile is never reported, a lifted finger included. `release_input` first
        cancels every player's fingers and releases their keys and buttons, so nothing sticks.
        """
        if pause and release_input:
            for player in self._seated:
                self._release(player)
        self._game_events_paused = bool(pause)
        for name in GAME_EVENTS:
            getattr(self, name).enabled = not pause
        self._dispatch.flush()

    # Start and end

    def system_init(self) -> None:
        """Announce that the game is set up: `on_init`, `on_view_loaded`, `on_view_changed`."""
        self.on_init.call()
        self.on_view_loaded.call()
        self.on_view_changed.call()
        self._settle()

    def system_shutdown(self) -> None:
        """Release all input, fire `on_view_destroyed` and `on_shutdown`, and end every scene."""
        if self._shut_down:
            return
        self._shut_down = True
        for player in self._seated:
            player.release_input()
        self.on_view_destroyed.call()
        # Scripts end with their scenes, so they hear this first and can still save.
        self.on_shutdown.call()
        for scene in reversed(tuple(self._all_scenes)):
            scene.destroy()
        self.clear_all_subscriptions(include_lifecycle=True)
        self.on_init.clear()
        self._services.close()

    # Subscribers

    @property
    def crash_guard(self) -> bool:
        """Whether a handler that raises is retired. If not, its exception reaches the caller."""
        return self._guard.enabled

    @crash_guard.setter
    def crash_guard(self, enabled: bool) -> None:
        self._guard.enabled = enabled

    @property
    def crash_handler(self) -> CrashHandler | None:
        """An optional `handler(tag, traceback)`, called once for each retired subscriber."""
        return self._guard.handler

    @crash_handler.setter
    def crash_handler(self, handler: CrashHandler | None) -> None:
        self._guard.handler = handler

    def remove_subscriptions_by_tag(self, text: str) -> int:
        """Unsubscribe tags containing `text` from the services and all events but `on_init`."""
        return self._unsubscribe(text, spared=("on_init",))

    def clear_all_subscriptions(self, include_lifecycle: bool = False) -> None:
        """Clear the update, input and service events. `on_init` is always spared."""
        self._unsubscribe("", ("on_init", *(() if include_lifecycle else LIFECYCLE_EVENTS)))

    def clear_component_subscriptions(self, scene: Scene | None) -> None:
        """Clear every widget, action, sound and physics event of a scene."""
        if scene is not None:
            scene.remove_subscriptions_by_tag("")

    def _unsubscribe(self, text: str, spared: tuple[str, ...]) -> int:
        events = [event for name, event in self._events.items() if name not in spared]
        removed: int = sum(event.remove_by_tag_substring(text) for event in events)
        return removed + sum(s._remove_subscribers(text) for s in self._services.event_sources())

    def _warn_once(self, message: str, *, always: bool = False) -> None:
        """Log advice for the author, once for each engine, and only in development."""
        if (always or self.development) and message not in self._warnings:
            self._warnings.add(message)
            log.warning("%s", message)
