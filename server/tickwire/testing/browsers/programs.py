"""Runs a browser, its driver or a display for the length of a `with` block."""

from __future__ import annotations

import re
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self, TypeVar

from tickwire.errors import TickwireError

T = TypeVar("T")

STARTING_SECONDS = 90.0

_STOPPING_SECONDS = 10.0
_POLL_SECONDS = 0.02
_SHOWN_CHARACTERS = 2000


class Program:
    def __init__(self, command: Sequence[str], env: Mapping[str, str] | None = None) -> None:
        self._name = Path(command[0]).name
        self._folder = TemporaryDirectory(prefix="tickwire-", ignore_cleanup_errors=True)
        self._log = Path(self._folder.name, "log")
        with self._log.open("wb") as log:
            self._process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=env
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._process.terminate()
        try:
            self._process.wait(_STOPPING_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        self._folder.cleanup()

    @property
    def output(self) -> str:
        return self._log.read_text("utf-8", "replace")

    def await_line(self, pattern: str) -> str:
        """The first group of `pattern`, once the program has printed a whole line with it."""
        return self.await_ready(lambda: re.search(rf"(?m){pattern}\s*\n", self.output))[1]

    def await_ready(self, ready: Callable[[], T | None]) -> T:
        """The first true value of `ready()`. Raises TickwireError, with what the program said."""
        deadline = time.monotonic() + STARTING_SECONDS
        while not (result := ready()):
            if self._process.poll() is not None or time.monotonic() > deadline:
                said = self.output[-_SHOWN_CHARACTERS:]
                raise TickwireError(f"{self._name} did not start. It said:\n{said}")
            time.sleep(_POLL_SECONDS)
        return result
