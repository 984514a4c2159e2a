"""What stands behind an `Engine`: its parts, and the order of a frame."""

from __future__ import annotations

from collections.abc import Sized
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
from tickwire.events import roll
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
        self.routers = Routers(events, self.dispatch, self.canvas, self.clock)
        given = (events, _CLASSES, count(1), self.guard, limits, assets, advice, Channels())
        parts = (self.clock, self.pause, self.roster, self.canvas, self.stack, self.dispatch)
        self.context = Context(*given, *parts, self.routers)
        self.services = Services(
            self.context, solo=not shared, board_event=events.on_leaderboard_changed
        )
        self.library = SceneLibrary(self.context, self.stack, self.startup)
        self.loader = SceneLoader(self.library, self.stack, events.on_scene_loaded)
        self._on_fixed_update, self._on_update = events.on_fixed_update, events.on_update
        self._on_post_update, self._on_draw = events.on_post_update, events.on_draw
        in_order = self._on_fixed_update, self._on_update, self._on_post_update, self._on_draw
        self._subscribers = tuple(map(roll, in_order))
        self._arrivals = (*self.services.results.waiting, self.services.background.answers)
        self.game_events_paused = self.shut_down = False
        self.folder: Path | None = None
        """Where the game's own files are."""
        self.lua: Any = None
        """The Lua state, once a game has used Lua."""

    def frame(self, elapsed: float, draw: bool) -> None:
        """Run one frame. Each phase is skipped when it would have nothing to do."""
        clock, stack, loader = self.clock, self.stack, self.loader
        fixed_updates, _, post_updates, draws = self._subscribers
        traced = self.guard.tracer is not None
        clock.begin_frame(elapsed)
        if any(self._arrivals):
            self.services.deliver(elapsed)
        if self.routers.touch.held:
            self.routers.touch.check_long_presses()
        if loader.pending is not None:
            loader.open_frame(clock.deltatime)
        if not self.pause.paused:
            if stack.systems or fixed_updates or traced:
                self._fixed_steps()
            else:
                clock.advance_unobserved()
            self._on_update.call()
            for scene in stack.running if stack.systems else ():
                for system in scene.systems:
                    system.update(clock.deltatime)
            if post_updates or traced:
                self._on_post_update.call()
        if draw and (draws or traced):
            self._on_draw.call()
        loader.close_frame()
        for player in self.roster.seated:
            player.held.end_frame()
        stack.stirred.clear()
        if stack.systems:
            stack.settle()

    def work(self, *, drawing: bool) -> list[Sized]:
        """Collections that are all empty while a frame would change nothing but the clock."""
        paused, (*updates, draws) = self.pause.paused, self._subscribers
        work = ([] if paused else updates) + ([draws] if drawing else [])
        if any(work):
            return work
        if self.loader.loading or self.guard.tracer is not None:
            return [[self]]
        work += *self._arrivals, self.routers.touch.held, self.context.channels.requests
        work.append(self.stack.stirred)
        for scene in self.stack.running:
            work += scene.changes.marks()
            for system in scene.systems:
                work += system.work() if system.animates_while_paused or not paused else ()
        return work

    def skip(self, frames: int, elapsed: float, *, paused: bool) -> None:
        """Stand in for frames that had no `work`."""
        self.clock.skip(frames, elapsed, paused=paused)
        for scene in self.stack.running:
            for system in scene.systems:
                system.rested(0 if paused else frames)

    def _fixed_steps(self) -> None:
        stack = self.stack
        for step in self.clock.advance():
            for scene in stack.running:
                for system in scene.systems:
                    system.before_fixed_update(step)
            self._on_fixed_update.call()
            for scene in stack.running:
                for system in scene.systems:
                    system.fixed_update(step)
        alpha = self.clock.interpolation_alpha
        for scene in stack.running:
            for system in scene.systems:
                system.interpolate(alpha)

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
