"""How the engine points out an author's slips."""

import logging
import traceback
from collections.abc import Callable

from tickwire.errors import is_authors

log = logging.getLogger("tickwire")


class Advice:
    def __init__(self, development: bool = False) -> None:
        self.development = development
        self.show: Callable[[str, str, str], None] | None = None
        """In development, puts a title, a place and a traceback on the players' pages."""
        self._given: set[str] = set()

    def once(self, message: str, *, always: bool = False) -> None:
        """Log advice once for each engine. Unless `always`, only in development."""
        if (always or self.development) and message not in self._given:
            self._given.add(message)
            log.warning("%s", message)

    def warn(self, message: str) -> None:
        """Report a call that did nothing, with the author's line that made it."""
        frame = next((f for f in traceback.extract_stack()[::-1] if is_authors(f.filename)), None)
        where = f"{frame.filename}:{frame.lineno}" if frame else ""
        log.warning("%s%s", message, where and f" ({where})")
        if self.show is not None:
            self.show(message, where, "")
