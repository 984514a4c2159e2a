"""What the `play` and `phone` fixtures are: something to call with a game."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from tickwire.game import Game
from tickwire.limits import Limits
from tickwire.services.settings import SettingsCopy, Value
from tickwire.testing.devices import Device, choose_device
from tickwire.testing.failures import FailureWatch
from tickwire.testing.server import choose_game
from tickwire.testing.visitor import Visitor
from tickwire.testing.wires import WiredRoom

V = TypeVar("V", bound=Visitor, covariant=True)

# A busy test machine must not make a sound handler look like an endless loop.
_PATIENT_LIMITS = Limits(handler_seconds=5.0)


class Visit(NamedTuple):
    """What a test asked to open."""

    game: Game
    device: Device
    seed: int
    saved: dict[str, str]
    limits: Limits
    development: bool
    sandbox: bool


class Launcher(ABC, Generic[V]):
    """Opens rooms for one test, and closes them after it."""

    def __init__(self, failures: FailureWatch) -> None:
        self._failures = failures
        self._cleanup = ExitStack()

    def __call__(
        self,
        game: Game | Path | str,
        *,
        device: Device | str = "phone",
        seed: int = 0,
        settings: Mapping[str, Value] | None = None,
        limits: Limits | None = None,
        development: bool = False,
        sandbox: bool = True,
    ) -> V:
        """Open a new room and seat its first player, whose device has saved `settings`."""
        __tracebackhide__ = True
        limits = limits or _PATIENT_LIMITS
        saved = SettingsCopy({}, limits.settings_bytes)
        saved.settings.update(settings or {})
        game, device = choose_game(game), choose_device(device)
        visitor = self._open(
            Visit(game, device, seed, dict(saved.texts), limits, development, sandbox)
        )
        visitor.settle()
        return visitor

    def expect_failure(self, match: str = "") -> AbstractContextManager[list[str]]:
        """A block in which a handler must fail, with a tag or traceback that `match` finds.

        It yields the list that the reports are added to. Any other failure still fails the test.
        """
        return self._failures.expect(match)

    @abstractmethod
    def _open(self, visit: Visit) -> V: ...

    def _make_room(self, game: Game, **options: Any) -> WiredRoom:
        room = WiredRoom(game, **options)
        self._failures.watch(room)
        return room
