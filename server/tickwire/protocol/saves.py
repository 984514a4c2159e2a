"""What rooms keep between visits, as a room and its driver tell each other of it."""

from msgspec import Struct

Texts = dict[str, str | None]
"""Settings by key, each as JSON text. None means that the key is gone."""

TOP_ENTRIES = 100
"""How many of a leaderboard's best entries a room is told of."""

COMMON_BOARDS = 16
"""How many of a game's most recently used leaderboards a room is sent before it asks."""


class BoardId(Struct, frozen=True, array_like=True):
    """One of a game's leaderboards. The same name in the other order is another board."""

    name: str
    lowest_first: bool = False

    def cost(self, score: float) -> float:
        """A score as a number that is lower for a better one."""
        return score if self.lowest_first else -score


class Standing(Struct, frozen=True, array_like=True):
    """A device's best on a leaderboard.

    `achieved` rises with time, and puts the earlier of two equal scores first. `rank` is given
    only for a standing below the top entries, since a room can count those itself.
    """

    name: str
    score: int | float
    achieved: int = 0
    rank: int = 0


class BoardNews(Struct, array_like=True):
    """The standings that have changed, by device. None means that the room should forget one."""

    board: BoardId
    standings: dict[str, Standing | None]
