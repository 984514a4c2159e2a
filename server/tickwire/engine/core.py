"""What stands behind an `Engine`: its parts, and the order of a frame."""

from __future__ import annotations

from itertools import count
from pathlib import Path
from typing import Any

from tickwire.engine.canvas import Canvas
from tickwire.engine.clock import Clock
from tickwire.engine.dispatch import Dispatcher
from tickwire.engine.events import GAME_EVENTS, EngineEvents
from tickwire.engine.loading.scene_library import SceneLibrary
from tickwire.engine.loading.scene_loader import SceneLoader
from tickwire.engine.pause import Pause
from tickwire.engine.roster import Roster
from tickwire.engine.routing import Routers
from tickwire.engine.scripts import Startup
from tickwire.engine.stack import SceneStack
from tickwire.limits import Limits
from tickwire.model import Advice, Assets, Channels, Context
from tickwire.physics import Body2D, Body3D, PhysicsSystem
from tickwire.services.hub import Services
from tickwire.ui import LayoutComponent, UIComponent

_CLASSES = {
    "ui": UIComponent,
    "layout": LayoutComponent,
    "physics": PhysicsSystem,
    "body_2d": Body2D,
    "body_3d": Body3D,
}


class EngineCore:
    """Makes the parts, and gives each the others that it needs."""

    def __init__(
        self, events: EngineEvents, limits: Limits, assets: Assets, advice: Advice, *, shared: bool
    ) -> None:
        self.events, self.guard = events, events.__events__.guard
        self.advice = advice
        self.clock, self.roster, self.startup = Clock(advice), Roster(), Startup()
        self.stack = SceneStack(self.roster)
        self.pause = Pause(events, self.stack)
        self.canvas = Canvas(self.roster, events.on_view_changed, shared=shared)
        self.dispatch = Dispatcher(self.roster, advice, self.stack.settle)
        self.routers = Routers(events, self.dispatch, self.canvas)
        given = (events, _CLASSES, count(1), self.guard, limits, assets, advice, Channels())
        parts = (self.clock, self.pause, self.roster, self.canvas, self.stack, self.dispatch)
        self.context = Context(*given, *parts, self.routers)
        self.services = Services(
            self.context, solo=not shared, board_event=events.on_leaderboard_changed
        )
        self.library = SceneLibrary(self.context, self.stack, self.startup)
        self.loader = SceneLoader(self.library, self.stack, events.on_scene_loaded)
        self.game_events_paused = self.shut_down = False
        self.folder: Path | None = None
        """Where the game's own files are."""
        self.lua: Any = None
        """The Lua state, once a game has used Lua."""

    def frame(self, elapsed: float, *, draw: bool) -> None:
        clock, events, stack = self.clock, self.events, self.stack
        clock.begin_frame(elapsed)
        self.services.deliver(elapsed)
        if self.routers.touch.held:
            self.routers.touch.check_long_presses()
        self.loader.open_frame(clock.deltatime)
        if not self.pause.paused:
            for step in clock.advance():
                for scene in stack.running:
                    for system in scene.systems:
                        system.before_fixed_update()
                events.on_fixed_update.call()
                for scene in stack.running:
                    for system in scene.systems:
                        system.fixed_update(step)
            for scene in stack.running:
                for system in scene.systems:
                    system.interpolate(clock.interpolation_alpha)
            events.on_update.call()
            for scene in stack.running:
                for system in scene.systems:
                    system.update(clock.deltatime)
            events.on_post_update.call()
        if draw:
            events.on_draw.call()
        self.loader.close_frame()
        for player in self.roster.seated:
            player.held.end_frame()
        stack.settle()

    def pause_game_events(self, pause: bool, *, release_input: bool) -> None:
        if pause and release_input:
            for player in self.roster.seated:
                self.routers.release(player)
        self.game_events_paused = bool(pause)
        for name in GAME_EVENTS:
            getattr(self.events, name).enabled = not pause
        self.dispatch.flush()

    def unsubscribe(self, text: str, *spared: str) -> int:
        """Drop tags that contain the text from the services, and from events but `on_init`."""
        removed = self.events.__events__.unsubscribe(text, ("on_init", *spared))
        return removed + sum(s.__events__.unsubscribe(text) for s in self.services.event_sources())

    def close(self) -> None:
        if self.shut_down:
            return
        self.shut_down = True
        for player in self.roster.seated:
            player.release_input()
        self.events.on_view_destroyed.call()
        # Scripts end with their scenes, so they hear this first and can still save.
        self.events.on_shutdown.call()
        for scene in reversed(tuple(self.stack.everything)):
            scene.handle.destroy()
        self.unsubscribe("")
        self.events.on_init.clear()
        self.services.close()
