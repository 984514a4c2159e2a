"""The messages that wait while a room is over its share."""

from collections import Counter
from collections.abc import Hashable

from tickwire.protocol import client
from tickwire.protocol.driver import Drop, RoomMessage

_MOST_POINTS = 64  # as many as one message may hold

_Place = tuple[int, int, Hashable]


class Inbox:
    """A queue in which a move takes the place of its seat's earlier one.

    Moves never merge across anything else that the seat did, such as a press or a release.
    """

    def __init__(self) -> None:
        self.waiting: dict[_Place, RoomMessage] = {}
        """Oldest first."""
        self.merged = 0
        """How many moves have been merged since it was last empty."""
        self._runs: Counter[int] = Counter()
        """For each seat, how many messages that cannot merge it has sent."""
        self._counts: Counter[int] = Counter()

    def count(self, seat: int) -> int:
        return self._counts[seat]

    def put(self, seat: int, message: RoomMessage) -> bool:
        """Queue a message, and return whether it was merged with one that was waiting."""
        if (axis := _axis(message)) is None:
            self._runs[seat] += 1
        place = seat, self._runs[seat], axis
        # The merged move goes last, so that the seat's `seq` still rises.
        earlier = self.waiting.pop(place, None)
        self.waiting[place] = message
        if earlier is None:
            self._counts[seat] += 1
        elif type(earlier) is client.TouchMove and type(message) is client.TouchMove:
            newest = {point[0]: point for point in (*earlier.points, *message.points)}
            message.points = list(newest.values())[:_MOST_POINTS]
        self.merged += earlier is not None
        return earlier is not None

    def take(self) -> tuple[int, RoomMessage]:
        """The oldest message, with its seat."""
        place = next(iter(self.waiting))
        message = self.waiting.pop(place)
        self._counts[place[0]] -= 1
        if not self.waiting:
            self.merged = 0
            self._runs.clear()
            self._counts.clear()
        return place[0], message

    def forget(self, seat: int) -> None:
        """Throw away what a seat's connection has sent, and the news of its end."""
        for place, message in list(self.waiting.items()):
            if place[0] == seat and isinstance(message, (client.Input, client.Ack, Drop)):
                del self.waiting[place]
                self._counts[seat] -= 1


def _axis(message: RoomMessage) -> Hashable:
    """What a message gives the newest value of, or None if each such message matters."""
    if isinstance(message, client.PadAxis):
        return message.pad, message.axis
    kind = type(message)
    return kind if kind in (client.TouchMove, client.MouseMove, client.Resize) else None
