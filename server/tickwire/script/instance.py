"""What a script is to the game, in any language."""

from __future__ import annotations

from itertools import chain

from tickwire.engine import Engine
from tickwire.engine.scripts import ScriptCore
from tickwire.scene import Entity, Scene
from tickwire.scene.entity import handle_of


class ScriptInstance:
    """One script on one entity. It has `engine`, `scene`, `object`, and the id `entity`."""

    def __init__(self, core: ScriptCore) -> None:
        self.__core__ = core
        self.object: Entity = core.node.handle
        self.scene = self.object.scene
        self.engine: Engine = self.scene.engine
        self.entity = self.object.entity

    def __repr__(self) -> str:
        return f"<{self.__core__.owner.name}>"

    def detach(self) -> None:
        """End this script and its subscriptions, and leave the entity. Safe to repeat."""
        self.__core__.stop()


def find_entity(scene: Scene, reference: Entity | int | str, near: Entity | None = None) -> Entity:
    """The entity with this id or name, looked for in `scene` and then in the engine's others.

    A name is first sought below `near`, then below each of its parents in turn, so that the
    scripts of a bundle's instance find its own parts.
    """
    if isinstance(reference, Entity):
        reference.__core__.require_alive()
        return reference
    if not isinstance(reference, (int, str)):
        raise TypeError(f"Expected an entity, or its id or name, not {reference!r}.")
    tops = () if near is None else (near.__core__, *near.__core__.ancestors())
    scenes = (scene.__core__, *scene.__core__.context.stack.everything)
    if isinstance(reference, int):
        nodes = (place.nodes[reference] for place in scenes if reference in place.nodes)
    else:
        groups = chain((top.tree() for top in tops), (place.nodes.values() for place in scenes))
        nodes = (node for group in groups for node in group if node.name == reference)
    if found := handle_of(next(nodes, None)):
        return found
    return scene.get(reference) if isinstance(reference, int) else scene.find(reference)
