"""Replaces the running scenes between frames, behind a loading scene if there is one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tickwire.geometry import checks
from tickwire.scene import Scene
from tickwire.script.reporting import guarded
from tickwire.script.scene_library import SceneLibrary, SceneRecipe

if TYPE_CHECKING:
    from tickwire.engine import Engine


class SceneManager(SceneLibrary):
    """A room's named scenes. A name or id that is unknown is logged, and gives False."""

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._current: SceneRecipe | None = None
        self._pending: SceneRecipe | None = None
        self._switching = False
        # What `setup` builds counts as the first load.
        self._unannounced = True
        self._announcing = False
        self._borrowed: set[Scene] = set()
        """Scenes that the last factory showed but did not make, and so may want again."""
        self._loading_recipe: SceneRecipe | None = None
        self._loading_delay = 0.0
        self._cover: list[Scene] = []
        self._covered_for: float | None = None
        """How long the loading scene has been seen, or None before its first frame."""
        self._holds = 0

    def load_scene(self, key: str | int) -> bool:
        """Destroy the running scenes and build this one, at the start of the next frame.

        The last request wins. With no scene running, the load is made at once.
        """
        recipe = self._catalog.find(key)
        if recipe is None:
            return False
        if self._engine.scenes or self._switching or self._pending:
            self._pending = recipe
            self._show_cover(recipe)
        else:
            self._switch(recipe)
        return True

    @property
    def current_scene_id(self) -> int:
        """The id of the scene last loaded, or 0."""
        return self._current.id if self._current else 0

    @property
    def current_scene_name(self) -> str:
        return self._current.name if self._current else ""

    @property
    def load_pending(self) -> bool:
        """Whether a load has been asked for and the old scenes still run."""
        return self._pending is not None

    @property
    def loading(self) -> bool:
        """True from `load_scene` until `on_scene_loaded` has fired and every hold is released."""
        busy = self._switching or self._unannounced or self._announcing
        return busy or self.load_pending or self._holds > 0

    @property
    def loading_progress(self) -> float:
        """0 until the new scenes are built, and then 1: building takes a single frame."""
        return 0.0 if self.load_pending or self._switching else 1.0

    def set_loading_scene(self, key: str | int | None) -> bool:
        """Choose the scene that covers each later load. None, 0 or "" turns that off."""
        recipe = self._catalog.find(key) if key else None
        if key and recipe is None:
            return False
        self._loading_recipe = recipe
        return True

    @property
    def loading_scene_id(self) -> int:
        return self._loading_recipe.id if self._loading_recipe else 0

    @property
    def loading_delay(self) -> float:
        """Seconds for which the loading scene covers the old scenes before they are replaced."""
        return self._loading_delay

    @loading_delay.setter
    def loading_delay(self, seconds: float) -> None:
        self._loading_delay = checks.checked("loading_delay", checks.not_negative, seconds)

    def hold_loading(self) -> bool:
        """Keep the loading scene up until `release_loading`. False if nothing is loading."""
        if not self.loading:
            return False
        self._holds += 1
        return True

    def release_loading(self) -> None:
        self._holds = max(0, self._holds - 1)

    def is_covered_by_loading(self, scene: Scene) -> bool:
        """Whether a scene lies under the loading scene, so that its widgets take no input."""
        return scene._covered

    def clear_all(self) -> None:
        """Forget every registered scene and any pending load. No scene is destroyed."""
        self._catalog.by_id.clear()
        self._built.clear()
        self._pointers.clear()
        self._current = self._pending = self._loading_recipe = None
        self._holds = 0

    def _open_frame(self, dt: float) -> None:
        """Apply a pending load. Runs before the fixed steps, even while paused."""
        recipe = self._pending
        if recipe is None:
            return
        if self._cover:
            if self._covered_for is None:
                return
            self._covered_for += dt
            if self._covered_for < self._loading_delay:
                return
        self._pending = None
        guarded(self._engine._guard, "load_scene", recipe.name, lambda: self._switch(recipe))

    def _close_frame(self) -> None:
        """Fire `on_scene_loaded` if a load has finished, and then lift the loading scene."""
        if self._unannounced:
            self._unannounced, self._announcing = False, True
            try:
                self._engine.on_scene_loaded.call()
            finally:
                self._announcing = False
        if self._cover:
            self._covered_for = self._covered_for or 0.0
            if self.loading:
                self._raise_cover()
            else:
                self._lift_cover()

    def _switch(self, recipe: SceneRecipe) -> None:
        engine = self._engine
        older = set(engine._all_scenes)
        self._switching = True
        try:
            with self._building():
                outgoing = self._replace_stack(recipe)
                # Old scripts end before the new ones start.
                self._discard(outgoing)
                shown = older.intersection(engine.scenes)
                self._borrowed = shown.difference(self._cover, self._let_go, self._built.values())
                self._unannounced = True
        finally:
            self._switching = False
            self._raise_cover()

    def _replace_stack(self, recipe: SceneRecipe) -> list[Scene]:
        """Run the factory, and return the scenes that it replaces. If it raises, they stay."""
        engine = self._engine
        main, stack = engine._main, engine.scenes
        current, built = self._current, self._built
        self._current = recipe
        self._built = {id: scene for id, scene in built.items() if id == self.loading_scene_id}
        try:
            for scene in reversed(stack):
                if scene not in self._cover:
                    engine.remove_scene(scene)
            recipe.load()
        except BaseException:
            self._current, self._built = current, built
            engine.remove_all_scenes()
            for scene in filter(lambda scene: scene.alive, stack):
                (engine.set_scene if scene is main else engine.add_scene_layer)(scene)
            raise
        self._let_go += [scene for scene in built.values() if scene not in self._built.values()]
        return list(stack)

    def _discard(self, outgoing: list[Scene]) -> None:
        kept = {*self._engine._running, *self._pointers.values(), *self._borrowed}
        kept.update(self._scenes_of(self._loading_recipe))
        for scene in reversed([*self._let_go, *outgoing]):
            if scene not in kept:
                scene.destroy()
        self._let_go = [scene for scene in dict.fromkeys(self._let_go) if scene.alive]

    def _show_cover(self, target: SceneRecipe) -> None:
        recipe = self._loading_recipe
        if recipe is not None and not self._cover and recipe.id not in target.scene_ids:
            self._overlay(recipe)
            self._cover = [s for s in self._scenes_of(recipe) if s in self._engine._layers]
            self._covered_for = None
            self._raise_cover()

    def _raise_cover(self) -> None:
        engine = self._engine
        cover = self._cover = [s for s in self._cover if s.alive and s is not engine._main]
        if cover and list(engine.scenes[-len(cover) :]) != cover:
            for scene in cover:
                engine.remove_scene(scene)
                engine.add_scene_layer(scene)
        for scene in engine._all_scenes:
            scene._covered = bool(cover) and scene in engine.scenes and scene not in cover

    def _lift_cover(self) -> None:
        cover, self._cover = self._cover, []
        for scene in reversed(cover):
            self._engine.remove_scene(scene)
        self._raise_cover()
