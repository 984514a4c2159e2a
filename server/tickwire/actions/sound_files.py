"""Checks a sound file, and finds its length without decoding it."""

from pathlib import Path

from tinytag import TinyTag, TinyTagException

from tickwire.errors import AssetError
from tickwire.geometry import checks
from tickwire.scene import Assets

_SUFFIXES = (".wav", ".ogg", ".oga", ".opus", ".mp3")


def find_sound(assets: Assets, name: str) -> tuple[str, float]:
    """A sound's name as the browser must ask for it, and its seconds. Raises AssetError."""
    name = assets.find(checks.checked("the name of a sound", checks.text, name))
    return name, assets.measure(name, _length)


def _length(path: Path) -> float:
    if path.suffix.lower() not in _SUFFIXES:
        raise AssetError(f"{path} is not a WAV, OGG or MP3 sound. Convert it to one of those.")
    damaged = f"{path} is damaged, or is not the {path.suffix[1:].upper()} sound that its name says"
    try:
        seconds = TinyTag.get(path, tags=False).duration
    except (TinyTagException, OSError) as error:
        raise AssetError(f"{damaged} ({error}).") from None
    if not seconds or seconds < 0:
        raise AssetError(f"{damaged} (it holds no audio).")
    return seconds
