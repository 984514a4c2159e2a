"""A script's place on an entity, its start and its end, in any language."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from tickwire.errors import DestroyedError
from tickwire.events import Owner, guarded
from tickwire.scene import Component, Entity


class ScriptCore:
    """What stands behind one script. A language subclasses this, and fills in the three hooks.

    What the script subscribes under `owner` ends with it.
    """

    def __init__(self, handle: Any, entity: Entity, class_name: str) -> None:
        self.node = entity.__core__
        self.node.require_alive()
        self.handle = handle
        self.class_name = class_name
        # An address would differ from run to run, and a replay must not.
        self.number = next(self.node.scene.context.ids)
        self.owner = Owner(f"{class_name} on {entity!r}")
        self.alive, self.started = True, False
        self._siblings = (self.node.find(ScriptComponent) or ScriptComponent(entity))._cores
        self._siblings.append(self)

    def link(self) -> None:
        """Resolve entity references. Every script that starts with this one exists by now."""

    def begin(self) -> None:
        """Run the author's `init`. Every script that starts with this one is linked by now."""

    def end(self) -> None:
        """Let go of everything. The subscriptions are gone, and the entity is still alive."""

    def schedule(self) -> None:
        """Start now or, inside `setup` or a factory, when that returns."""
        self.node.scene.context.engine.__core__.startup.add(self)

    def stop(self) -> None:
        if self.alive:
            self.alive = False
            self._siblings.remove(self)
            self.owner.release()
            self.guarded("teardown", self.end)

    def default_tag(self, method_name: str) -> str:
        return f"{self.class_name}_{self.number}_{method_name}"

    def guarded(self, phase: str, hook: Callable[[], object]) -> bool:
        return guarded(self.node.scene.context.guard, phase, self.default_tag(phase), hook)

    def require_alive(self) -> None:
        if not self.alive:
            raise DestroyedError(f"{self.handle!r} has ended, so it cannot subscribe to anything.")


class ScriptComponent(Component):
    """An entity's scripts, in the order that they were attached."""

    __slots__ = ("_cores",)

    def __init__(self, owner: Entity) -> None:
        super().__init__(owner)
        self._cores: list[ScriptCore] = []
        # Scripts must still hear the other components' last events, such as the cancel of a
        # button that is destroyed while it is held.
        owner.__core__.on_destroy(self._stop_all, last=True)

    @property
    def scripts(self) -> tuple[Any, ...]:
        return tuple(script.handle for script in self._cores)

    def _stop_all(self) -> None:
        while self._cores:
            self._cores[-1].stop()


def scripts_on(entity: Entity) -> tuple[Any, ...]:
    component = entity.find_component(ScriptComponent)
    return () if component is None else component.scripts


class Startup:
    """Starts scripts in three passes: all are created, then all linked, then each `init` runs."""

    def __init__(self) -> None:
        self._waiting: list[ScriptCore] | None = None

    def add(self, script: ScriptCore) -> None:
        if self._waiting is None:
            self._start([script])
        else:
            self._waiting.append(script)

    @contextmanager
    def together(self) -> Iterator[None]:
        """Start the scripts made in this block at its end or, if it raises, drop them."""
        outer = self._waiting
        made = self._waiting = []
        try:
            yield
        except BaseException:
            for script in made:
                script.stop()
            raise
        finally:
            self._waiting = outer
        self._start(made)

    def _start(self, scripts: list[ScriptCore]) -> None:
        # A script that an `init` attaches starts at once, even inside an outer block.
        outer, self._waiting = self._waiting, None
        try:
            for script in scripts:
                if script.alive and not script.guarded("references", script.link):
                    script.stop()
            for script in scripts:
                if script.alive:
                    script.started = True
                    script.guarded("init", script.begin)
        finally:
            self._waiting = outer
