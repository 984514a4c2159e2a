"""Bundles: groups of entities that are made from a recipe and destroyed together."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import takewhile
from typing import TYPE_CHECKING, Any, overload

from tickwire.engine.loading.catalog import Catalog, Recipe
from tickwire.engine.scripts import scripts_on
from tickwire.errors import DestroyedError, TickwireError
from tickwire.events import guarded
from tickwire.scene import Component, Entity, Object, Scene
from tickwire.scene.entity import handle_of

if TYPE_CHECKING:
    from tickwire.engine.engine import Engine

Hook = Callable[[Scene, Object], object]


@dataclass(frozen=True)
class BundleRecipe(Recipe):
    factory: Hook
    destroyer: Hook | None


class BundleComponent(Component):
    """Marks the root of an instance. Whatever its factory made ends with that root."""

    __slots__ = ("ending", "members", "recipe")

    def __init__(self, root: Object, recipe: BundleRecipe, members: list[Entity]) -> None:
        super().__init__(root)
        self.recipe = recipe
        self.members = members
        self.ending = False
        root.__core__.on_destroy(self._destroy_members)

    def _destroy_members(self) -> None:
        for member in reversed(self.members):
            member.destroy()


class BundleManager:
    """A room's bundles. A name or id that is unknown is logged, and gives None."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._catalog: Catalog[BundleRecipe] = Catalog("bundle", engine.__core__.advice)

    @overload
    def register_bundle(
        self, name: str, factory: Hook, /, destroyer: Hook | None = None
    ) -> None: ...
    @overload
    def register_bundle(
        self, id: int, name: str, factory: Hook, /, destroyer: Hook | None = None
    ) -> None: ...
    def register_bundle(self, key: Any, /, *recipe: Any, **options: Any) -> None:
        """Name a `factory(scene, root)`, which fails if it raises or returns False.

        `destroyer(scene, root)`, if given, takes the place of destroying an instance's entities.
        """
        known = (self._catalog.id_for(key), key) if isinstance(key, str) else (key,)
        self._register(*known, *recipe, **options)

    @property
    def bundle_names(self) -> tuple[str, ...]:
        return self._catalog.names

    @property
    def bundle_count(self) -> int:
        return len(self._catalog.by_id)

    def get_bundle_id(self, name: str) -> int:
        """The id registered with this name, or 0."""
        return self._catalog.id_of(name)

    def get_bundle_name(self, id: int) -> str:
        """The name registered with this id, or ""."""
        return self._catalog.name_of(id)

    def create_bundle(
        self,
        key: str | int,
        scene: Scene | Entity | None = None,
        parent: Entity | int | str | None = None,
    ) -> Object | None:
        """Make an instance, start its scripts and return its root. A failure leaves nothing.

        It goes in `scene`, by default the main one, under `parent`: an entity, or the id or name
        of one. An entity given in place of the scene is the parent.
        """
        if isinstance(scene, Entity):
            return self.create_bundle(key, scene.scene, scene)
        place = self._engine.scene if scene is None else scene
        if not isinstance(place, Scene):
            raise TypeError(f"create_bundle needs a scene or a parent, not {place!r}.")
        recipe = self._catalog.find(key)
        if recipe is None:
            return None
        try:
            holder = _parent_in(place, parent)
        except (LookupError, DestroyedError) as error:
            self._engine.__core__.advice.warn(f"The bundle {recipe.name!r} has no parent: {error}")
            return None
        root = Object(place, name=recipe.name)
        guarded(
            self._engine.__core__.guard,
            "create_bundle",
            recipe.name,
            lambda: self._fill(recipe, root, holder),
        )
        return root if root.alive else None

    @overload
    def destroy_bundle(self, root: Entity, /) -> bool: ...
    @overload
    def destroy_bundle(self, scene: Scene, root: Entity | int, /) -> bool: ...
    def destroy_bundle(self, scene: Scene | Entity, root: Entity | int | None = None, /) -> bool:
        """End an instance and its scripts at once. False for anything but a living root."""
        if isinstance(scene, Entity):
            return self.destroy_bundle(scene.scene, scene)
        found = handle_of(scene.__core__.nodes.get(root)) if isinstance(root, int) else root
        if not isinstance(found, Object) or found.scene is not scene or found.__core__.dying:
            return False
        instance = found.find_component(BundleComponent)
        if instance is None or instance.ending:
            return False
        instance.ending = True
        trees = (n.handle for top in (found, *instance.members) for n in top.__core__.tree())
        entities = list(dict.fromkeys(trees))
        for entity in reversed(entities):
            self.destroy_bundle(entity)
        for entity in reversed(entities):
            for script in reversed(scripts_on(entity)):
                script.__core__.stop()
        if instance.recipe.destroyer is not None:
            instance.members = []
            return instance.recipe.destroyer(scene, found) is not False
        found.destroy()
        return True

    def destroy_all_instances(self, scene: Scene) -> None:
        for entity in reversed(scene.entities):
            self.destroy_bundle(entity)

    def clear_all(self) -> None:
        """Forget every registered bundle. Instances live on."""
        self._catalog.by_id.clear()

    def _register(self, id: int, name: str, factory: Hook, destroyer: Hook | None = None) -> None:
        self._catalog.add(BundleRecipe(id, name, factory, destroyer), factory)

    def _fill(self, recipe: BundleRecipe, root: Object, parent: Entity | None) -> None:
        with self._engine.__core__.startup.together():
            try:
                if recipe.factory(root.scene, root) is False:
                    raise TickwireError(
                        f"The factory of the bundle {recipe.name!r} returned False."
                    )
                root.parent = parent
                BundleComponent(root, recipe, _made_after(root))
            except BaseException:
                for entity in reversed([root, *_made_after(root)]):
                    entity.destroy()
                raise


def _made_after(root: Object) -> list[Entity]:
    newest_first = (node.handle for node in reversed(root.__core__.scene.nodes.values()))
    return list(takewhile(lambda entity: entity.entity > root.entity, newest_first))[::-1]


def _parent_in(scene: Scene, parent: Entity | int | str | None) -> Entity | None:
    if isinstance(parent, str):
        return scene.find(parent)
    if isinstance(parent, Entity):
        parent.__core__.require_alive()
        return scene.get(parent.entity)
    return None if parent is None else scene.get(parent)
