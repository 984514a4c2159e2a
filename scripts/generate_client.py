"""Write the parts of the client that derive from other sources. A test fails when they are stale.

python scripts/generate_client.py
"""

import json
import re
import typing
from pathlib import Path

from msgspec import Struct
from msgspec import inspect as shapes

from tickwire import Key
from tickwire.protocol import VERSION, client, server

WEB = Path(__file__).resolve().parents[1] / "web"

_RECORDS = (server.Patch, server.Layer, server.Stage, server.Cue)
_MESSAGES = typing.get_args(server.ServerMessage)
_PLAIN: dict[type[shapes.Type], str] = {
    shapes.IntType: "number",
    shapes.FloatType: "number",
    shapes.StrType: "string",
    shapes.BoolType: "boolean",
    shapes.BytesType: "ArrayBuffer",
    shapes.NoneType: "null",
    shapes.AnyType: "any",
    shapes.RawType: "Patch",
}
_IRREGULAR_KEYS = {
    "APOSTROPHE": "Quote",
    "GRAVE_ACCENT": "Backquote",
    "WORLD_1": "IntlBackslash",
    "WORLD_2": "IntlRo",
    "MENU": "ContextMenu",
}


def generate() -> dict[Path, str]:
    """Each generated file's right contents."""
    return {WEB / "src/protocol.js": _protocol(), WEB / "index.html": _page()}


def _protocol() -> str:
    structs: list[type[Struct]] = [*_RECORDS, *_MESSAGES]
    inputs = [
        kind for kind in typing.get_args(client.ClientMessage) if issubclass(kind, client.Input)
    ]
    tags = [kind.__name__ for kind in sorted(_MESSAGES, key=lambda m: m.__struct_config__.tag)]
    fields = "".join(f"  {s.__name__}: {json.dumps(s.__struct_fields__)},\n" for s in structs)
    keys = {_browser_code(key): key.value for key in Key if key is not Key.UNKNOWN}
    return "\n".join(
        [
            "// Written by scripts/generate_client.py from tickwire.protocol. Do not edit.\n",
            *map(_typedef, structs),
            f"/** @typedef {{{' | '.join(json.dumps(k.__name__) for k in inputs)}}} InputType */\n",
            f"export const VERSION = {VERSION};",
            f"export const POSITION_STEPS = {server.POSITION_STEPS};",
            f"export const ROTATION_STEPS = {server.ROTATION_STEPS};",
            f"export const TAGS = /** @type {{const}} */ ({json.dumps(tags)});",
            f"export const FIELDS = {{\n{fields}}};\n",
            "/** @type {Record<string, number>} */",
            f"export const KEYS = {json.dumps(keys)};\n",
        ]
    )


def _typedef(struct: type[Struct]) -> str:
    shape = shapes.type_info(struct)
    assert isinstance(shape, shapes.StructType)
    fields = ", ".join(f"{field.name}: {_js_type(field.type)}" for field in shape.fields)
    return f"/** @typedef {{{{ {fields} }}}} {struct.__name__} */"


def _js_type(shape: shapes.Type) -> str:
    match shape:
        case shapes.ListType():
            return f"{_js_type(shape.item_type)}[]"
        case shapes.DictType():
            return f"Record<string, {_js_type(shape.value_type)}>"
        case shapes.TupleType():
            return f"[{', '.join(map(_js_type, shape.item_types))}]"
        case shapes.UnionType():
            return " | ".join(map(_js_type, shape.types))
        case shapes.LiteralType():
            return " | ".join(json.dumps(value) for value in shape.values)
        case shapes.StructType():
            return shape.cls.__name__
    return _PLAIN[type(shape)]


def _browser_code(key: Key) -> str:
    """The key's `KeyboardEvent.code`."""
    if key.name in _IRREGULAR_KEYS:
        return _IRREGULAR_KEYS[key.name]
    if len(key.name) == 1:
        return f"Key{key.name}"
    words = key.name.replace("KP_", "NUMPAD_").replace("SUPER", "META").title().split("_")
    if words[0] in ("Left", "Right", "Up", "Down"):
        words = [*(words[1:] or ["Arrow"]), words[0]]
    return "".join(words)


def _page() -> str:
    """The page, naming every module up front so that they load in one round trip, not five."""
    found = set(WEB.glob("src/ui/index.js"))
    waiting = [WEB / "src/main.js", *found]
    while waiting:
        module = waiting.pop()
        source = module.read_text(encoding="utf-8")
        targets = re.findall(r'^(?:import|export) [^;]*?"(\.[^"]+\.js)";', source, re.MULTILINE)
        new = {(module.parent / target).resolve() for target in targets} - found
        found |= new
        waiting += new
    links = "".join(
        f'    <link rel="modulepreload" href="{path.relative_to(WEB).as_posix()}" />\n'
        for path in sorted(found)
    )
    page = (WEB / "index.html").read_text(encoding="utf-8")
    return re.sub(r"(?s)(<!-- preload -->\n).*(    <!-- /preload -->)", rf"\1{links}\2", page)


if __name__ == "__main__":
    for path, text in generate().items():
        path.write_text(text, encoding="utf-8", newline="\n")
