"""Checks a sound file, and finds its length without decoding it."""

import re
from pathlib import Path

from tinytag import TinyTag, TinyTagException

from tickwire.errors import AssetError
from tickwire.geometry import checks
from tickwire.model import Assets

_SUFFIXES = (".wav", ".ogg", ".oga", ".opus", ".mp3")
_WAV_HEADER_BYTES = 44
# A WAV's codecs are PCM, float, A-law, mu-law and "extensible", which 24-bit files use.
_PLAYABLE = re.compile(
    r'audio/(mpeg.*|ogg; codecs="(vorbis|opus|flac)"|wav; codecs="(1|3|6|7|FFFE)")'
)


def find_sound(assets: Assets, name: str) -> tuple[str, float]:
    """A sound's name as the browser must ask for it, and its seconds. Raises AssetError."""
    name = assets.find(checks.checked("the name of a sound", checks.text, name))
    return name, assets.measure(name, _length)


def _length(path: Path) -> float:
    if path.suffix.lower() not in _SUFFIXES:
        raise AssetError(f"{path} is not a WAV, OGG or MP3 sound. Convert it to one of those.")
    damaged = f"{path} is damaged, or is not a WAV, OGG or MP3 sound"
    try:
        # Given no name, TinyTag goes by the content, as a browser does.
        with path.open("rb") as file:
            tag = TinyTag.get(file_obj=file, tags=False)
    except (TinyTagException, OSError) as error:
        raise AssetError(f"{damaged} ({error}).") from None
    seconds, kind = tag.duration or 0.0, tag.mime_type or ""
    if kind.startswith("audio/wav") and tag.bitrate:
        # A WAV that was cut short, or written to a pipe, claims more than it holds.
        seconds = min(seconds, (tag.filesize - _WAV_HEADER_BYTES) / (tag.bitrate * 125))
    if seconds <= 0:
        raise AssetError(f"{damaged} (it holds no audio).")
    if not _PLAYABLE.fullmatch(kind) or (tag.bitdepth or 0) > 32:
        raise AssetError(
            f"{path} is encoded in a way that browsers cannot play ({kind}, {tag.bitdepth} bits). "
            "Save it again as a 16-bit PCM WAV, an Ogg Vorbis or an MP3."
        )
    return seconds
