"""The lines of the surface for one Python name. A class lists all that it inherits."""

import inspect
import re
from enum import Enum
from functools import cache
from pathlib import PurePath
from types import MemberDescriptorType
from typing import Unpack, get_args, get_origin

_MADE_BY_TICKWIRE = {
    *("AdMob", "InAppPurchase", "WebPortal", "CollideShapeResult3D", "Contact3D", "Shape2D"),
    *("replay.Recording", "testing.Finger", "testing.Launcher", "testing.PlayLauncher"),
    *("Tween", "testing.PhoneVisitor", "testing.Sandbox", "testing.Visitor"),
}
"""Their constructors take private objects, so no program can call them."""

_CONTAINER = {"__contains__", "__getitem__", "__iter__", "__len__"}
_OPERATORS = _CONTAINER | {
    f"__{name}__"
    for group in (
        "add sub mul truediv matmul radd rsub rmul iadd isub neg abs",
        "bool call enter exit setitem delitem",
    )
    for name in group.split()
}
_SETS_ATTRIBUTES = re.compile(r"(?m)^ +((?:self\.\w+, )*self\.\w+)(?:: [^=\n]+)? = ")


def describe(path, thing):
    if inspect.isclass(thing):
        yield path
        yield from _class(path, thing)
    elif inspect.isfunction(thing):
        yield path + _arguments(thing)
    elif isinstance(thing, dict):
        yield from (f"{path}[{key!r}]" for key in thing)
    else:
        yield path + _constant(thing)


def instance_members(path, instance):
    """The named members of an object whose class is not exported."""
    return [line for line in _members(path, type(instance)) if not line.startswith(f"{path}._")]


def spell(value):
    """A value as text that holds no `, `, and is the same for values that are as good."""
    if isinstance(value, Enum):
        return f"{type(value).__name__}.{value.name}"
    if isinstance(value, PurePath):
        return spell(value.as_posix())
    if isinstance(value, float) and value.is_integer():
        return repr(int(value))
    if value is None or isinstance(value, int | float | str | bytes):
        return repr(value).replace(", ", r",\x20")
    if isinstance(value, tuple | list):
        return f"({','.join(map(spell, value))})"
    return "..."


def _constant(value):
    return "" if spell(value) == "..." else f" = {spell(value)}"


def _class(path, kind):
    if issubclass(kind, Enum):
        yield from (f"{path}.{name}{_constant(m.value)}" for name, m in kind.__members__.items())
        return
    if issubclass(kind, BaseException):
        for base in kind.__mro__[1:]:
            if base.__name__ == "TickwireError" or (base is not object and _is_builtin(base)):
                yield f"{path} is caught as {base.__name__}"
    if path not in _MADE_BY_TICKWIRE:
        if inspect.isfunction(kind.__init__):
            yield path + _arguments(kind.__init__, skip=1)
        elif not issubclass(kind, BaseException):
            yield path + _arguments(kind)
    yield from _members(path, kind)


def _is_builtin(kind):
    return kind.__module__ == "builtins"


def _is_ours(thing):
    return thing.__module__.partition(".")[0] == "tickwire"


def _members(path, kind):
    names = set()
    for base in kind.__mro__:
        if _is_builtin(base):
            names |= vars(base).keys() & _CONTAINER
        else:
            names |= vars(base).keys() | inspect.get_annotations(base).keys() | _assigned(base)
    for name in names:
        if name in _OPERATORS or not name.startswith("_"):
            yield f"{path}.{name}{_member(name, inspect.getattr_static(kind, name, ...))}"


@cache
def _assigned(kind):
    """The attributes that its methods give to an instance, which the class itself may not show."""
    if not _is_ours(kind):
        return set()
    methods = [each for each in vars(kind).values() if inspect.isfunction(each)]
    written = [m for m in methods if inspect.unwrap(m).__code__.co_filename.endswith(".py")]
    targets = _SETS_ATTRIBUTES.findall("".join(map(inspect.getsource, written)))
    return set(re.findall(r"self\.(\w+)", " ".join(targets)))


def _member(name, value):
    function = getattr(value, "__func__", value)
    if inspect.isfunction(function) or type(function).__name__ == "cython_function_or_method":
        # An operator's operands have no names for its user, and Python's own methods may change.
        if name in _OPERATORS - {"__call__"} or not _is_ours(function):
            return ""
        return _arguments(function, skip=0 if isinstance(value, staticmethod) else 1)
    if isinstance(value, property):
        return " [settable]" if value.fset else " [read-only]"
    if hasattr(value, "__set__") and not isinstance(value, MemberDescriptorType):
        return " [settable]" if _is_ours(type(value)) else ""
    return _constant(value) if name.isupper() else ""


def _arguments(function, skip=0):
    positional, keywords, by_position, star, rest = [], [], 0, [], []
    for each in list(inspect.signature(function).parameters.values())[skip:]:
        text = each.name + ("" if each.default is each.empty else f"={spell(each.default)}")
        if each.kind is each.VAR_POSITIONAL:
            star = ["*args"]
        elif each.kind is each.VAR_KEYWORD:
            options = _unpacked(function, each.annotation)
            keywords += options
            rest = [] if options else ["**options"]
        elif each.kind is each.KEYWORD_ONLY:
            keywords.append(text)
        else:
            positional.append(text)
            by_position += each.kind is each.POSITIONAL_ONLY
    if by_position:
        positional.insert(by_position, "/")
    star = star or ["*"] * bool(keywords)
    return f"({', '.join(positional + star + sorted(keywords) + rest)})"


def _unpacked(function, annotation):
    """The keywords that `**options: Unpack[Options]` stands for."""
    if isinstance(annotation, str) and annotation.startswith("Unpack["):
        annotation = eval(annotation, inspect.unwrap(function).__globals__)
    if get_origin(annotation) is not Unpack:
        return []
    [options] = get_args(annotation)
    return [*options.__required_keys__, *(f"{name}=..." for name in options.__optional_keys__)]
