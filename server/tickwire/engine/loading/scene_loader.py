"""Replaces the running scenes between frames, behind a loading scene if there is one."""

from __future__ import annotations

from tickwire.engine.loading.scene_library import SceneLibrary, SceneRecipe
from tickwire.engine.stack import SceneStack
from tickwire.events import Event, guarded
from tickwire.model import SceneCore


class SceneLoader:
    def __init__(self, library: SceneLibrary, stack: SceneStack, on_loaded: Event[()]) -> None:
        self._library = library
        self._stack = stack
        self._on_loaded = on_loaded
        self.current: SceneRecipe | None = None
        self.pending: SceneRecipe | None = None
        self.switching = False
        # What `setup` builds counts as the first load.
        self._unannounced = True
        self._announcing = False
        self._borrowed: set[SceneCore] = set()
        """Scenes that the last factory showed but did not make, and so may want again."""
        self.loading_recipe: SceneRecipe | None = None
        self.loading_delay = 0.0
        self._cover: list[SceneCore] = []
        self._covered_for: float | None = None
        """How long the loading scene has been seen, or None before its first frame."""
        self.holds = 0

    @property
    def loading(self) -> bool:
        busy = self.switching or self._unannounced or self._announcing
        return busy or self.pending is not None or self.holds > 0

    @property
    def loading_scene_id(self) -> int:
        return self.loading_recipe.id if self.loading_recipe else 0

    def load(self, recipe: SceneRecipe) -> None:
        if self._stack.shared or self.switching or self.pending:
            self.pending = recipe
            self._library.context.stir()
            self._show_cover(recipe)
        else:
            self._switch(recipe)

    def open_frame(self, dt: float) -> None:
        """Apply a pending load. Runs before the fixed steps, even while paused."""
        recipe = self.pending
        if recipe is None:
            return
        if self._cover:
            if self._covered_for is None:
                return
            self._covered_for += dt
            if self._covered_for < self.loading_delay:
                return
        self.pending = None
        guarded(
            self._library.context.guard, "load_scene", recipe.name, lambda: self._switch(recipe)
        )

    def close_frame(self) -> None:
        """Fire `on_scene_loaded` if a load has finished, and then lift the loading scene."""
        if self._unannounced:
            self._unannounced, self._announcing = False, True
            try:
                self._on_loaded.call()
            finally:
                self._announcing = False
        if self._cover:
            self._covered_for = self._covered_for or 0.0
            if self.loading:
                self._raise_cover()
            else:
                self._lift_cover()

    def _switch(self, recipe: SceneRecipe) -> None:
        older = set(self._stack.everything)
        self.switching = True
        try:
            with self._library.building():
                outgoing = self._replace_stack(recipe)
                # Old scripts end before the new ones start.
                self._discard(outgoing)
                shown = older.intersection(self._stack.shared)
                self._borrowed = shown.difference(
                    self._cover, self._library.let_go, self._library.built.values()
                )
                self._unannounced = True
        finally:
            self.switching = False
            self._raise_cover()

    def _replace_stack(self, recipe: SceneRecipe) -> list[SceneCore]:
        """Run the factory, and return the scenes that it replaces. If it raises, they stay."""
        main, stack = self._stack.main, self._stack.shared
        current, built = self.current, self._library.built
        self.current = recipe
        self._library.built = {
            id: scene for id, scene in built.items() if id == self.loading_scene_id
        }
        try:
            for scene in reversed(stack):
                if scene not in self._cover:
                    self._stack.remove(scene)
            recipe.load()
        except BaseException:
            self.current, self._library.built = current, built
            for scene in reversed(self._stack.shared):
                self._stack.remove(scene)
            for scene in filter(lambda scene: scene.alive, stack):
                (self._stack.set_main if scene is main else self._stack.add_layer)(scene)
            raise
        self._library.let_go += [
            scene for scene in built.values() if scene not in self._library.built.values()
        ]
        return list(stack)

    def _discard(self, outgoing: list[SceneCore]) -> None:
        kept = {*self._stack.running, *self._library.pointers.values(), *self._borrowed}
        kept.update(self._library.scenes_of(self.loading_recipe))
        for scene in reversed([*self._library.let_go, *outgoing]):
            if scene not in kept:
                scene.handle.destroy()
        self._library.let_go = [
            scene for scene in dict.fromkeys(self._library.let_go) if scene.alive
        ]

    def _show_cover(self, target: SceneRecipe) -> None:
        recipe = self.loading_recipe
        if recipe is not None and not self._cover and recipe.id not in target.scene_ids:
            self._library.overlay(recipe)
            self._cover = [s for s in self._library.scenes_of(recipe) if s in self._stack.layers]
            self._covered_for = None
            self._raise_cover()

    def _raise_cover(self) -> None:
        cover = self._cover = [s for s in self._cover if s.alive and s is not self._stack.main]
        if cover and list(self._stack.shared[-len(cover) :]) != cover:
            for scene in cover:
                self._stack.remove(scene)
                self._stack.add_layer(scene)
        for scene in self._stack.everything:
            scene.covered = bool(cover) and scene in self._stack.shared and scene not in cover

    def _lift_cover(self) -> None:
        cover, self._cover = self._cover, []
        for scene in reversed(cover):
            self._stack.remove(scene)
        self._raise_cover()
