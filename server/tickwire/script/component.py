"""What scripts share in every language: their place on an entity, their start and their end."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from tickwire.errors import DestroyedError
from tickwire.events import Owner
from tickwire.scene import Component, Entity, Scene
from tickwire.script.reporting import guarded


class ScriptInstance:
    """One script on one entity. A language subclasses this, and fills in the three hooks.

    Once it is built, `_schedule()` starts it. What it subscribes under `_owner` ends with it.
    """

    def __init__(self, owner: Entity, class_name: str) -> None:
        owner._require_alive()
        self.object = owner
        self.scene = owner.scene
        self.engine = owner.scene.engine
        self.entity = owner.entity
        self._class_name = class_name
        # An address would differ from run to run, and a replay must not.
        self._number = next(self.engine._ids)
        self._owner = Owner(f"{class_name} on {owner!r}")
        self._alive = True
        self._started = False
        self._component = owner.find_component(ScriptComponent) or ScriptComponent(owner)
        self._component._scripts.append(self)

    def __repr__(self) -> str:
        return f"<{self._owner.name}>"

    def _link(self) -> None:
        """Resolve entity references. Every script that starts with this one exists by now."""

    def _begin(self) -> None:
        """Run the author's `init`. Every script that starts with this one is linked by now."""

    def _end(self) -> None:
        """Let go of everything. The subscriptions are gone, and the entity is still alive."""

    def _schedule(self) -> None:
        """Start now or, inside `setup` or a factory, when that returns."""
        self.engine.scene_manager._startup.add(self)

    def _stop(self) -> None:
        if not self._alive:
            return
        self._alive = False
        self._component._scripts.remove(self)
        self._owner.release()
        self._guarded("teardown", self._end)

    def _default_tag(self, method_name: str) -> str:
        return f"{self._class_name}_{self._number}_{method_name}"

    def _guarded(self, phase: str, hook: Callable[[], object]) -> bool:
        return guarded(self.scene._guard, phase, self._default_tag(phase), hook)

    def _require_alive(self) -> None:
        if not self._alive:
            raise DestroyedError(f"{self!r} has ended, so it cannot subscribe to anything.")


class ScriptComponent(Component):
    """An entity's scripts, in the order that they were attached."""

    __slots__ = ("_scripts",)

    def __init__(self, owner: Entity) -> None:
        super().__init__(owner)
        self._scripts: list[ScriptInstance] = []
        # Components detach last to first. Scripts must still hear the others' last events,
        # such as the cancel of a button that is destroyed while it is held.
        owner._components = {ScriptComponent: self, **(owner._components or {})}

    @property
    def scripts(self) -> tuple[ScriptInstance, ...]:
        return tuple(self._scripts)

    def _detach(self) -> None:
        while self._scripts:
            self._scripts[-1]._stop()


def scripts_on(entity: Entity) -> tuple[ScriptInstance, ...]:
    component = entity.find_component(ScriptComponent)
    return () if component is None else component.scripts


def tree(entity: Entity) -> Iterator[Entity]:
    """An entity and all below it, parents first."""
    yield entity
    for child in entity.children:
        yield from tree(child)


def find_entity(scene: Scene, reference: Entity | int | str, near: Entity | None = None) -> Entity:
    """The entity with this id or name, looked for in `scene` and then in the engine's others.

    A name is first sought below `near`, then below each of its parents in turn, so that the
    scripts of a bundle's instance find its own parts.
    """
    if isinstance(reference, Entity):
        reference._require_alive()
        return reference
    if not isinstance(reference, (int, str)):
        raise TypeError(f"Expected an entity, or its id or name, not {reference!r}.")
    for top in () if near is None else (near, *near._ancestors()):
        for relative in tree(top):
            if relative._name == reference:
                return relative
    for place in (scene, *scene.engine._all_scenes):
        if isinstance(reference, int):
            found = place._entities.get(reference)
        else:
            found = next((e for e in place._entities.values() if e._name == reference), None)
        if found is not None:
            return found
    return scene.get(reference) if isinstance(reference, int) else scene.find(reference)
