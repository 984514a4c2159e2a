"""Named scenes: their factories, and those that are built."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, overload

from tickwire.scene import Scene
from tickwire.script.catalog import Catalog, Recipe
from tickwire.script.reporting import warn
from tickwire.script.startup import Startup

if TYPE_CHECKING:
    from tickwire.engine import Engine

Factory = Callable[[], object]


@dataclass(frozen=True)
class SceneRecipe(Recipe):
    load: Factory
    add: Factory | None
    scene_ids: tuple[int, ...]


class SceneLibrary:
    """The part of `SceneManager` that registers scenes and lays them over the running ones."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._startup = Startup()
        self._catalog: Catalog[SceneRecipe] = Catalog("scene", engine)
        self._built: dict[int, Scene] = {}
        """Scenes that a `build` function filled. The next load destroys them."""
        self._pointers: dict[int, Scene] = {}
        self._let_go: list[Scene] = []
        """Scenes that no id leads to any more. A load destroys those that are not running."""

    @overload
    def register_scene(self, name: str, build: Callable[[Scene], object], /) -> None: ...
    @overload
    def register_scene(
        self,
        id: int,
        name: str,
        load_factory: Factory,
        /,
        add_factory: Factory | None = None,
        scene_ids: Iterable[int] = (),
    ) -> None: ...
    def register_scene(self, key: Any, /, *recipe: Any, **options: Any) -> None:
        """Name a scene. Given a name and `build`, each load calls `build(scene)` with a new one.

        Doriax's form takes an id too, and factories without arguments. `load_factory` puts its
        scenes on the stack itself. `add_factory` only gives them to `set_scene_ptr`, and
        `add_child_scene` then stacks that of `id` and those of `scene_ids`.
        """
        (self._register_build if isinstance(key, str) else self._register)(key, *recipe, **options)

    @property
    def scene_names(self) -> tuple[str, ...]:
        return self._catalog.names

    @property
    def scene_count(self) -> int:
        return len(self._catalog.by_id)

    def get_scene_id(self, name: str) -> int:
        """The id registered with this name, or 0."""
        return self._catalog.id_of(name)

    def get_scene_name(self, id: int) -> str:
        """The name registered with this id, or ""."""
        return self._catalog.name_of(id)

    def get_scene_ptr(self, key: str | int) -> Scene | None:
        """The living scene behind a name or id, or None."""
        id = key if isinstance(key, int) else self._catalog.id_of(key)
        scene = self._pointers.get(id) or self._built.get(id)
        return scene if scene is not None and scene.alive else None

    def set_scene_ptr(self, id: int, scene: Scene) -> None:
        """Keep a scene under an id. No load destroys it until it is replaced or removed."""
        if not isinstance(scene, Scene):
            raise TypeError(f"set_scene_ptr needs a Scene, not {scene!r}.")
        if self._pointers.get(id) is not scene:
            self.remove_scene_ptr(id)
            self._pointers[id] = scene

    def remove_scene_ptr(self, id: int) -> None:
        if id in self._pointers:
            self._let_go.append(self._pointers.pop(id))

    def add_child_scene(self, key: str | int) -> bool:
        """Lay a scene over the running ones at once, and build it if it does not exist yet."""
        recipe = self._catalog.find(key)
        return recipe is not None and self._overlay(recipe)

    def remove_child_scene(self, key: str | int) -> bool:
        """Take a child scene off. It keeps its state until the next load."""
        recipe = self._catalog.find(key)
        shown = [s for s in self._scenes_of(recipe) if s in self._engine._layers]
        for scene in reversed(shown):
            self._engine.remove_scene(scene)
        return bool(shown)

    def _register(
        self,
        id: int,
        name: str,
        load_factory: Factory,
        add_factory: Factory | None = None,
        scene_ids: Iterable[int] = (),
    ) -> None:
        members = tuple(dict.fromkeys((id, *scene_ids)))
        self._catalog.add(SceneRecipe(id, name, load_factory, add_factory, members), load_factory)

    def _register_build(self, name: str, build: Callable[[Scene], object]) -> None:
        id = self._catalog.id_for(name)

        def make(*, main: bool) -> None:
            scene = Scene(self._engine, name=name)
            if main:
                self._engine.set_scene(scene)
            build(scene)
            if id in self._built:
                self._let_go.append(self._built[id])
            self._built[id] = scene

        def add() -> None:
            if self.get_scene_ptr(id) is None:
                make(main=False)

        self._catalog.add(SceneRecipe(id, name, lambda: make(main=True), add, (id,)), build)

    def _overlay(self, recipe: SceneRecipe) -> bool:
        engine = self._engine
        with self._building():
            if recipe.add is not None:
                recipe.add()
            scenes = self._scenes_of(recipe)
            if len(scenes) < len(recipe.scene_ids):
                warn(
                    engine,
                    f"{recipe.name!r} needs an add_factory that gives its scenes to set_scene_ptr.",
                )
                return False
            hidden = [scene for scene in scenes if scene not in engine.scenes]
            for scene in hidden:
                engine.add_scene_layer(scene)
        return bool(hidden)

    def _scenes_of(self, recipe: SceneRecipe | None) -> list[Scene]:
        found = map(self.get_scene_ptr, recipe.scene_ids if recipe else ())
        return [scene for scene in found if scene is not None]

    @contextmanager
    def _building(self) -> Iterator[None]:
        """Run a factory. Its scripts start afterwards; if it raises, its scenes are destroyed."""
        before = set(self._engine._all_scenes)
        with self._startup.together():
            try:
                yield
            except BaseException:
                for scene in [s for s in self._engine._all_scenes if s not in before]:
                    scene.destroy()
                raise
