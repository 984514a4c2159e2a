"""Decides whether one surface still offers all that an earlier one did."""

import re
from collections import defaultdict
from typing import NamedTuple


def broken_promises(old, new):
    """Each line of `old` that no line of `new` honours, with what stands in its place."""
    offered = defaultdict(list)
    for name, form in map(_split, new):
        offered[name].append(form)
    for line in old:
        name, form = _split(line)
        if not any(_honours(form, today) for today in offered[name]):
            instead = " or ".join(name + today for today in offered[name])
            yield f"{line} is now {instead}" if instead else f"{line} is gone"


def _split(line):
    return re.fullmatch(r"(.*?)(\(.*\)| = .*| \[[\w-]+\]|)", line).groups()


def _honours(old, new):
    if old.startswith("("):
        return new.startswith("(") and _takes_every_call(_parse(old), _parse(new))
    if old.startswith(" = "):
        return new == old
    if old == " [settable]":
        return new in (old, "")
    return not (old and new.startswith("("))


class _Signature(NamedTuple):
    order: list[str]
    """The arguments that can be given by position."""
    nameless: set[str]
    """Those that can be given in no other way."""
    defaults: dict[str, str]
    """Every argument's default, or "" if it is required."""
    stars: set[str]


def _parse(form):
    signature = _Signature([], set(), {}, set())
    by_position = True
    for argument in filter(None, form[1:-1].split(", ")):
        name, _, default = argument.partition("=")
        if name == "/":
            signature.nameless.update(signature.order)
        elif name.startswith("*"):
            by_position = False
            signature.stars.update({name} - {"*"})
        else:
            signature.defaults[name] = default
            signature.order.extend([name] * by_position)
    return signature


def _takes_every_call(old, new):
    if len(new.order) < len(old.order) or not old.stars <= new.stars:
        return False
    if "*args" in old.stars and len(new.order) > len(old.order):
        return False
    today = {name: name for name in old.defaults} | dict(zip(old.order, new.order, strict=False))
    for name, default in old.defaults.items():
        if name not in old.nameless and (today[name] != name or name in new.nameless):
            return False
        now = new.defaults.get(today[name])
        if now is None or (default and not now) or default not in ("", "...", now):
            return False
    return all(default for name, default in new.defaults.items() if name not in today.values())
