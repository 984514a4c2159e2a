"""Named scenes: their factories, and those that are built."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from tickwire.engine.loading.catalog import Catalog, Recipe
from tickwire.engine.scripts import Startup
from tickwire.engine.stack import SceneStack
from tickwire.model import Context, SceneCore
from tickwire.scene import Scene

Factory = Callable[[], object]


@dataclass(frozen=True)
class SceneRecipe(Recipe):
    load: Factory
    add: Factory | None
    scene_ids: tuple[int, ...]


class SceneLibrary:
    def __init__(self, context: Context, stack: SceneStack, startup: Startup) -> None:
        self.context = context
        self.catalog: Catalog[SceneRecipe] = Catalog("scene", context.advice)
        self.built: dict[int, SceneCore] = {}
        """Scenes that a `build` function filled. The next load destroys them."""
        self.pointers: dict[int, SceneCore] = {}
        self.let_go: list[SceneCore] = []
        """Scenes that no id leads to any more. A load destroys those that are not running."""
        self._stack = stack
        self._startup = startup

    def scene(self, id: int) -> SceneCore | None:
        scene = self.pointers.get(id) or self.built.get(id)
        return scene if scene is not None and scene.alive else None

    def register(
        self,
        id: int,
        name: str,
        load_factory: Factory,
        add_factory: Factory | None = None,
        scene_ids: Iterable[int] = (),
    ) -> None:
        members = tuple(dict.fromkeys((id, *scene_ids)))
        self.catalog.add(SceneRecipe(id, name, load_factory, add_factory, members), load_factory)

    def register_build(self, name: str, build: Callable[[Scene], object]) -> None:
        id = self.catalog.id_for(name)

        def make(*, main: bool) -> None:
            scene = Scene(self.context.engine, name=name).__core__
            if main:
                self._stack.set_main(scene)
            build(scene.handle)
            if id in self.built:
                self.let_go.append(self.built[id])
            self.built[id] = scene

        def add() -> None:
            if self.scene(id) is None:
                make(main=False)

        self.catalog.add(SceneRecipe(id, name, lambda: make(main=True), add, (id,)), build)

    def overlay(self, recipe: SceneRecipe) -> bool:
        with self.building():
            if recipe.add is not None:
                recipe.add()
            scenes = self.scenes_of(recipe)
            if len(scenes) < len(recipe.scene_ids):
                self.context.advice.warn(
                    f"{recipe.name!r} needs an add_factory that gives its scenes to set_scene_ptr.",
                )
                return False
            hidden = [scene for scene in scenes if scene not in self._stack.shared]
            for scene in hidden:
                self._stack.add_layer(scene)
        return bool(hidden)

    def scenes_of(self, recipe: SceneRecipe | None) -> list[SceneCore]:
        found = map(self.scene, recipe.scene_ids if recipe else ())
        return [scene for scene in found if scene is not None]

    @contextmanager
    def building(self) -> Iterator[None]:
        """Run a factory. Its scripts start afterwards; if it raises, its scenes are destroyed."""
        before = set(self._stack.everything)
        with self._startup.together():
            try:
                yield
            except BaseException:
                for scene in [s for s in self._stack.everything if s not in before]:
                    scene.handle.destroy()
                raise
