"""What is public stays so, which makes every change to it a decision.

`public.txt` lists each name, member, argument, flag and route. A release may add lines to it, and
never lose one. To write it anew after an addition, run `python -m tests.test_public`.
"""

import inspect
from enum import Enum
from pathlib import Path

from typer.main import get_command

import tickwire
import tickwire.lua
import tickwire.testing
from tickwire.cli import app

PINNED = Path(__file__).with_name("public.txt")


def is_ours(thing):
    return getattr(thing, "__module__", "").startswith("tickwire")


def arguments(function):
    parameters = inspect.signature(function).parameters.values()
    bare = [p.replace(annotation=p.empty, default=p.empty) for p in parameters]
    marks = ["" if p.default is p.empty else "=" for p in parameters]
    return f"({', '.join(f'{p}{m}' for p, m in zip(bare, marks, strict=True) if p.name != 'self')})"


def members(kind, exported):
    """Its own, and those of bases that are not listed by themselves."""
    if issubclass(kind, Enum):
        yield from (f".{name} = {member.value!r}" for name, member in kind.__members__.items())
        return
    listed = {base for parent in kind.__mro__[1:] if parent in exported for base in parent.__mro__}
    for base in filter(is_ours, set(kind.__mro__) - listed):
        for name in vars(base).keys() | inspect.get_annotations(base).keys():
            value = inspect.getattr_static(kind, name, None)
            value = getattr(value, "__func__", value)
            if name == "__init__" and is_ours(value):
                yield arguments(value)
            elif not name.startswith("_"):
                yield f".{name}{arguments(value) if inspect.isfunction(value) else ''}"


def surface():
    lines = set()
    for module in (tickwire, tickwire.lua, tickwire.testing):
        exported = {name: getattr(module, name) for name in module.__all__}
        classes = [thing for thing in exported.values() if inspect.isclass(thing)]
        for name, thing in exported.items():
            prefix = f"{module.__name__}.{name}".removeprefix("tickwire.")
            lines.add(prefix + (arguments(thing) if inspect.isfunction(thing) else ""))
            if inspect.isclass(thing):
                lines.update(prefix + member for member in members(thing, classes))
    game = tickwire.Game(print)
    engine = tickwire.Engine()
    for one in (game, tickwire.Room(game), engine, engine.current_player, engine.scene):
        lines.update(
            f"{type(one).__name__}.{name}"
            for name in getattr(one, "__dict__", ())
            if name[0] != "_"
        )
    for name, command in get_command(app).commands.items():
        lines.update(f"tickwire {name} {parameter.opts[0]}" for parameter in command.params)
    site = tickwire.create_app(game)
    lines.update(f"route {route.path}" for route in site.routes)
    return lines


def test_the_public_surface_is_the_pinned_one():
    pinned, now = set(PINNED.read_text(encoding="utf-8").splitlines()), surface()
    assert not pinned - now, "A program written against a release would break."
    assert not now - pinned, "If these are meant to be public for good, pin them."


if __name__ == "__main__":
    PINNED.write_text("".join(f"{line}\n" for line in sorted(surface())), encoding="utf-8")
