"""Describes what is public, one fact to a line, under the names that a program uses.

Nothing in a line tells which module, base class or descriptor provides it.

    Sprite.set_pose(x, y, rotation)     arguments; a default of `...` has no lasting spelling
    Sprite.x [settable]                 or `[read-only]`; a plain attribute has no mark
    Scaling.NATIVE = 5                  a constant
    lua: Sprite:setAlpha(value)
    command: tickwire serve --port = 8000
    route: GET /healthz
"""

from importlib import import_module
from types import SimpleNamespace
from typing import get_args

from typer.main import get_command

import tickwire
from tests.releases.lua_surface import lua_surface
from tests.releases.python_surface import describe, instance_members, spell
from tickwire.cli import app
from tickwire.protocol.client import ClientMessage
from tickwire.testing import plugin

_EXPORTING = ["tickwire", "tickwire.lua", "tickwire.testing", "tickwire.replay"]
_DOCUMENTED = {
    "tickwire.lua": "definitions",
    "tickwire.protocol.client": " ".join(
        ["Screen", *(message.__name__ for message in get_args(ClientMessage))]
    ),
    "tickwire.protocol.driver": "Answer Control Drop Hangup Join Leave Request Save Send Vacated",
    "tickwire.protocol.server": "Cue Frame Goodbye Layer Patch Problem Stage Welcome",
}
_FIXTURES = ["play", "phone", "play_and_phone", "tickwire_browser", "tickwire_page"]


def surface():
    """The lines that describe the Tickwire that is imported, in order."""
    return sorted({*_python(), *lua_surface(), *_commands(), *_site(), *_pytest_plugin()})


def write_surface(path):
    path.write_bytes("".join(f"{line}\n" for line in surface()).encode())


def _python():
    listed = [(module, import_module(module).__all__) for module in _EXPORTING]
    for module, names in listed + [(module, text.split()) for module, text in _DOCUMENTED.items()]:
        for name in names:
            if hasattr(found := import_module(module), name):
                path = f"{module}.{name}".removeprefix("tickwire.")
                yield from describe(path, getattr(found, name))
    if hasattr(import_module("tickwire.protocol"), "VERSION"):
        yield "protocol.VERSION"
    # Games use this object, though its class is not exported.
    yield from instance_members("Engine.room", tickwire.Engine().room)


def _commands():
    root = get_command(app)
    for parameter in root.params:
        yield from (f"command: tickwire {flag}" for flag in parameter.opts)
    for name, command in root.commands.items():
        start, arguments = f"command: tickwire {name}", []
        for parameter in command.params:
            default = "" if parameter.required else spell(parameter.default)
            if parameter.param_type_name == "argument":
                arguments.append(parameter.name + f"={default}" * bool(default))
                continue
            flag, *synonyms = parameter.opts + parameter.secondary_opts
            yield f"{start} {flag}" + f" = {default}" * bool(default)
            yield from (f"{start} {synonym}" for synonym in synonyms)
            if prefix := command.context_settings.get("auto_envvar_prefix"):
                variable = parameter.envvar or f"{prefix}_{parameter.name}".upper()
                yield f"{start} {flag} from {variable}"
        yield f"{start}({', '.join(arguments)})"


def _site():
    site = tickwire.create_app(tickwire.Game(print))
    for route in site.routes:
        for method in getattr(route, "methods", None) or ["WEBSOCKET"]:
            yield f"route: {method} {route.path}"
    for name in ("close", "make_room"):
        if hasattr(site.state.host, name):
            yield f"app.state.host.{name}"


def _pytest_plugin():
    names = [name for name in _FIXTURES if hasattr(plugin, name)]

    def note(name, *_, **__):
        names.append(name)

    parser = SimpleNamespace(addoption=note, addini=note, getgroup=lambda *_: parser)
    plugin.pytest_addoption(parser)
    return [f"pytest: {name}" for name in names]
