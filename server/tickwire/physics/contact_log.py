"""The bookkeeping that gives every contact's begin exactly one end, in 2D and in 3D."""

from collections import deque
from collections.abc import Callable, Hashable
from typing import Any, Protocol

from tickwire.events import Event

Call = tuple[Event[*tuple[Any, ...]], tuple[Any, ...]]
"""An event and its arguments."""


class Part(Protocol):
    """A shape or a body."""

    @property
    def _alive(self) -> bool: ...


class ContactLog:
    """Queues events, and remembers which contacts subscribers have been told of.

    Events never nest: those that a handler causes wait until every subscriber has had this one.
    Each is checked when its turn comes, since an earlier handler may have destroyed its parts.
    """

    def __init__(self, on_idle: Callable[[], object]) -> None:
        self.busy = False
        """Whether a handler may be running."""
        self.begun: dict[Hashable, tuple[tuple[Part, ...], Call]] = {}
        self._by_part: dict[Part, dict[Hashable, None]] = {}
        self._queue: deque[tuple[Callable[..., None], tuple[Any, ...]]] = deque()
        self._on_idle = on_idle

    @property
    def waiting(self) -> bool:
        return bool(self._queue)

    def begin(self, key: Hashable, parts: tuple[Part, ...], begin: Call, end: Call) -> None:
        self._queue.append((self._begin, (key, parts, begin, end)))

    def tell(self, parts: tuple[Part, ...], call: Call) -> None:
        """Queue an event that needs no end."""
        self._queue.append((self._begin, (None, parts, call, call)))

    def end(self, key: Hashable) -> None:
        self._queue.append((self._end, (key,)))

    def end_all(self, part: Part) -> None:
        for key in self._by_part.get(part, ()):
            self.end(key)

    def deliver(self) -> None:
        if self.busy:
            return
        self.busy = True
        try:
            while self._queue:
                action, args = self._queue.popleft()
                action(*args)
        finally:
            self.busy = False
            self._on_idle()

    def _begin(self, key: Hashable, parts: tuple[Part, ...], begin: Call, end: Call) -> None:
        if parts[0]._alive and parts[-1]._alive:
            if key is not None:
                self.begun[key] = parts, end
                for part in parts:
                    self._by_part.setdefault(part, {})[key] = None
            begin[0].call(*begin[1])

    def _end(self, key: Hashable) -> None:
        if key in self.begun:
            parts, (event, args) = self.begun.pop(key)
            for part in parts:
                del self._by_part[part][key]
                if not self._by_part[part]:
                    del self._by_part[part]
            event.call(*args)
