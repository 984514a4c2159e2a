"""Lua script files attached to entities."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lupa.lua54 import lua_type

from tickwire.engine.scripts import ScriptCore, scripts_on
from tickwire.errors import ScriptError, suggest
from tickwire.geometry import Color
from tickwire.lua.binding import constructors
from tickwire.lua.state import State
from tickwire.lua.values import giver, to_lua, to_python
from tickwire.scene import Component, Entity
from tickwire.script.instance import ScriptInstance, find_entity

# Each type of property, as the binding table calls it, with its value if it has no default.
_PLAIN_TYPES: dict[str, tuple[str, Any]] = {
    **dict.fromkeys(("bool", "boolean"), ("boolean", False)),
    **dict.fromkeys(("int", "integer"), ("integer", 0)),
    **dict.fromkeys(("float", "number"), ("number", 0.0)),
    "string": ("string", ""),
    **dict.fromkeys(("vector2", "vec2"), ("Vector2", (0, 0))),
    **dict.fromkeys(("vector3", "vec3"), ("Vector3", (0, 0, 0))),
    **dict.fromkeys(("vector4", "vec4"), ("Vector4", (0, 0, 0, 0))),
    "color3": ("Vector3", (1, 1, 1)),
    "color4": ("Vector4", (1, 1, 1, 1)),
}
_ANY_ENTITY = ("entity", "entitypointer", "pointer")
_BODIES = ("Body2D", "Body3D")


class _LuaScriptCore(ScriptCore):
    lua_instance: Any = None

    def __init__(self, handle: LuaScript, entity: Entity, class_name: str) -> None:
        super().__init__(handle, entity, class_name)
        self.state = State.of(entity.scene.engine)
        self._references: dict[str, tuple[str, Any]] = {}

    def run(self, verb: str, *args: Any) -> Any:
        state = self.state
        if self.lua_instance is None:
            raise ScriptError(f"{self.handle!r} has ended, or its file did not load.")
        converted = [to_lua(state, arg) for arg in args]
        return state.call(getattr(state.lua, verb), self.lua_instance, *converted)

    def load(self, path: str | Path, given: Mapping[str, Any]) -> None:
        state = self.state
        chunk = state.chunk(state.sources.script(path))
        prototype = state.call(chunk)
        if lua_type(prototype) != "table":
            advice = f"end it with `return {self.class_name}`"
            raise state.error_at(chunk, f"a script file must return a table: {advice}")
        self.lua_instance = state.lua.instantiate(prototype, self.handle)
        self.handle["__name"], self.handle["scene"], self.handle["entity"] = (
            self.class_name,
            self.handle.scene,
            self.node.id,
        )
        declared = to_python(state, state.lua.item(prototype, b"properties")) or []
        try:
            self._set_properties(declared, given)
        except (TypeError, ValueError) as error:
            raise state.error_at(chunk, str(error)) from None

    def _set_properties(self, declared: Any, given: Mapping[str, Any]) -> None:
        if not isinstance(declared, list) or not all(
            isinstance(entry, dict) and isinstance(entry.get("name"), str) for entry in declared
        ):
            raise TypeError('properties must list tables like { name = "speed", type = "float" }')
        names = [entry["name"] for entry in declared]
        for name in given:
            if name not in names:
                hint = suggest(name, names) or " Declare it in the script's `properties`."
                raise TypeError(f"{self.class_name} has no property {name!r}.{hint}")
        for entry in declared:
            name, kind = entry["name"], str(entry.get("type", ""))
            value = given.get(name, entry.get("default"))
            if kind.lower() in _PLAIN_TYPES:
                self.handle[name] = self._plain(name, kind.lower(), value)
            elif kind:
                self._references[name] = (kind, value)
            else:
                self.handle[name] = value

    def _plain(self, name: str, kind: str, value: Any) -> Any:
        declared, empty = _PLAIN_TYPES[kind]
        if isinstance(value, dict):
            value = [value[key] for key in "xyzwrgba" if key in value]
        if kind.startswith("color") and value is not None:
            value = Color.of(value)
        value = empty if value is None else value
        if isinstance(empty, tuple):
            fits = isinstance(value, (list, tuple)) and len(value) >= min(len(empty), 3) - 1
            value = (*value, *empty[len(value) :]) if fits else value
        else:
            fits = type(value) is type(empty) or {type(value), type(empty)} == {int, float}
        if not fits:
            raise TypeError(f"the property {name!r} is a {kind}, and cannot be {value!r}")
        return giver(declared)(self.state, value)

    def link(self) -> None:
        for name, (kind, target) in self._references.items():
            if isinstance(target, (ScriptInstance, Component)):
                target = target.object
            if not target:
                continue
            try:
                entity = find_entity(self.handle.scene, target, near=self.node.handle)
                handle = _as_body(kind, entity) if kind in _BODIES else entity
            except (LookupError, TypeError) as error:
                raise ScriptError(f"{name} of {self.handle!r}: {error}") from None
            self.handle[name] = (
                script_on(entity, None if kind.lower() in _ANY_ENTITY else kind) or handle
            )

    def begin(self) -> None:
        if self.run("get", "init") is not None:
            self.run("send", "init")

    def end(self) -> None:
        self.lua_instance = None


class LuaScript(ScriptInstance):
    """A Lua file's behaviour on an entity: `LuaScript(ship, "scripts/Spin.lua", speed=90)`.

    The path starts at the game's folder. Keywords set the properties that the file declares; one
    that refers to an entity takes it, its id or its name. A file that cannot be loaded is
    reported as a failing handler is, and skipped. `script["speed"]` is the instance's field.
    """

    __core__: _LuaScriptCore

    def __init__(self, entity: Entity, path: str | Path, /, **properties: Any) -> None:
        if not isinstance(entity, Entity):
            raise TypeError(f'Attach a script as LuaScript(object, "Spin.lua"), not to {entity!r}.')
        super().__init__(core := _LuaScriptCore(self, entity, Path(path).stem))
        try:
            loaded = core.guarded("load", lambda: core.load(path, properties))
        except BaseException:
            core.stop()
            raise
        core.schedule() if loaded else core.stop()

    def __getitem__(self, field: str) -> Any:
        return to_python(self.__core__.state, self.__core__.run("get", field))

    def __setitem__(self, field: str, value: Any) -> None:
        self.__core__.run("set", field, value)

    def call(self, method: str, *args: Any) -> Any:
        """Run `self:method(...)`, and return its first result. Raises ScriptError if it fails."""
        return to_python(self.__core__.state, self.__core__.run("send", method, *args))


def _as_body(kind: str, entity: Entity) -> Any:
    """What `Body2D(scene, entity)` or `Body3D(scene, entity)` gives in Lua."""
    return constructors(kind)[0].call(entity.scene.engine, entity.scene, entity)


def script_on(entity: Entity, class_name: str | None = None) -> LuaScript | None:
    """An entity's first Lua script, or its first of that class."""
    for script in scripts_on(entity):
        if isinstance(script, LuaScript) and class_name in (None, script.__core__.class_name):
            return script
    return None
