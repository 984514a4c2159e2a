"""Named scenes as a game sees them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, overload

from tickwire.engine.loading.scene_library import Factory
from tickwire.geometry import checks
from tickwire.scene import Scene

if TYPE_CHECKING:
    from tickwire.engine.engine import Engine


class SceneManager:
    """A room's named scenes. A name or id that is unknown is logged, and gives False."""

    def __init__(self, engine: Engine) -> None:
        core = engine.__core__
        self._library, self._loader, self._stack = core.library, core.loader, core.stack
        self._catalog = core.library.catalog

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
        library = self._library
        register = library.register_build if isinstance(key, str) else library.register
        register(key, *recipe, **options)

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
        scene = self._library.scene(id)
        return None if scene is None else scene.handle

    def set_scene_ptr(self, id: int, scene: Scene) -> None:
        """Keep a scene under an id. No load destroys it until it is replaced or removed."""
        if not isinstance(scene, Scene):
            raise TypeError(f"set_scene_ptr needs a Scene, not {scene!r}.")
        if self._library.pointers.get(id) is not scene.__core__:
            self.remove_scene_ptr(id)
            self._library.pointers[id] = scene.__core__

    def remove_scene_ptr(self, id: int) -> None:
        if id in self._library.pointers:
            self._library.let_go.append(self._library.pointers.pop(id))

    def add_child_scene(self, key: str | int) -> bool:
        """Lay a scene over the running ones at once, and build it if it does not exist yet."""
        recipe = self._catalog.find(key)
        return recipe is not None and self._library.overlay(recipe)

    def remove_child_scene(self, key: str | int) -> bool:
        """Take a child scene off. It keeps its state until the next load."""
        recipe = self._catalog.find(key)
        shown = [s for s in self._library.scenes_of(recipe) if s in self._stack.layers]
        for scene in reversed(shown):
            self._stack.remove(scene)
        return bool(shown)

    def load_scene(self, key: str | int) -> bool:
        """Destroy the running scenes and build this one, at the start of the next frame.

        The last request wins. With no scene running, the load is made at once.
        """
        recipe = self._catalog.find(key)
        if recipe is not None:
            self._loader.load(recipe)
        return recipe is not None

    @property
    def current_scene_id(self) -> int:
        """The id of the scene last loaded, or 0."""
        return self._loader.current.id if self._loader.current else 0

    @property
    def current_scene_name(self) -> str:
        return self._loader.current.name if self._loader.current else ""

    @property
    def load_pending(self) -> bool:
        """Whether a load has been asked for and the old scenes still run."""
        return self._loader.pending is not None

    @property
    def loading(self) -> bool:
        """True from `load_scene` until `on_scene_loaded` has fired and every hold is released."""
        return self._loader.loading

    @property
    def loading_progress(self) -> float:
        """0 until the new scenes are built, and then 1: building takes a single frame."""
        return 0.0 if self.load_pending or self._loader.switching else 1.0

    def set_loading_scene(self, key: str | int | None) -> bool:
        """Choose the scene that covers each later load. None, 0 or "" turns that off."""
        recipe = self._catalog.find(key) if key else None
        if key and recipe is None:
            return False
        self._loader.loading_recipe = recipe
        return True

    @property
    def loading_scene_id(self) -> int:
        return self._loader.loading_scene_id

    @property
    def loading_delay(self) -> float:
        """Seconds for which the loading scene covers the old scenes before they are replaced."""
        return self._loader.loading_delay

    @loading_delay.setter
    def loading_delay(self, seconds: float) -> None:
        self._loader.loading_delay = checks.checked("loading_delay", checks.not_negative, seconds)

    def hold_loading(self) -> bool:
        """Keep the loading scene up until `release_loading`. False if nothing is loading."""
        if not self.loading:
            return False
        self._loader.holds += 1
        return True

    def release_loading(self) -> None:
        self._loader.holds = max(0, self._loader.holds - 1)

    def is_covered_by_loading(self, scene: Scene) -> bool:
        """Whether a scene lies under the loading scene, so that its widgets take no input."""
        return scene.__core__.covered

    def clear_all(self) -> None:
        """Forget every registered scene and any pending load. No scene is destroyed."""
        self._catalog.by_id.clear()
        self._library.built.clear()
        self._library.pointers.clear()
        self._loader.current = self._loader.pending = self._loader.loading_recipe = None
        self._loader.holds = 0
