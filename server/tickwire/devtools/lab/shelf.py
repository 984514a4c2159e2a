"""The folder that reports are kept in."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from msgspec.structs import replace

from tickwire.devtools.lab.pages import report_page
from tickwire.devtools.lab.report import Report, ReportError, encode, read

MAX_REPORTS = 500

_ID = re.compile("[0-9a-f]{20}")


class Shelf:
    """Holds `<id>.json` and `<id>.html` for each report. Knowing an id is the right to read it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._read: dict[Path, tuple[int, Report | str]] = {}

    def save(self, id: str, report: Report) -> Path:
        """Write or replace a report, and return its JSON file. Raises OSError or ReportError."""
        path = self._folder / f"{id}.json"
        if not path.exists() and len(self._paths()) >= MAX_REPORTS:
            raise ReportError(f"The server holds {MAX_REPORTS} reports. Delete some of them.")
        report = replace(report, saved=f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC")
        self._folder.mkdir(parents=True, exist_ok=True)
        for suffix, data in ((".html", report_page(report).encode()), (".json", encode(report))):
            partial = path.with_suffix(".partial")
            partial.write_bytes(data)
            partial.replace(path.with_suffix(suffix))
        return path

    def find(self, name: str) -> Path | None:
        """The file that is called `<id>.json` or `<id>.html`, if there is one."""
        id, _, suffix = name.partition(".")
        known = _ID.fullmatch(id) and suffix in ("json", "html")
        return path if known and (path := self._folder / name).is_file() else None

    def page(self, path: Path) -> str:
        """The readable report that `find` found, with today's verdicts if its JSON is sound."""
        report = _load(path.with_suffix(".json"))
        return path.read_text(encoding="utf-8") if isinstance(report, str) else report_page(report)

    def __iter__(self) -> Iterator[tuple[str, Report | str]]:
        """Each id with its report, or with what is wrong with it. The newest is first."""
        stamped = ((path.stat().st_mtime_ns, path) for path in self._paths())
        for stamp, path in sorted(stamped, reverse=True):
            if path not in self._read or self._read[path][0] != stamp:
                self._read[path] = stamp, _load(path)
            yield path.stem, self._read[path][1]

    def _paths(self) -> list[Path]:
        return [path for path in self._folder.glob("*.json") if _ID.fullmatch(path.stem)]


def _load(path: Path) -> Report | str:
    try:
        report, edits = read(path)
    except ReportError as error:
        return str(error)
    return edits[0] if edits else report
