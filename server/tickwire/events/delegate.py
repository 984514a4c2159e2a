"""The ordered, tagged list of subscribers that every kind of event holds."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, Sized
from typing import Any, Generic, Self, TypeVar
from weakref import WeakSet

from tickwire.events.guard import FAILURES, CrashGuard
from tickwire.events.running import this_thread

F = TypeVar("F", bound=Callable[..., object])


def _removed(*args: object) -> None:
    """Stands in for a removed subscriber, so that a call under way needs no check."""


class Subscriber:
    """One callback's place in one event."""

    __slots__ = ("__weakref__", "copies", "event", "failed", "fn", "owner", "tag")

    def __init__(
        self, event: Delegate[Any], tag: str, fn: Callable[..., Any], owner: Owner | None
    ) -> None:
        self.event = event
        self.tag = tag
        self.fn = fn
        self.owner = owner
        self.failed = False
        self.copies: WeakSet[Subscriber] | None = None

    @property
    def live(self) -> bool:
        return self.fn is not _removed

    @property
    def guard(self) -> CrashGuard:
        return self.event._guard

    def remove(self) -> None:
        """Leave this event. A call under way skips it from now on."""
        if self.live:
            self.fn = _removed
            del self.event._by_tag[self.tag]
            self.event._order = None
            if self.owner is not None:
                del self.owner.subscribers[self]

    def retire(self) -> None:
        """Leave this event and every copy of it."""
        for subscriber in [self, *(self.copies or ())]:
            subscriber.failed = True
            subscriber.remove()


class Owner:
    """Remembers a script's subscriptions on any events, so that they can end with it."""

    __slots__ = ("name", "subscribers")

    def __init__(self, name: str) -> None:
        self.name = name
        self.subscribers: dict[Subscriber, None] = {}

    def release(self) -> None:
        """End every subscription, whatever its tag."""
        for subscriber in list(self.subscribers):
            subscriber.remove()


class Delegate(Generic[F]):
    """Subscribers by tag, oldest first. Subclasses say how they are called.

    The list may change during a call: a subscriber that is added first runs in the next call,
    and one that is removed before its turn is skipped.
    """

    __slots__ = ("_by_tag", "_guard", "_order", "enabled", "name")

    def __init__(self, *, name: str = "an event", guard: CrashGuard | None = None) -> None:
        self.name = name
        self.enabled = True
        self._guard = guard or CrashGuard()
        self._by_tag: dict[str, Subscriber] = {}
        self._order: tuple[Subscriber, ...] | None = ()

    def add(self, tag: str, fn: F) -> bool:
        """Subscribe `fn` last, replacing any subscriber with this tag. Always true."""
        subscribe(self, tag, fn)
        return True

    def remove(self, tag: str) -> bool:
        """Unsubscribe the tag, and return whether it was there."""
        subscriber = self._by_tag.get(tag)
        if subscriber is not None:
            subscriber.remove()
        return subscriber is not None

    def remove_by_tag_substring(self, text: str) -> int:
        """Unsubscribe every tag that contains `text`, and return how many did."""
        return sum(self.remove(tag) for tag in self.tags if text in tag)

    def clear(self) -> None:
        """Unsubscribe everyone. `enabled` stays as it is."""
        for subscriber in subscribers(self):
            subscriber.remove()

    @property
    def tags(self) -> tuple[str, ...]:
        """The subscribers' tags, in the order that they run."""
        return tuple(self._by_tag)

    def __len__(self) -> int:
        return len(self._by_tag)

    def __contains__(self, tag: object) -> bool:
        return tag in self._by_tag

    def __repr__(self) -> str:
        return f"<{type(self).__name__.removeprefix('BuiltIn')} {self.name} {list(self._by_tag)}>"

    def __copy__(self) -> Self:
        twin = type(self)(name=self.name, guard=self._guard)
        share(twin, self)
        return twin


def subscribe(
    event: Delegate[Any], tag: str, fn: Callable[..., Any], owner: Owner | None = None
) -> Subscriber:
    """`event.add`, for a subscription that ends with its owner."""
    if not isinstance(tag, str) or not callable(fn):
        raise TypeError(
            f"Subscribe to {event.name} with a text tag and a function, as in "
            f'add("jump", jump), not with {tag!r} and {fn!r}.'
        )
    if inspect.iscoroutinefunction(fn) or inspect.iscoroutinefunction(type(fn).__call__):
        raise TypeError(
            f"{tag!r} is an async def, and {event.name} cannot wait for it. Use a plain def, "
            "and give slow work to engine.run_in_background()."
        )
    event.remove(tag)
    subscriber = event._by_tag[tag] = Subscriber(event, tag, fn, owner)
    event._order = None
    if owner is not None:
        owner.subscribers[subscriber] = None
    return subscriber


def subscribers(event: Delegate[Any]) -> tuple[Subscriber, ...]:
    if event._order is None:
        event._order = tuple(event._by_tag.values())
    return event._order


def roll(event: Delegate[Any]) -> Sized:
    """A live view of an event's subscribers, whose length costs no Python call."""
    return event._by_tag


def share(event: Delegate[F], source: Delegate[F]) -> None:
    """Make `event` a copy of `source`. A failure or a script's end then reaches both."""
    if source is event:
        return
    event.clear()
    event.enabled = source.enabled
    for original in subscribers(source):
        if original.copies is None:
            original.copies = WeakSet([original])
        shared = subscribe(event, original.tag, original.fn, original.owner)
        shared.copies = original.copies
        original.copies.add(shared)


def answers(event: Delegate[Any], args: tuple[Any, ...], *, step: int = 1) -> Iterator[Any]:
    """Run subscribers one at a time, and yield each result. With -1, the newest runs first."""
    tracer, calls = event._guard.tracer, this_thread.calls
    if tracer is not None:
        tracer.called(event, args)
    order, outer = subscribers(event)[::step], calls.innermost
    for subscriber in (waiting := iter(order)):
        if not subscriber.live:
            continue
        try:
            calls.innermost = (order, waiting, outer)
            answer = subscriber.fn(*args) if tracer is None else tracer.run(subscriber, args)
        except FAILURES as error:
            event._guard.catch(subscriber, error)
            continue
        finally:
            calls.innermost = outer
        yield answer
