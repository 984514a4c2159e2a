"""Words a Lua error for the game's author."""

import re
from collections.abc import Iterable
from pathlib import Path

from tickwire.errors import ScriptError, suggest
from tickwire.events.guard import HandlerTimeout

_PLACE = re.compile(r"(.+?):(\d+): ")
_PRELUDE_PLACE = re.compile(r"\?:(-1:|\?:)? ")
_ARITHMETIC = re.compile(r"attempt to perform arithmetic on a (\w+) value.*")
_MISSING_GLOBAL = re.compile(r"a nil value \(global '(\w+)'\)")

_DORIAX_ONLY = frozenset(
    """AABB Base64 Bone Character3D Data File FileData Fog Framebuffer Light2D Material Matrix3
    Matrix4 Mirror Model MorphTracks OBB Occluder2D Plane ReflectionProbe
    RotateTracks ScaleTracks SkyBox Sphere Terrain Texture TextureData ThreadPoolManager
    TranslateTracks Water WaterExclusion Joint3D Joint3DType
    FileErrors GraphicBackend PrimitiveType ShaderType TextureWrap""".split()  # noqa: SIM905
)
_NOT_THE_AUTHORS = ("\t?:", "\t[C]: in ?", "\t[C]: in function 'error'")
_WITHHELD = frozenset({"io", "dofile", "loadfile"})


class LuaTimeout(ScriptError, HandlerTimeout):
    """The server's watchdog interrupted a handler, at a known place in its Lua."""

    def __str__(self) -> str:
        return str(self.args[0])


def script_error(
    folder: Path, message: str, place: str = "", trace: str = "", known: Iterable[str] = ()
) -> ScriptError:
    """`place` is the `file:line` to blame if the message has none. `known` are the globals."""
    if inner := _PRELUDE_PLACE.match(message):
        message = _ARITHMETIC.sub(r"expected a number, not a \1 value", message[inner.end() :])
    own = _PLACE.match(message)
    if own and own[1].lower().endswith((".lua", ">")):
        place = place if own[1].startswith("...") else f"{own[1]}:{own[2]}"
    elif place:
        message = f"{place}: {message}"
    if missing := _MISSING_GLOBAL.search(message):
        message += _about_global(missing[1], known)
    lines = [line for line in trace.splitlines() if not line.startswith(_NOT_THE_AUTHORS)]
    lines = [line for line in lines if "'xpcall'" not in line and "tail calls" not in line]
    where = place if place.startswith("<") or not place else str(folder / place)
    # With no traceback of its own, a ScriptError would be shown with Python's.
    shown = lines if len(lines) > 1 else ["stack traceback:", f"\t{place or '?'}"]
    return ScriptError(message, where, "\n".join(shown))


def _about_global(name: str, known: Iterable[str]) -> str:
    if name in _DORIAX_ONLY:
        return f". {name} is a Doriax class that Tickwire does not have."
    if name in _WITHHELD:
        return ". A game's Lua cannot reach files: use require, and UserSettings for saves."
    hint = suggest(name, known)
    return f".{hint}" if hint else ""
