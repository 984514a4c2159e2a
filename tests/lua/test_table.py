"""The binding table is complete, and every row in it reaches something."""

import runpy
import subprocess
import sys

import pytest

import tickwire
from tickwire import Engine, Entity
from tickwire.events.source import DelegateField, EventSource
from tickwire.lua import binding, definitions, values
from tickwire.lua.rows import Builtin, Property, Signal, Static

CLASSES = binding.classes()


def family(kind):
    return {kind}.union(*map(family, kind.__subclasses__()))


def events_of(kind):
    return {name for name in dir(kind) if isinstance(getattr(kind, name, None), DelegateField)}


def lua_events_of(kind):
    """The Python names of the events that Lua can reach on this kind of event source."""
    engine = Engine()
    shown = [
        name
        for name, each in CLASSES.items()
        if (type(each.of(engine)) if isinstance(each, Static) else each.python) in family(kind)
    ]
    rows = [row for name in shown for row, *_ in binding.rows_of(name).values()]
    return {row.python_name for row in rows if isinstance(row, Signal)}


def test_every_public_python_event_has_a_lua_name():
    sources = [kind for kind in family(EventSource) if kind.__module__.startswith("tickwire.")]
    assert Engine in sources
    missing = [
        f"{kind.__name__}.{event}"
        for kind in sources
        for event in events_of(kind) - lua_events_of(kind)
        if not event.startswith("_")
    ]
    assert sorted(missing) == []


def test_every_type_in_the_table_can_be_converted():
    for each in CLASSES.values():
        for row in each.rows:
            for kind in filter(None, (row.result, *(given.type for given in row.parameters))):
                assert callable(values.taker(kind)), f"{each.name}.{row.name}"


def entity_classes():
    for name, each in CLASSES.items():
        plain = any(row.signature == "(scene: Scene)" for row in binding.constructors(name))
        if plain and issubclass(each.python, Entity):
            yield name


@pytest.mark.parametrize("name", ["Engine", "SceneManager", "Scene", *entity_classes()])
def test_every_property_reads_and_takes_its_own_value_in_both_spellings(lua, engine, name):
    static = isinstance(CLASSES[name], Static)
    lua(f"it = {name}" if static else f"it = {name}(scene)".replace("Scene(scene)", "Scene()"))
    dot = "." if static else ":"
    for key, (row, *_) in binding.rows_of(name).items():
        title = key[0].upper() + key[1:]
        if isinstance(row, Property):
            assert lua(f"return it.{key}") == lua(f"return it{dot}get{title}()"), key
        if isinstance(row, Property) and row.set:
            before = lua(f"return it.{key}")
            lua(f"it.{key} = it.{key}")
            assert lua(f"return it.{key}") == before, key
        if isinstance(row, Signal):
            assert lua(f"return it.{key}.enabled"), key
    engine.system_draw(1 / 60)


@pytest.mark.parametrize("name", [n for n, each in CLASSES.items() if isinstance(each, Builtin)])
def test_the_table_describes_the_types_that_are_written_in_lua(lua, name):
    for row in CLASSES[name].rows:
        assert not row.name or lua(f"return {name}().{row.name} ~= nil"), row.name
    for row in CLASSES[name].statics:
        assert lua(f"return {name}.{row.name} ~= nil"), row.name


def test_lua_is_loaded_only_when_a_game_asks_for_it():
    check = "import sys, tickwire; assert 'lupa' not in sys.modules; tickwire.LuaScript"
    subprocess.run([sys.executable, "-c", check], check=True)
    assert tickwire.LuaScript is tickwire.lua.LuaScript
    assert Engine().__core__.lua is None


def test_the_reference_pages_are_current(pytestconfig):
    generator = runpy.run_path(str(pytestconfig.rootpath / "scripts/generate_lua_docs.py"))
    for path, text in generator["pages"]().items():
        assert path.read_text(encoding="utf-8") == text, "Run scripts/generate_lua_docs.py."


def test_the_editor_definitions_are_lua_and_declare_every_global(lua):
    declared = lua(
        "local names = {} assert(load(..., 'meta', 't', names))() return names", definitions()
    )
    assert declared.keys() >= {*binding.global_names(), "Vector3", "RegisterEvent"}
    assert declared["Sprite"].keys() >= {"setTexture", "getTexture", "addFrame"}
    assert declared["Scaling"]["LETTERBOX"] == lua("return Scaling.LETTERBOX")
