"""Write docs/reference.md, the Python API, from the source's signatures and docstrings.

python scripts/generate_reference.py
"""

import re
from collections.abc import Iterable, Iterator
from enum import Enum
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import griffe

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "docs/reference.md"
MODULES = ("tickwire", "tickwire.testing", "tickwire.replay")
UNEXPORTED = ("tickwire.engine.RoomInfo",)
"""Classes whose instances a game is given, though it never names them."""

_INTRO = """\
# Python reference

This page lists every public name with its arguments. `python scripts/generate_reference.py` writes
it from the docstrings. [Lua's names](lua-names.md) have a page of their own.

A class also has the members of the classes that it extends. Members marked "event" take
subscribers with `add(tag, function)`, and their brackets give the arguments that the function gets.
"""
_EVENT = re.compile(r"(?:Event|Filter)Field(\[.*\])\(|ComponentEvent\(")
_TYPED = re.compile(r"Exposed\[(.*?)\]\(")
_DEFAULT = re.compile(r"(?:Field|\w+_field)\((.+)\)$", re.DOTALL)


def page() -> str:
    package: Any = griffe.load(
        "tickwire", search_paths=[ROOT / "server"], allow_inspection=False, resolve_aliases=True
    )
    found = package.modules_collection
    exported = {
        module: [found[f"{module}.{name}"] for name in sorted(map(str, found[module].exports))]
        for module in MODULES
    }
    exported["tickwire"] += [found[path] for path in UNEXPORTED]
    public = {thing.canonical_path for things in exported.values() for thing in things}
    lines = [_INTRO]
    for module, things in exported.items():
        lines += [f"## Module {module}\n"]
        lines += [", ".join(f"[{each.name}](#{each.name.lower()})" for each in things) + "\n"]
        for thing in things:
            lines += [f"### {thing.name}\n", *_entry(thing, public)]
    return "\n".join(lines)


def _entry(thing: Any, public: set[str]) -> Iterator[str]:
    if thing.is_function:
        yield f"`{_signature(thing.name, thing)}`\n"
    elif thing.is_attribute and getattr(thing.value, "canonical_path", "") in public:
        yield f"Another name for [{thing.value}](#{str(thing.value).lower()}).\n"
    elif thing.is_attribute:
        yield f"`{thing.name} = {thing.value}`\n"
    elif (maker := thing.all_members.get("__init__")) is not None:
        yield f"`{_signature(thing.name, maker)}`\n"
    if thing.docstring:
        yield thing.docstring.value + "\n"
    if thing.is_class:
        yield from _class(thing, public)


def _class(kind: Any, public: set[str]) -> Iterator[str]:
    bases = [base for base in kind.mro() if base.canonical_path in public]
    if bases:
        yield f"Extends [{bases[0].name}](#{bases[0].name.lower()}).\n"
    if (maker := kind.members.get("__init__")) is not None and maker.docstring:
        yield maker.docstring.value + "\n"
    members = {
        name: member
        for owner in (*reversed(kind.mro()), kind)
        if not any(owner is base or owner in base.mro() for base in bases)
        for name, member in owner.members.items()
        if not name.startswith("_") or name == "__call__"
    }
    # Griffe reads only Tickwire's source, and not the values that one line unpacks.
    loaded = resolve_name(kind.canonical_path)
    borrowed = [vars(base) for base in loaded.__mro__ if base.__module__ == "collections.abc"]
    if usual := sorted({name for names in borrowed for name in names if name[0] != "_"}):
        yield f"It has a collection's usual methods: {_names(usual)}.\n"
    if issubclass(loaded, Enum):
        yield f"Values: {_names(loaded.__members__)}.\n"
        members = {name: member for name, member in members.items() if not name.isupper()}
    if members:
        yield from (f"- {_member(name, members[name])}" for name in sorted(members))
        yield ""


def _names(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _member(name: str, member: Any) -> str:
    doc = " " + " ".join(member.docstring.value.split()) if member.docstring else ""
    if member.is_function:
        return f"`{_signature(name, member)}`{doc}"
    value, kind, note = str(getattr(member, "value", "")), getattr(member, "annotation", None), ""
    if event := _EVENT.match(value):
        return f"`{name}{event[1] or ''}` (event){doc}".replace("[()]", "[]")
    if typed := _TYPED.match(value):
        kind, note = typed[1], "" if re.search("writable|check", value) else " (read-only)"
    elif "property" in member.labels and "writable" not in member.labels:
        note = " (read-only)"
    elif _DEFAULT.match(value) and member.value.arguments:
        note = f" (at first `{member.value.arguments[0]}`)"
    return f"`{name}{f': {kind}' if kind else ''}`{note}{doc}"


def _signature(name: str, function: Any) -> str:
    words: list[str] = []
    for parameter in function.parameters:
        if parameter.name in ("self", "cls"):
            continue
        kind = parameter.kind.name
        if kind == "var_keyword" and str(parameter.annotation).startswith("Unpack["):
            options = function.modules_collection[parameter.annotation.slice.canonical_path]
            given = [f"{option}=…" for option in sorted(options.all_members)]
            kind = "keyword_only"
        else:
            given = [_parameter(parameter)]
        if kind == "keyword_only" and not any(word.startswith("*") for word in words):
            words.append("*")
        words += given
    returns = f" -> {function.returns}" if str(function.returns) != "None" else ""
    return f"{name}({', '.join(words)}){returns}"


def _parameter(parameter: Any) -> str:
    stars = {"var_positional": "*", "var_keyword": "**"}.get(parameter.kind.name, "")
    default = "" if stars or parameter.default is None else f" = {parameter.default}"
    return f"{stars}{parameter.name}: {parameter.annotation}{default}"


if __name__ == "__main__":
    PAGE.write_bytes(page().encode())
