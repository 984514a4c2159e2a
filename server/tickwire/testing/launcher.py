"""What the `play` and `phone` fixtures are."""

from collections.abc import Mapping
from contextlib import AbstractContextManager

from tickwire.game import Game
from tickwire.limits import Limits
from tickwire.room import Room
from tickwire.services.settings import Settings, Value
from tickwire.testing.devices import Device, choose_device
from tickwire.testing.failures import FailureWatch
from tickwire.testing.simulated import SimulatedTable
from tickwire.testing.visitor import Visitor


class Launcher:
    """Opens rooms for one test, and closes them after it."""

    def __init__(self, failures: FailureWatch) -> None:
        self._failures = failures
        self._rooms: list[Room] = []

    def __call__(
        self,
        game: Game,
        *,
        device: Device | str = "phone",
        seed: int = 0,
        settings: Mapping[str, Value] | None = None,
        limits: Limits | None = None,
        development: bool = False,
    ) -> Visitor:
        """Open a new room and seat its first player, whose device has saved `settings`."""
        __tracebackhide__ = True

        def make_room() -> Room:
            shared = game.max_players > 1
            room = Room(
                game,
                seed=seed,
                limits=limits,
                development=development,
                code="TEST" if shared else "",
                join_link="http://localhost/?room=TEST" if shared else "",
                display_link="http://localhost/?room=TEST&display" if shared else "",
            )
            self._failures.watch(room.engine)
            self._rooms.append(room)
            return room

        saved = Settings({}, (limits or Limits()).settings_bytes)
        saved.update(settings or {})
        table = SimulatedTable(make_room, self._failures)
        visitor = Visitor(table.seat(choose_device(device), saved._stored))
        visitor._land()
        return visitor

    def expect_failure(self, match: str = "") -> AbstractContextManager[list[str]]:
        """A block in which a handler must fail, with a tag or traceback that `match` finds.

        It yields the list that the reports are added to. Any other failure still fails the test.
        """
        return self._failures.expect(match)

    def _close(self) -> None:
        for room in self._rooms:
            room.close()
