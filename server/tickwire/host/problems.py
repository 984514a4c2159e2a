"""Words an error in a game for its author."""

import traceback

from tickwire.errors import ScriptError, TickwireError, format_trace, headline, is_authors, locate
from tickwire.protocol.server import Problem


def describe(error: BaseException) -> str:
    """The traceback from the author's first line on; all of it, if no line is theirs."""
    if isinstance(error, ScriptError):
        return format_trace(error) if error.trace else str(error)
    start = error.__traceback__
    while start is not None and not is_authors(start.tb_frame.f_code.co_filename):
        start = start.tb_next
    if start is None and isinstance(error, TickwireError):
        return str(error)
    if start is not None or not isinstance(error, SyntaxError):
        return format_trace(error)
    return "".join(traceback.format_exception_only(error)).rstrip()


def problem_from(error: BaseException) -> Problem:
    return Problem(headline(error), locate(error), describe(error))
