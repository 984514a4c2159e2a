"""The two ways to call subscribers: tell them all, or ask until one says no."""

from collections.abc import Callable
from typing import Any, Generic, TypeVarTuple

from tickwire.events.delegate import Delegate, answers, subscribe, subscribers
from tickwire.events.guard import FAILURES, CrashGuard
from tickwire.events.running import this_thread

Args = TypeVarTuple("Args")


class Event(Delegate[Callable[[*Args], object]], Generic[*Args]):
    """A multicast delegate. `Event[int, float]` takes handlers of an int and a float."""

    __slots__ = ()

    def call(self, *args: *Args) -> None:
        """Run every subscriber, oldest first. A call while `enabled` is false is lost."""
        if not self.enabled:
            return
        order = self._order or subscribers(self)
        if self._guard.tracer is not None:
            deliver(self, *args)
            return
        if not order:
            return
        given: tuple[Any, ...] = args
        calls, waiting = this_thread.calls, iter(order)
        outer = calls.innermost
        while True:
            # Python runs `fn(a, b)` about twice as fast as `fn(*args)`, and looks
            # `subscriber.fn(...)` up the slow way, as if it might be a method.
            try:
                calls.innermost = (order, waiting, outer)
                if not given:
                    for subscriber in waiting:
                        fn = subscriber.fn
                        fn()
                elif (count := len(given)) == 3:
                    a, b, c = given
                    for subscriber in waiting:
                        fn = subscriber.fn
                        fn(a, b, c)
                elif count == 2:
                    a, b = given
                    for subscriber in waiting:
                        fn = subscriber.fn
                        fn(a, b)
                else:
                    for subscriber in waiting:
                        fn = subscriber.fn
                        fn(*given)
                return
            except FAILURES as error:
                self._guard.catch(subscriber, error)
            finally:
                calls.innermost = outer

    __call__ = call


class Filter(Delegate[Callable[[*Args], bool]], Generic[*Args]):
    """A question put to each subscriber in order. The first false answer rejects."""

    __slots__ = ()

    def call(self, *args: *Args) -> bool:
        """Return whether all allow it. So does a filter that is empty or disabled."""
        return not self.enabled or all(answers(self, args))

    __call__ = call


def deliver(event: Event[*Args], *args: *Args) -> None:
    """Run every subscriber, even if the event is disabled."""
    for _ in answers(event, args):
        pass


def guarded(guard: CrashGuard, phase: str, tag: str, hook: Callable[[], object]) -> bool:
    """Run a hook as a subscriber would be run, and return whether it got to its end."""
    once: Event[()] = Event(name=phase, guard=guard)
    subscriber = subscribe(once, tag, hook)
    once.call()
    once.clear()
    return not subscriber.failed


FunctionSubscribe = Event
