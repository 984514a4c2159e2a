"""One room's Lua state, and the calls into and out of it."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from importlib.resources import files
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, TypeVar

from lupa.lua54 import LuaError, LuaRuntime

from tickwire.errors import ScriptError, TickwireError
from tickwire.events.guard import HandlerTimeout
from tickwire.lua import poses, requests, sources
from tickwire.lua.binding import class_of, global_names
from tickwire.lua.failures import LuaTimeout, script_error
from tickwire.model import Node, Pose
from tickwire.scene import Entity, Object
from tickwire.scene.meshes import Segments, TriangleStrip

if TYPE_CHECKING:
    from tickwire.engine import Engine

M = TypeVar("M", TriangleStrip, Segments)

_PRELUDE = (
    "slots guard matcher patterns order library values vectors quaternion classes poses scripts"
)

_INSTRUCTIONS_PER_SECOND = 60_000_000
"""Well under what Lua runs, so that the count nearly always ends a loop before any clock does."""
_DEEPEST_NESTING = 40
_SPARE_BYTES = 4 * 1024 * 1024
_EXPECTED = (TickwireError, TypeError, ValueError, LookupError, AttributeError)


class State:
    """The Lua world of one engine. `State.of(engine)` makes it on first use.

    `lua` holds the prelude's functions. They run no game code, except through `call`.
    """

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.sources = sources.Sources(engine.__core__.folder or Path())
        self.degrees_per_unit: float = 1.0
        self.master_volume = 1.0
        self.unused: dict[str, Any] = {}
        """The values of Doriax's engine-wide properties that have no effect here."""
        self.numbers: dict[int, int] = {}
        """What stands in tags for the address of each table that is not a script."""
        self._bound: set[int] = set()
        self.poses: dict[int, Pose] = {}
        """By entity, the poses that Lua reads and writes in bulk."""
        self._depth = 0
        self._deferred: dict[tuple[int, type], tuple[Node, Callable[[], object]]] = {}
        self._chunks: dict[Path, Any] = {}
        self._cause: Exception | None = None
        self._bytes = engine.__core__.context.limits.lua_bytes
        self._exhausted = False
        self._runtime = runtime = new_runtime()
        shared, python = runtime.table(), {"gate": self._gate, "relay": self._relay}
        offered = runtime.table_from({k.encode(): v for k, v in (requests.ALL | python).items()})
        for bytecode in _compiled_prelude():
            runtime.execute(bytecode, shared, offered)
        self.lua: Any = SimpleNamespace(**{key.decode(): item for key, item in shared.items()})
        self.lua.declare(*(name.encode() for name in global_names()))
        runtime.execute(b"math.randomseed(...)", engine.random.getrandbits(63))
        self._set_limits()

    @staticmethod
    def of(engine: Engine) -> State:
        if engine.__core__.lua is None:
            engine.__core__.lua = State(engine)
        state: State = engine.__core__.lua
        return state

    def compile(self, source: bytes, name: str) -> Any:
        """Source text as a Lua function. Raises ScriptError for a syntax error."""
        self.require_usable()
        chunk = self.lua.compile(self.string(source), name.encode())
        if isinstance(chunk, tuple):
            raise script_error(self.sources.folder, _text(chunk[1]), f"{name}:1")
        return chunk

    def chunk(self, path: Path) -> Any:
        """A file as a Lua function. Each file is read once."""
        if path not in self._chunks:
            self._chunks[path] = self.compile(sources.read(path), self.sources.name_of(path))
        return self._chunks[path]

    def call(self, fn: Any, *args: Any) -> Any:
        """Run game code within the limits, and return its first result. Raises ScriptError."""
        if self._exhausted or self._depth >= _DEEPEST_NESTING:
            self.require_usable()
            raise self.error_at(fn, f"stack overflow: events are nested {self._depth} deep")
        self._depth += 1
        try:
            outcome = self.lua.enter(self._depth == 1, fn, *args)
        except LuaError as error:  # Lua had no memory or stack left even to explain.
            outcome = (False, str(error).encode())
        except HandlerTimeout as error:  # It can only be raised once Lua has returned.
            outcome = (False, error)
        finally:
            self._depth -= 1
        failure = None if outcome[0] else self._recover(fn, *outcome[1:])
        while self._deferred:
            node, work = self._deferred.popitem()[1]
            if node.alive:
                work()
        if failure is not None:
            raise failure
        return outcome[1]

    def edit(self, entity: Entity, kind: type[M]) -> M:
        """An entity's mesh, to be changed. It is drawn once, when the running Lua returns."""
        mesh = entity.__core__.get(kind)
        self._deferred[entity.entity, kind] = entity.__core__, mesh.draw
        return mesh

    def error_at(self, fn: Any, message: str) -> ScriptError:
        return script_error(self.sources.folder, message, _text(self.lua.definedAt(fn)))

    def require_usable(self) -> None:
        if self._exhausted:
            raise ScriptError("This room's Lua has run out of memory twice, and has been stopped.")

    # Values for Lua

    def string(self, text: str | bytes) -> bytes:
        data = text.encode(errors="replace") if isinstance(text, str) else text
        if len(data) > self._bytes:
            raise ValueError(f"A string of {len(data):,} bytes does not fit in Lua's memory.")
        return data

    def table(self, items: list[Any] | dict[Any, Any]) -> Any:
        """A Lua table of values that are converted already."""
        # lupa fills a table outside Lua's protection, where a refused allocation would abort.
        self._runtime.set_max_memory(0)
        try:
            return self._runtime.table_from(items)
        finally:
            self._runtime.set_max_memory(2 * self._bytes + _SPARE_BYTES, total=True)

    def proxy(self, target: Any) -> Any:
        """The table that stands for a Python object."""
        proxy = self.lua.proxy(target, str(class_of(target)).encode())
        if isinstance(target, Entity) and target.entity not in self._bound:
            node = target.__core__
            if not node.dying:
                self._bound.add(node.id)
                # Lua may still hear the last events of the entity's components.
                node.on_destroy(partial(self.release, target, destroyed=True), last=True)
                if isinstance(target, Object) and poses.has_plain_pose(target):
                    self.poses[node.id] = target.__core__.pose
                self.lua.keep(node.id, proxy, node.id in self.poses)
        return proxy

    def release(self, entity: Entity, *, destroyed: bool = False) -> None:
        """Have Lua ask Python about this entity's pose every time from now on."""
        self.poses.pop(entity.entity, None)
        if destroyed:
            self._bound.remove(entity.entity)
        if not self._exhausted:
            self.lua.release(entity.entity, destroyed)

    # Calls from Lua

    def _gate(self, action: Callable[..., Any], *args: Any) -> tuple[Any, ...]:
        """Every call from Lua comes through here. An exception becomes a Lua error."""
        try:
            result = action(self, *args)
        except HandlerTimeout:
            raise
        except Exception as error:
            self._cause = error
            label = "" if isinstance(error, _EXPECTED) else f"{type(error).__name__}: "
            return False, f"{label}{error}"[:10_000].encode(errors="replace")
        return (True, *result) if type(result) is poses.Several else (True, result)

    def _relay(self) -> Any:
        return self.lua.relayed()

    # Limits

    def _set_limits(self) -> None:
        """Lua enforces the memory limit itself. The allocator's, far above, stops one huge step."""
        seconds = self.engine.__core__.context.limits.handler_seconds
        count = seconds * _INSTRUCTIONS_PER_SECOND
        self._runtime.set_max_memory(2 * self._bytes + _SPARE_BYTES, total=True)
        self.lua.setLimits(count, seconds, self._bytes / 1024)

    def _recover(self, fn: Any, problem: Any, place: Any = None, trace: Any = None) -> Any:
        """Make the state fit to go on after a failed call, and return what to raise."""
        cause, self._cause = self._cause, None
        self._make_room()
        if not self._exhausted:
            self.lua.enter(False, self.lua.flush)
        place = _text(place or self.lua.definedAt(fn))
        if isinstance(problem, HandlerTimeout):
            found = script_error(self.sources.folder, str(HandlerTimeout()), place, _text(trace))
            return LuaTimeout(str(found), found.where, found.trace)
        if isinstance(problem, BaseException):
            return problem
        message, limit = _text(problem), self.engine.__core__.context.limits.lua_bytes
        if message.endswith("not enough memory"):
            message += f": a room's Lua may use {limit / 2**20:g} MiB"
        known = _text(self.lua.globalNames()).split() if "(global" in message else ()
        error = script_error(self.sources.folder, message, place, _text(trace), known)
        error.__cause__ = cause if cause is not None and str(cause) in message else None
        return error

    def _make_room(self) -> None:
        """If a retired handler left the memory full, the others get a little more, once."""
        runtime = self._runtime
        full = self._bytes - min(_SPARE_BYTES // 2, self._bytes // 4)
        if runtime.get_memory_used(total=True) <= full:
            return
        runtime.set_max_memory(0)
        runtime.gccollect()
        used = runtime.get_memory_used(total=True)
        if used > full:
            self._exhausted = self._bytes > self.engine.__core__.context.limits.lua_bytes
            self._bytes = used + _SPARE_BYTES
        self._set_limits()


def new_runtime() -> Any:
    """A Lua runtime in which strings are bytes, and no attribute of a Python object shows."""
    return LuaRuntime(
        encoding=None,
        source_encoding="UTF-8",
        register_eval=False,
        register_builtins=False,
        unpack_returned_tuples=True,
        attribute_filter=_refuse_attribute,
        max_memory=0,
    )


def _refuse_attribute(target: object, name: object, setting: bool) -> None:
    raise AttributeError("Python objects have no attributes in Lua.")


@cache
def _compiled_prelude() -> tuple[bytes, ...]:
    """Compiled once for all rooms, and stripped, which is how tracebacks tell it from a game."""
    dump = new_runtime().eval("function(...) return string.dump(assert(load(...)), true) end")
    folder = files("tickwire.lua") / "prelude"
    names = [f"{name}.lua" for name in _PRELUDE.split()]
    return tuple(dump((folder / name).read_bytes(), f"={name}".encode()) for name in names)


def _text(raw: bytes | None) -> str:
    return (raw or b"").decode(errors="replace")
