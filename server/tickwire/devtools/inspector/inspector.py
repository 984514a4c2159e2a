"""What the inspector keeps for one game, whether or not a page is open."""

from pathlib import Path
from typing import Any

from tickwire.devtools.inspector.crashes import Crashes
from tickwire.devtools.inspector.probe import Probe
from tickwire.host.live import LiveRoom
from tickwire.host.lobby import Lobby
from tickwire.host.recordings import recording_name
from tickwire.replay import RecordingRoom
from tickwire.room import Room


class Inspector:
    """While closed, its one part in a room is a listener that runs when a subscriber fails."""

    def __init__(self, lobby: Lobby, recordings: Path) -> None:
        self.lobby = lobby
        self.crashes = Crashes()
        self._recordings = recordings
        self._probes: dict[LiveRoom, Probe] = {}
        self._make_plain_room = lobby.host.make_room
        lobby.host.make_room = self._make_room
        lobby.host.on_room_closed.append(self._note_closed)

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
        self.crashes.watch(room)
        return room

    def _note_closed(self, live: LiveRoom) -> None:
        if live.lobby is self.lobby:
            self.crashes.note_closed(live)
