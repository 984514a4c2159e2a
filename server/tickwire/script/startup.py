"""When scripts start."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from tickwire.script.component import ScriptInstance


class Startup:
    """Starts scripts in three passes: all are created, then all linked, then each `init` runs."""

    def __init__(self) -> None:
        self._waiting: list[ScriptInstance] | None = None

    def add(self, script: ScriptInstance) -> None:
        if self._waiting is None:
            self._start([script])
        else:
            self._waiting.append(script)

    @contextmanager
    def together(self) -> Iterator[None]:
        """Start the scripts made in this block at its end or, if it raises, drop them."""
        outer = self._waiting
        made = self._waiting = []
        try:
            yield
        except BaseException:
            for script in made:
                script._stop()
            raise
        finally:
            self._waiting = outer
        self._start(made)

    def _start(self, scripts: list[ScriptInstance]) -> None:
        # A script that an `init` attaches starts at once, even inside an outer block.
        outer, self._waiting = self._waiting, None
        try:
            for script in scripts:
                if script._alive and not script._guarded("references", script._link):
                    script._stop()
            for script in scripts:
                if script._alive:
                    script._started = True
                    script._guarded("init", script._begin)
        finally:
            self._waiting = outer
