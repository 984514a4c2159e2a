"""Which scenes are running, and in what order."""

from tickwire.engine.roster import Roster
from tickwire.model import PlayerCore, SceneCore


class SceneStack:
    """A main scene with layers above it. One that is taken off keeps its contents."""

    def __init__(self, roster: Roster) -> None:
        self.main: SceneCore | None = None
        self.layers: tuple[SceneCore, ...] = ()
        self.shared: tuple[SceneCore, ...] = ()
        """What everyone sees, from the bottom up."""
        self.running: tuple[SceneCore, ...] = ()
        """Those, and then every private layer."""
        self.everything: dict[SceneCore, None] = {}
        self.systems = False
        """Whether any scene, running or not, has ever had a system."""
        self.stirred: set[None] = set()
        """Empty from the end of a frame until something asks for another."""
        self._roster = roster

    def set_main(self, scene: SceneCore) -> None:
        scene.require_alive()
        before, self.main = self.main, scene
        self.layers = _without(self.layers, scene)
        self._restack(*([] if before is None or before is scene else [before]))

    def add_layer(self, scene: SceneCore) -> None:
        scene.require_alive()
        if scene not in self.shared:
            self.layers += (scene,)
            self._restack()

    def set_private(self, player: PlayerCore, layers: tuple[SceneCore, ...]) -> None:
        before, player.layers = player.layers, layers
        self._restack(*(scene for scene in before if scene not in layers))

    def remove(self, scene: SceneCore) -> None:
        if scene in self.running:
            self.main = None if scene is self.main else self.main
            self.layers = _without(self.layers, scene)
            for player in self._roster.seated:
                player.layers = _without(player.layers, scene)
            self._restack(scene)

    def settle(self) -> None:
        """Bring what the running scenes derive, such as their layout, up to date."""
        for scene in self.running:
            for system in scene.systems:
                system.settle()

    def _restack(self, *withdrawn: SceneCore) -> None:
        self.shared = self.layers if self.main is None else (self.main, *self.layers)
        private = (layer for player in self._roster.seated for layer in player.layers)
        self.running = tuple(dict.fromkeys((*self.shared, *private)))
        self._roster.audience += 1
        self.stirred.add(None)
        for scene in withdrawn:
            for system in scene.systems:
                system.withdraw()


def _without(scenes: tuple[SceneCore, ...], scene: SceneCore) -> tuple[SceneCore, ...]:
    return tuple(other for other in scenes if other is not scene)
