"""Finds and reads a game's Lua files, in the same way on every system."""

import codecs
import re
import unicodedata
from pathlib import Path

from tickwire.errors import ScriptError, suggest


class Sources:
    """The Lua files under a game's folder. Lua can name no file outside it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()

    def name_of(self, path: Path) -> str:
        """What error messages call a file."""
        inside = path.is_relative_to(self.folder)
        return (path.relative_to(self.folder) if inside else path).as_posix()

    def script(self, path: str | Path) -> Path:
        """A file that Python names, which may also give an absolute path."""
        return Path(path) if Path(path).is_absolute() else self.inside(str(path))

    def inside(self, name: str) -> Path:
        """A file named from the game's folder, or from its `lua` folder."""
        name = name.removeprefix("lua://")
        return self._first([name, f"lua/{name}"], f"No Lua file {name!r} in {self.folder}.")

    def module(self, name: str, search_path: str) -> Path:
        stem = name.removesuffix(".lua").replace(".", "/")
        tried = [pattern.replace("?", stem) for pattern in search_path.split(";")]
        return self._first(tried, f"module {name!r} not found; tried {', '.join(tried)}.")

    def _first(self, names: list[str], complaint: str) -> Path:
        hint = ""
        for name in names:
            path = self.folder
            for part in re.split(r"[/\\]+", unicodedata.normalize("NFC", name)):
                if part in ("", "."):
                    continue
                entries = _listing(path)
                if part not in entries:
                    hint = hint or _hint(part, entries)
                    break
                path = entries[part]
            else:
                if path.is_file() and path.resolve().is_relative_to(self.folder):
                    return path
        raise ScriptError(complaint + hint)


def read(path: Path) -> bytes:
    """A file's Lua source, without a byte-order mark or a `#!` line."""
    try:
        source = path.read_bytes()
    except OSError as error:
        raise ScriptError(f"Cannot read the Lua file {path}: {error.strerror}.") from None
    if source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise ScriptError(f"{path.name} is saved as UTF-16. Save it as UTF-8.", f"{path}:1")
    return re.sub(rb"^#[^\r\n]*", b"", source.removeprefix(codecs.BOM_UTF8))


def _listing(folder: Path) -> dict[str, Path]:
    """A folder's Lua files and subfolders, so that letter case counts on every system."""
    entries = sorted(folder.iterdir()) if folder.is_dir() else []
    return {
        unicodedata.normalize("NFC", entry.name): entry
        for entry in entries
        if entry.suffix.lower() == ".lua" or entry.is_dir()
    }


def _hint(part: str, entries: dict[str, Path]) -> str:
    for known in entries:
        if known.casefold() == part.casefold():
            return f" The letter case differs from {known!r}."
    stems = [known.removesuffix(".lua") for known in entries if known.endswith(".lua")]
    return suggest(part.removesuffix(".lua"), stems) if part.endswith(".lua") else ""
