"""The built-in easing curves. Each maps 0 to exactly 0, and 1 to exactly 1."""

import math
from collections.abc import Callable
from enum import IntEnum, auto

Curve = Callable[[float], float]

_OVERSHOOT = 1.70158
# Where each arc of a bounce ends, where it is centred, and its height there.
_ARCS = ((1.0, 0.0, 0.0), (2.0, 1.5, 0.75), (2.5, 2.25, 0.9375), (math.inf, 2.625, 0.984375))


class EaseType(IntEnum):
    """A curve that is slow at the start (`IN`), at the end (`OUT`), or at both."""

    LINEAR = 0
    QUAD_IN = auto()
    QUAD_OUT = auto()
    QUAD_IN_OUT = auto()
    CUBIC_IN = auto()
    CUBIC_OUT = auto()
    CUBIC_IN_OUT = auto()
    QUART_IN = auto()
    QUART_OUT = auto()
    QUART_IN_OUT = auto()
    QUINT_IN = auto()
    QUINT_OUT = auto()
    QUINT_IN_OUT = auto()
    SINE_IN = auto()
    SINE_OUT = auto()
    SINE_IN_OUT = auto()
    EXPO_IN = auto()
    EXPO_OUT = auto()
    EXPO_IN_OUT = auto()
    CIRC_IN = auto()
    CIRC_OUT = auto()
    CIRC_IN_OUT = auto()
    ELASTIC_IN = auto()
    ELASTIC_OUT = auto()
    ELASTIC_IN_OUT = auto()
    BACK_IN = auto()
    BACK_OUT = auto()
    BACK_IN_OUT = auto()
    BOUNCE_IN = auto()
    BOUNCE_OUT = auto()
    BOUNCE_IN_OUT = auto()
    CUSTOM = auto()


def _back(overshoot: float) -> Curve:
    return lambda t: t * t * ((overshoot + 1) * t - overshoot)


def _bounce(t: float) -> float:
    x = (1 - t) * 2.75
    centre, height = next((centre, height) for end, centre, height in _ARCS if x < end)
    return 1 - (x - centre) ** 2 - height


_IN: dict[str, Curve] = {
    "QUAD": lambda t: t**2,
    "CUBIC": lambda t: t**3,
    "QUART": lambda t: t**4,
    "QUINT": lambda t: t**5,
    "SINE": lambda t: 1 - math.cos(math.pi * t / 2),
    "EXPO": lambda t: 2 ** (10 * (t - 1)),
    "CIRC": lambda t: 1 - math.sqrt(1 - t * t),
    "ELASTIC": lambda t: -(2 ** (10 * (t - 1))) * math.sin(5 * math.pi * (t - 1.1)),
    "BACK": _back(_OVERSHOOT),
    "BOUNCE": _bounce,
}


def _pinned(curve: Curve) -> Curve:
    return lambda t: 0.0 if t <= 0 else 1.0 if t >= 1 else curve(t)


def _curve(kind: EaseType) -> Curve:
    if kind is EaseType.LINEAR:
        return _pinned(float)
    family, _, ends = kind.name.partition("_")
    rise = _pinned(_back(_OVERSHOOT * 1.525) if kind is EaseType.BACK_IN_OUT else _IN[family])
    if ends == "IN":
        return rise
    if ends == "OUT":
        return lambda t: 1 - rise(1 - t)
    return lambda t: rise(2 * t) / 2 if t < 0.5 else 1 - rise(2 - 2 * t) / 2


CURVES: dict[EaseType, Curve] = {
    kind: _curve(kind) for kind in EaseType if kind is not EaseType.CUSTOM
}
