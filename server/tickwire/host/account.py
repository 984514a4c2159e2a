"""How much of the core a room has used. Times are in seconds, by `perf_counter`."""

TICK = 1 / 60

_CREDIT = 0.5
"""A room may use its share of this much time at once, and not be over its share."""
_MOST_DEBT = 2.0
"""Whatever a room has done, it is forgiven this long after."""


class Account:
    """All of a room's work, in one number: the time by which its share will have paid for it."""

    __slots__ = ("paid_by",)

    def __init__(self) -> None:
        self.paid_by = 0.0

    def over(self, now: float) -> bool:
        return self.paid_by - now > _CREDIT

    def charge(self, began: float, ended: float, share: float) -> None:
        """Count a piece of work, for a room that may use this part of the core."""
        paid_by = (self.paid_by if self.paid_by > began else began) + (ended - began) / share
        self.paid_by = paid_by if paid_by < ended + _MOST_DEBT else ended + _MOST_DEBT

    def stay_over(self, until: float) -> None:
        self.paid_by = max(self.paid_by, until + _CREDIT)
