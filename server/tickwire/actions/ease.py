"""Easing as an event: the newest subscriber is the curve."""

from tickwire.actions.curves import CURVES, Curve, EaseType
from tickwire.errors import suggest
from tickwire.events import CrashGuard, Delegate, answers, share, subscribers
from tickwire.events.source import ASSIGNED_TAG

EaseLike = EaseType | str | Curve
"""A built-in curve, its name such as `"back_out"`, or a function of time from 0 to 1."""

_BUILT_IN_TAG = "builtIn"


class Ease(Delegate[Curve]):
    """Maps time to progress, both from 0 to 1. It starts with one subscriber, a built-in curve.

    Only the newest curve answers. If that fails or is removed, the one before it takes over.
    """

    __slots__ = ()

    def __init__(
        self,
        curve: EaseLike = EaseType.LINEAR,
        *,
        name: str = "ease",
        guard: CrashGuard | None = None,
    ) -> None:
        super().__init__(name=name, guard=guard)
        self.type = EaseType.LINEAR
        self._use(curve)

    def call(self, time: float) -> float:
        """The progress at this time, or 0 if there is no curve or `enabled` is false."""
        if not self.enabled:
            return 0.0
        order = subscribers(self)
        if order and order[-1].tag is _BUILT_IN_TAG:
            progress: float = order[-1].fn(time)
            return progress
        return next(answers(self, (time,), step=-1), 0.0)

    __call__ = call

    @property
    def type(self) -> EaseType:
        """The built-in curve that answers, or `CUSTOM`. Setting one makes it the newest."""
        newest = [subscriber.fn for subscriber in subscribers(self)[-1:]]
        return next((kind for kind, curve in CURVES.items() if [curve] == newest), EaseType.CUSTOM)

    @type.setter
    def type(self, kind: EaseType | str) -> None:
        if isinstance(kind, str) and kind.upper() in EaseType.__members__:
            kind = EaseType[kind.upper()]
        if not isinstance(kind, int) or not 0 <= kind <= EaseType.CUSTOM:
            hint = suggest(str(kind), (name.lower() for name in EaseType.__members__))
            raise ValueError(f"{kind!r} is not an EaseType, the name of one or a function.{hint}")
        if kind != EaseType.CUSTOM:
            self.add(_BUILT_IN_TAG, CURVES[EaseType(kind)])

    def _use(self, curve: EaseLike) -> None:
        if isinstance(curve, Ease):
            share(self, curve)
        elif callable(curve):
            self.add(ASSIGNED_TAG, curve)
        else:
            self.type = curve
