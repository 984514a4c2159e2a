"""Compares a release's data with today's, which may have grown."""

import math


def losses(old, new, where=""):
    """How `new` fails to say what `old` did. A map may gain keys, and a float precision."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            if key in new:
                yield from losses(value, new[key], f"{where}/{key}")
            else:
                yield f"{where}/{key} is gone"
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from losses(*pair, f"{where}/{index}")
    elif type(old) is float and type(new) in (int, float):
        if not math.isclose(old, new, rel_tol=1e-6, abs_tol=1e-6):
            yield f"{where} was {old}, and is {new}"
    elif old != new:
        yield f"{where} was {old!r}, and is {new!r}"
