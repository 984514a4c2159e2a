"""Holds a growing recording without holding it in memory."""

import tempfile
import threading
import weakref
from collections.abc import Iterator
from itertools import pairwise
from typing import IO

MEMORY_BYTES = 256 * 1024


class Spool:
    """Lines in order: the newest in memory, and the rest in a temporary file that has no name.

    One thread may read it while another adds to it.
    """

    def __init__(self) -> None:
        self._newest = bytearray()
        self._file: IO[bytes] | None = None
        self._ends = [0]
        self._lock = threading.Lock()

    def add(self, lines: bytes) -> None:
        self._newest += lines

    def make_room(self) -> None:
        """Move what is in memory to the file, if it is much. Raises OSError, and loses nothing."""
        if len(self._newest) < MEMORY_BYTES:
            return
        with self._lock:
            if self._file is None:
                self._file = tempfile.TemporaryFile(prefix="tickwire-")  # noqa: SIM115
                weakref.finalize(self, self._file.close)
            self._file.seek(self._ends[-1])
            self._file.write(self._newest)
            self._file.flush()
            self._ends.append(self._ends[-1] + len(self._newest))
            self._newest = bytearray()

    def chunks(self) -> Iterator[bytes]:
        """All that has been added so far, in runs of whole lines."""
        with self._lock:
            ends, newest = self._ends.copy(), bytes(self._newest)
        for start, end in pairwise(ends):
            with self._lock:
                assert self._file is not None
                self._file.seek(start)
                chunk = self._file.read(end - start)
            yield chunk
        yield newest
