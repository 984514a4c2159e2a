"""The two ways to call subscribers: tell them all, or ask until one says no."""

from collections.abc import Callable
from typing import Any, Generic, TypeVarTuple

from tickwire.events.delegate import Delegate
from tickwire.events.guard import FAILURES

Args = TypeVarTuple("Args")


class Event(Delegate[Callable[[*Args], object]], Generic[*Args]):
    """A multicast delegate. `Event[int, float]` takes handlers of an int and a float."""

    __slots__ = ()

    def call(self, *args: *Args) -> None:
        """Run every subscriber, oldest first. A call while `enabled` is false is lost."""
        if not self.enabled:
            return
        given: tuple[Any, ...] = args
        if self._guard._tracer is not None:
            self._deliver(*args)
            return
        order = self._order
        if order == ():
            return
        waiting = iter(order or self._subscribers())
        while True:
            # Python runs `fn(a, b)` about twice as fast as `fn(*args)`, and looks
            # `subscriber.fn(...)` up the slow way, as if it might be a method.
            try:
                if not given:
                    for subscriber in waiting:
                        fn = subscriber.fn
                        fn()
                elif len(given) == 3:
                    a, b, c = given
                    for subscriber in waiting:
                        fn = subscriber.fn
                        fn(a, b, c)
                elif len(given) == 2:
                    a, b = given
                    for subscriber in waiting:
                        fn = subscriber.fn
                        fn(a, b)
                elif len(given) == 1:
                    (a,) = given
                    for subscriber in waiting:
                        fn = subscriber.fn
                        fn(a)
                else:
                    for subscriber in waiting:
                        fn = subscriber.fn
                        fn(*given)
                return
            except FAILURES as error:
                self._guard._catch(subscriber, error)

    __call__ = call

    def _deliver(self, *args: *Args) -> None:
        """Run every subscriber, even if the event is disabled."""
        for _ in self._answers(args):
            pass


class Filter(Delegate[Callable[[*Args], bool]], Generic[*Args]):
    """A question put to each subscriber in order. The first false answer rejects."""

    __slots__ = ()

    def call(self, *args: *Args) -> bool:
        """Return whether all allow it. So does a filter that is empty or disabled."""
        return not self.enabled or all(self._answers(args))

    __call__ = call


FunctionSubscribe = Event
