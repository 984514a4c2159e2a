"""What the inspector keeps for one game, whether or not a page is open."""

from collections import deque
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from tickwire.devtools.inspector.probe import Probe
from tickwire.events import Failure
from tickwire.host.live import LiveRoom
from tickwire.host.lobby import Lobby
from tickwire.host.recordings import recording_name
from tickwire.replay import RecordingRoom
from tickwire.room import Room

_KEPT_FAILURES = 50
_LONGEST_TRACE = 4000


class Inspector:
    """While closed, its one part in a room is a listener that runs when a subscriber fails."""

    def __init__(self, lobby: Lobby, recordings: Path) -> None:
        self.lobby = lobby
        self.retired: WeakKeyDictionary[Room, deque[dict[str, str]]] = WeakKeyDictionary()
        self._recordings = recordings
        self._probes: dict[LiveRoom, Probe] = {}
        self._make_plain_room = lobby.host.make_room
        lobby.host.make_room = self._make_room

    def attach(self, live: LiveRoom) -> Probe:
        """Begin to watch a room. Pages that watch the same one share a probe."""
        if live not in self._probes:
            self._probes[live] = Probe(live)
        self._probes[live].viewers += 1
        return self._probes[live]

    def detach(self, probe: Probe) -> None:
        probe.viewers -= 1
        if not probe.viewers:
            self._probes.pop(probe.live).close()

    def save_recording(self, live: LiveRoom) -> str:
        """Write the room's recording, and return a sentence about how that went."""
        room = live.room
        if not isinstance(room, RecordingRoom):
            return "This room is not being recorded."
        try:
            path = room.save(self._recordings / recording_name(live))
        except OSError as error:
            return f"The recording was not saved: {error}"
        ending = f" (it ends early, because {room.stopped})" if room.stopped else ""
        return f"Saved {path.resolve()}{ending}"

    def _make_room(self, *args: Any, **options: Any) -> Room:
        room = self._make_plain_room(*args, **options)
        retired = self.retired[room] = deque(maxlen=_KEPT_FAILURES)
        room.engine.__core__.guard.listeners.append(
            lambda failure: retired.append(_describe(failure))
        )
        return room


def _describe(failure: Failure) -> dict[str, str]:
    # Only text, since the exception would keep the room alive through its traceback.
    trace = failure.trace[-_LONGEST_TRACE:]
    return {"event": failure.event, "tag": failure.tag, "where": failure.where, "trace": trace}
