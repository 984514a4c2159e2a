"""Whether game time stands still, and why."""

from tickwire.engine.events import EngineEvents
from tickwire.engine.stack import SceneStack


class Pause:
    """The engine is paused while any cause holds: the game's own, a hidden page, or an ad."""

    def __init__(self, events: EngineEvents, stack: SceneStack) -> None:
        self.paused = False
        self._causes: set[str] = set()
        self._events = events
        self._stack = stack

    def set(self, cause: str, paused: bool) -> None:
        (self._causes.add if paused else self._causes.discard)(cause)
        if self.paused != bool(self._causes):
            self.paused = paused
            self._stack.stirred.add(None)
            for scene in tuple(self._stack.everything):
                for system in scene.systems:
                    system.pause(paused)
            (self._events.on_pause if paused else self._events.on_resume).call()
