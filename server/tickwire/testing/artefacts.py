"""What a failed test leaves behind."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from tickwire.replay import SUFFIX, RecordingRoom

if TYPE_CHECKING:
    from playwright.sync_api import Page

_SCREENSHOT_MILLISECONDS = 5000


def folder_for(root: Path, test: str) -> Path:
    """A folder name that every system allows, and that two tests do not share."""
    readable = re.sub(r"[^\w-]+", "-", test.rpartition("/")[2])[-80:].strip("-")
    return root / f"{readable}-{zlib.crc32(test.encode()):08x}"


def save_artefacts(
    folder: Path, rooms: Iterable[RecordingRoom], pages: Iterable[Page]
) -> list[str]:
    """Write each room's recording and each page's screenshot, and return a line about each."""
    lines = []
    for number, room in enumerate(rooms, 1):
        try:
            lines.append(f"Recording: {room.save(folder / f'room-{number}{SUFFIX}')}")
        except OSError as error:
            lines.append(f"No recording: {error}")
    for number, page in enumerate(pages, 1):
        path = folder / f"page-{number}.png"
        try:
            page.screenshot(path=path, timeout=_SCREENSHOT_MILLISECONDS)
            lines.append(f"Screenshot: {path}")
        except (
            Exception
        ) as error:  # Whatever is wrong with the page, the test's failure matters more.
            lines.append(f"No screenshot: {error}")
    return lines
