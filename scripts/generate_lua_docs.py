"""Write docs/lua-names.md, and the tables of docs/events.md, from the Lua binding table.

python scripts/generate_lua_docs.py
"""

import enum
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from tickwire import Engine
from tickwire.events import EventSource
from tickwire.lua.binding import classes, constructors
from tickwire.lua.rows import Builtin, Class, Constant, Enum, Property, Row, Signal, Static

DOCS = Path(__file__).resolve().parents[1] / "docs"
MARK = "<!-- scripts/generate_lua_docs.py writes the rest of this page. -->\n"

PYTHON_TYPES = {
    **dict.fromkeys(("number", "Length", "Angle"), "float"),
    **dict.fromkeys(("integer", "char"), "int"),
    "boolean": "bool",
    "string": "str",
    "table": "dict",
}


def table(heads: Iterable[str], rows: Iterable[Iterable[str]]) -> Iterator[str]:
    heads = list(heads)
    for cells in (heads, ["---"] * len(heads), *rows):
        yield "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
    yield ""


def link(name: str) -> str:
    return f"[{name}](#{name.lower()})"


def member(row: Row) -> tuple[str, str]:
    readonly = isinstance(row, Property) and row.set is None
    kind = "Event." if isinstance(row, Signal) else "Read-only." if readonly else ""
    return f"`{row.signature.replace(': raw', ': any')}`", f"{kind} {row.doc}".strip()


def describe(declared: Class) -> Iterator[str]:
    name, builtin = declared.name, isinstance(declared, Builtin)
    yield from (f"### {name}", "")
    forms = [row for row in declared.rows if not row.name] if builtin else constructors(name)
    about = [
        "Static." * isinstance(declared, Static),
        f"Has all of {link(declared.base)}." * bool(declared.base),
        " or ".join(f"`{name}{form.signature}`" for form in forms) + "." * bool(forms),
        declared.doc,
    ]
    if any(about):
        yield from (" ".join(filter(None, about)), "")
    members = [member(row) for row in declared.rows if row.name and not isinstance(row, Constant)]
    if isinstance(declared, Builtin):
        members += [(f"`{name}.{row.signature}`", "Static.") for row in declared.statics]
    if members:
        yield from table(("Member", "Notes"), members)
    constants = [row.name for row in declared.rows if isinstance(row, Constant)]
    for _, group in groupby(constants, key=lambda constant: constant.partition("_")[0]):
        yield from (", ".join(f"`{constant}`" for constant in group), "")


def names() -> Iterator[str]:
    ordered = sorted(classes().values(), key=lambda each: each.name.lower())
    plain = [each for each in ordered if not isinstance(each, Enum)]
    yield from ("## Classes", "", ", ".join(link(each.name) for each in plain), "")
    for each in plain:
        yield from describe(each)
    yield from ("## Enums", "")
    enums = [each for each in ordered if isinstance(each, Enum)]
    listed = ((f"`{e.name}`", ", ".join(f"`{row.name}`" for row in e.rows)) for e in enums)
    yield from table(("Enum", "Members"), listed)


def python_class(declared: Class) -> type | None:
    return type(declared.of(Engine())) if isinstance(declared, Static) else declared.python


def python_type(word: re.Match[str]) -> str:
    declared = classes().get(word[0])
    if word[0] in PYTHON_TYPES or declared is None or isinstance(declared, Builtin):
        return PYTHON_TYPES.get(word[0], word[0])
    if isinstance(declared, Enum):
        member = next(iter(declared.to_lua))
        return type(member).__name__ if isinstance(member, enum.Enum) else "str"
    return declared.python.__name__ if declared.python else word[0]


def python_signature(row: Signal) -> str:
    def annotation(kind: str) -> str:
        named = re.sub(r"\w+", python_type, kind)
        return re.sub(r"(\w+)\[\]", r"list[\1]", named).replace("?", " | None")

    types = ", ".join(annotation(kind) for _, kind in row.parameters)
    return f"{row.python_name}({types})" + (f" -> {annotation(row.result)}" if row.result else "")


def events() -> Iterator[str]:
    """A widget repeats its component's events, so each is listed once, under its source."""
    sources = []
    for declared in classes().values():
        rows = [row for row in declared.rows if isinstance(row, Signal)]
        kind = python_class(declared) if rows else None
        if kind is not None and (issubclass(kind, EventSource) or declared.name == "TimedAction"):
            sources.append((declared, rows))
    for declared, rows in sorted(sources, key=lambda s: (s[0].name != "Engine", s[0].name)):
        yield from (f"### {declared.name}", "")
        if declared.doc:
            yield from (declared.doc, "")
        cells = ((f"`{python_signature(row)}`", f"`{row.signature}`", row.doc) for row in rows)
        yield from table(("Python", "Lua", "Notes"), cells)


def pages() -> dict[Path, str]:
    """Each page as it should be: its written part as it is, and then the generated part."""
    generated = {DOCS / "lua-names.md": names(), DOCS / "events.md": events()}
    return {
        path: path.read_text(encoding="utf-8").partition(MARK)[0] + "\n".join([MARK, *lines])
        for path, lines in generated.items()
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8", newline="\n")
