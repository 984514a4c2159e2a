"""The binding table as a definitions file for the Lua language server, LuaLS."""

import re
from collections.abc import Iterator

from tickwire.lua.binding import classes, constructors, global_names
from tickwire.lua.rows import Builtin, Class, Constant, Enum, Property, Row, Signal, Static

_TYPES = {
    **dict.fromkeys(("Length", "Angle"), "number"),
    **dict.fromkeys(("Asset", "bytes", "char"), "string"),
    "raw": "any",
    "Entity": "integer",
    "Color": "Vector4",
}
_ALSO_TAKEN = {"Entity": "EntityHandle", "Color": "Vector3|string", "Vector2": "Vector3"}
_COMPONENTS = {"Vector2": 2, "Vector3": 3, "Vector4": 4, "Rect": 4, "Color": 4, "Quaternion": 3}
_KEYWORDS = frozenset(("end", "function", "in", "local", "repeat", "then", "until"))

_PREAMBLE = """\
---@meta tickwire
-- The names that Tickwire gives a game's Lua. Only an editor reads this file.

NULL_ENTITY = 0

---Subscribes `self:methodName(...)` to an event, until the script ends.
---@param self table
---@param event Event|function
---@param methodName string
---@param tag? string
function RegisterEvent(self, event, methodName, tag) end

---Subscribes the method called `name` to the engine's event of that name.
---@param self table
---@param name string
---@param tag? string
function RegisterEngineEvent(self, name, tag) end
"""


def definitions() -> str:
    """The text of a `---@meta` file, with which an editor completes and checks a game's names."""
    return "\n".join([_PREAMBLE, *("\n".join(_class(each)) + "\n" for each in classes().values())])


def _type(kind: str, *, taken: bool = False) -> str:
    def translate(word: re.Match[str]) -> str:
        plain = _TYPES.get(word[0], word[0])
        return f"({plain}|{_ALSO_TAKEN[word[0]]})" if taken and word[0] in _ALSO_TAKEN else plain

    return re.sub(r"^\(([^()]*)\)$", r"\1", re.sub(r"\w+", translate, kind))


def _parameters(row: Row, *, taken: bool = True) -> list[str]:
    """As in Doriax, a boolean that is left out is false."""
    listed = []
    for name, kind in row.parameters:
        optional = taken and name != "..." and (kind.endswith("?") or kind == "boolean")
        shown = _type(kind.removesuffix("?") if optional else kind, taken=taken)
        listed.append(f"{name}{'_' * (name in _KEYWORDS)}{'?' * optional}: {shown}")
    return listed


def _function(parameters: list[str], result: str = "") -> str:
    return f"fun({', '.join(parameters)}){f': {_type(result)}' if result else ''}"


def _accessors(row: Property) -> Iterator[Row]:
    title = row.name[0].upper() + row.name[1:]
    yield Row(f"get{title}(): {row.result}")
    if row.result == "boolean":
        yield Row(f"is{title}(): boolean")
    if row.set is not None:
        yield Row(f"set{title}(value: {row.result})", row.doc)
        if count := _COMPONENTS.get(re.split(r"\W", row.result)[0]):
            names = "rgba" if row.result == "Color" else "xyzw"
            numbers = [f"{name}: number{'?' * (name in 'azw')}" for name in names[:count]]
            yield Row(f"set{title}({', '.join(numbers)})")


def _class(declared: Class) -> Iterator[str]:
    name = declared.name
    if declared.doc:
        yield f"---{declared.doc}"
    if isinstance(declared, Enum):
        members = ", ".join(
            f"{r.name} = {r.value}" for r in declared.rows if isinstance(r, Constant)
        )
        yield from (f"---@enum {name}", f"{name} = {{ {members} }}")
        return
    statics = declared.statics if isinstance(declared, Builtin) else []
    named = [row for row in declared.rows if row.name]
    yield f"---@class {name}{f': {declared.base}' if declared.base else ''}"
    yield from (_field(row) for row in (*named, *statics) if not _is_function(row))
    if isinstance(declared, Builtin):
        yield from _operators(name)
    forms = [row for row in declared.rows if not row.name]
    for form in forms if isinstance(declared, Builtin) else constructors(name):
        yield f"---@overload {_function(_parameters(form), name)}"
    if name == "Event":
        yield "---@overload fun(...): any"
    is_global = name in global_names() or isinstance(declared, Builtin)
    yield f"{'' if is_global else 'local '}{name} = {{}}"
    methods = [row for row in named if _is_function(row)]
    written = {row.name for row in methods}
    for row in named:
        if isinstance(row, Property):
            methods += [each for each in _accessors(row) if each.name not in written]
    for row in methods:
        yield from _method(f"{name}{'.' if isinstance(declared, Static) else ':'}", row)
    for row in filter(_is_function, statics):
        yield from _method(f"{name}.", row)


def _is_function(row: Row) -> bool:
    return "(" in row.signature and not isinstance(row, Signal)


def _field(row: Row) -> str:
    if isinstance(row, Signal):
        kind = f"Event|({_function(_parameters(row, taken=False), row.result)})|nil"
    else:
        kind = _type(row.result, taken=row.result.startswith(("Color", "Entity")))
    return f"---@field {row.name} {kind.removesuffix('|nil')} {row.doc}".rstrip()


def _operators(name: str) -> Iterator[str]:
    if name == "Rect":
        return
    yield from (f"---@operator {each}({name}): {name}" for each in ("add", "sub", "mul"))
    yield from (f"---@operator mul(number): {name}", f"---@operator unm: {name}")
    if name == "Quaternion":
        yield "---@operator mul(Vector3): Vector3"
    else:
        yield from (f"---@operator div({each}): {name}" for each in (name, "number"))


def _method(prefix: str, row: Row) -> Iterator[str]:
    parameters = [each.split(": ") for each in _parameters(row)]
    if row.doc:
        yield f"---{row.doc}"
    yield from (f"---@param {name} {kind}" for name, kind in parameters)
    if row.result:
        yield f"---@return {_type(row.result)}"
    yield f"function {prefix}{row.name}({', '.join(n.rstrip('?') for n, _ in parameters)}) end"
