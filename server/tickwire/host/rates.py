"""Limits on how often a client may do something."""

from ipaddress import IPv6Address, IPv6Network, ip_address
from time import monotonic

WRONG_CODES_PER_MINUTE = 10
_MOST_ADDRESSES = 10_000


class Allowance:
    """A token bucket: `amount` uses in any `seconds`, which may all come at once."""

    __slots__ = ("_amount", "_left", "_rate", "_seen")

    def __init__(self, amount: float, seconds: float = 1.0) -> None:
        self._amount = self._left = amount
        self._rate = amount / seconds
        self._seen = monotonic()

    def available(self) -> bool:
        now = monotonic()
        self._left = min(self._amount, self._left + (now - self._seen) * self._rate)
        self._seen = now
        return self._left >= 1

    def take(self) -> bool:
        """Use one, and return whether there was one to use."""
        if not self.available():
            return False
        self._left -= 1
        return True


class Guesses:
    """Counts wrong room codes by address, in bounded memory."""

    def __init__(self) -> None:
        self._wrong: dict[str, Allowance] = {}

    def allowed(self, address: str) -> bool:
        allowance = self._wrong.get(_subscriber(address))
        return allowance is None or allowance.available()

    def missed(self, address: str) -> None:
        key = _subscriber(address)
        allowance = self._wrong.pop(key, None) or Allowance(WRONG_CODES_PER_MINUTE, 60)
        allowance.take()
        self._wrong[key] = allowance
        if len(self._wrong) > _MOST_ADDRESSES:
            del self._wrong[next(iter(self._wrong))]


def _subscriber(address: str) -> str:
    """One IPv6 customer holds a whole /64, so it counts as one address."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
    return address
