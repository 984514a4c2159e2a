"""Which scenes are running, and in what order."""

from __future__ import annotations

from tickwire.engine.seating import Seating
from tickwire.scene import Scene


class SceneStack(Seating):
    """The part of `Engine` that holds a main scene with layers above it.

    A scene that is taken off keeps its contents and stops running. `Scene.destroy` ends it.
    """

    _main: Scene | None
    _layers: tuple[Scene, ...]
    _stack: tuple[Scene, ...]
    """What everyone sees, from the bottom up."""
    _running: tuple[Scene, ...]
    """The stack, then every private layer."""
    _all_scenes: dict[Scene, None]

    @property
    def scenes(self) -> tuple[Scene, ...]:
        """The main scene and the shared layers, from the bottom up."""
        return self._stack

    def set_scene(self, scene: Scene) -> None:
        """Replace the main scene, and keep the layers."""
        scene._require_alive()
        before, self._main = self._main, scene
        self._layers = tuple(layer for layer in self._layers if layer is not scene)
        self._restack(*([] if before is None or before is scene else [before]))

    def add_scene_layer(self, scene: Scene) -> None:
        """Put a scene on top, unless it is on the stack already."""
        scene._require_alive()
        if scene not in self._stack:
            self._layers += (scene,)
            self._restack()

    def remove_scene(self, scene: Scene) -> None:
        """Take a scene off the stack and off every player's layers."""
        if scene not in self._running:
            return
        if scene is self._main:
            self._main = None
        self._layers = tuple(layer for layer in self._layers if layer is not scene)
        for player in self._seated:
            player._layers = tuple(layer for layer in player._layers if layer is not scene)
        self._restack(scene)

    def remove_all_scene_layers(self) -> None:
        for scene in reversed(self._layers):
            self.remove_scene(scene)

    def remove_all_scenes(self) -> None:
        """Take off the main scene and the shared layers. Private layers stay."""
        for scene in reversed(self._stack):
            self.remove_scene(scene)

    def is_scene_running(self, scene: Scene) -> bool:
        return scene in self._running

    def _restack(self, *withdrawn: Scene) -> None:
        self._stack = self._layers if self._main is None else (self._main, *self._layers)
        private = (layer for player in self._seated for layer in player._layers)
        self._running = tuple(dict.fromkeys((*self._stack, *private)))
        self._audience += 1
        for scene in withdrawn:
            for system in scene._systems:
                system._withdraw()

    def _settle(self) -> None:
        for scene in self._running:
            for system in scene._systems:
                system._settle()
