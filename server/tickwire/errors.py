"""The errors that authors see, and how they are traced to the author's own line."""

import difflib
import inspect
import os
import sysconfig
import traceback
from collections.abc import Iterable
from pathlib import Path

_PACKAGE = Path(__file__).parent
_LIBRARIES = tuple(
    sysconfig.get_path(name) + os.sep for name in ("stdlib", "purelib", "platlib", "scripts")
)


class TickwireError(Exception):
    """A mistake in a game or its files. The message alone says what to do."""


class AssetError(TickwireError):
    """An image or sound is missing, misnamed or unreadable."""


class DestroyedError(TickwireError):
    """An object was used after `destroy()`."""


class ScriptError(TickwireError):
    """An error in a language other than Python, which brings its own place and traceback."""

    def __init__(self, message: str, where: str = "", trace: str = "") -> None:
        super().__init__(message)
        self.where = where
        self.trace = trace


def headline(error: BaseException) -> str:
    """What went wrong, in one line."""
    if isinstance(error, TickwireError):
        return str(error)
    return f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"


def locate(error: BaseException) -> str:
    """Return `file:line` of the innermost line that the author wrote, or "" if none is."""
    if isinstance(error, ScriptError) and error.where:
        return error.where
    if isinstance(error, SyntaxError) and error.filename:
        return f"{error.filename}:{error.lineno}"
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if is_authors(frame.filename):
            return f"{frame.filename}:{frame.lineno}"
    return ""


def locate_function(fn: object) -> str:
    """Return `file:line` of a function that the author wrote, or "" if it is not one."""
    code = getattr(fn, "__code__", None)
    return (
        f"{code.co_filename}:{code.co_firstlineno}" if code and is_authors(code.co_filename) else ""
    )


def is_authors(filename: str) -> bool:
    """Whether a source file belongs to a game, and not to Tickwire or a library."""
    path = _source_of(filename)
    if path.is_relative_to(_PACKAGE):
        return path.is_relative_to(_PACKAGE / "examples")
    return not filename.startswith(("<frozen", *_LIBRARIES))


def _source_of(filename: str) -> Path:
    """The accelerator's frames name their file from the folder that holds the package."""
    path = Path(filename)
    return _PACKAGE.parent / path if path.is_relative_to("tickwire/model") else path


def format_trace(error: BaseException) -> str:
    """Return the traceback in the language that the error came from.

    Tickwire's own calls are left out, unless they may show where Tickwire itself went wrong.
    """
    if isinstance(error, ScriptError) and error.trace:
        return f"{error}\n{error.trace}"
    report = traceback.TracebackException.from_exception(error)
    frames = list(report.stack)
    if theirs := [n for n, frame in enumerate(frames) if is_authors(frame.filename)]:
        below = [] if isinstance(error, TickwireError) else frames[theirs[-1] + 1 :]
        above = [f for f in frames[theirs[0] : theirs[-1] + 1] if not _is_engines(f.filename)]
        report.stack[:] = above + below
    return "".join(report.format()).rstrip()


def _is_engines(filename: str) -> bool:
    return Path(filename).is_relative_to(_PACKAGE) and not is_authors(filename)


def suggest(name: str, known: Iterable[str]) -> str:
    """Return ` Did you mean 'x'?` for the nearest known name, or "" if none is near."""
    by_case = {candidate.casefold(): candidate for candidate in known}
    near = difflib.get_close_matches(name.casefold(), by_case, n=1)
    return f" Did you mean {by_case[near[0]]!r}?" if near else ""


def unknown_argument(kind: type, name: str) -> TypeError:
    """The error for a keyword that a class does not take, with the likeliest meaning."""
    if inspect.isdatadescriptor(getattr(kind, name, None)):
        hint = f" Make it first, and then use its .{name}."
    else:
        known = [member for member in dir(kind) if not member.startswith("_")]
        hint = suggest("label" if name == "text" and "label" in known else name, known)
    return TypeError(f"{kind.__name__} takes no argument {name!r}.{hint}")
