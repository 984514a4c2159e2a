"""Records everything that a room is given, and gives it to another room again."""

from tickwire.replay.format import Recording, RecordingError
from tickwire.replay.recorder import MAX_BYTES, SUFFIX, RecordingRoom
from tickwire.replay.replayer import Divergence, Replay

__all__ = [
    "MAX_BYTES",
    "SUFFIX",
    "Divergence",
    "Recording",
    "RecordingError",
    "RecordingRoom",
    "Replay",
]
