"""Runs a recording that is named `test_*.tickwire` as a test."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import pytest

from tickwire.errors import TickwireError
from tickwire.testing.failures import FailureWatch, HandlerFailed
from tickwire.testing.play import PlayLauncher

_ENTRY_NAMES = ("game.py", "main.lua")


class RecordingFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        yield RecordingItem.from_parent(self, name="replay")


class RecordingItem(pytest.Item):
    def runtest(self) -> None:
        with closing(FailureWatch()) as failures:
            play = PlayLauncher(failures)
            with play._cleanup:
                play.replay(self._game(), self.path)
            failures.check()

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, TickwireError | HandlerFailed):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.path.name

    def _game(self) -> Path:
        root = self.config.rootpath
        if named := self.config.getini("tickwire_game"):
            return root / str(named)
        for folder in self.path.parents:
            if any(file.name.lower() in _ENTRY_NAMES for file in folder.iterdir()):
                return folder
            if folder == root:
                break
        raise TickwireError(
            f"No game.py or main.lua is beside {self.path.name} or in a folder above it. "
            "Name the game with the pytest setting tickwire_game."
        )
