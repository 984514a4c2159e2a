"""Loads scenes between frames."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tickwire.script.startup import Startup

if TYPE_CHECKING:
    from tickwire.engine import Engine


class SceneManager:
    """Announces the scenes that `setup` built."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._announced = False
        self._startup = Startup()

    def _open_frame(self, dt: float) -> None:
        """Apply a pending load. Runs before the fixed steps, even while paused."""

    def _close_frame(self) -> None:
        """Fire `on_scene_loaded` if a load has finished."""
        if not self._announced:
            self._announced = True
            self._engine.on_scene_loaded.call()
