"""Saves the recordings of a host's rooms."""

import asyncio
import logging
import re
from datetime import datetime
from pathlib import Path

from tickwire.host.host import Host
from tickwire.host.live import LiveRoom
from tickwire.replay import SUFFIX, RecordingRoom

log = logging.getLogger("tickwire")


def record_rooms(host: Host, *, save_all: bool) -> Path:
    """Record every room from now on, and return the folder for their files."""
    folder = host.storage.folder / "recordings"
    host.make_room = RecordingRoom
    if save_all:
        host.on_room_closed.append(lambda live: host.spawn(_save(live, folder)))
    return folder


def recording_name(live: LiveRoom) -> str:
    game = re.sub(r"[^\w-]+", "-", live.room.game.name)
    return f"{game}-{datetime.now():%Y%m%d-%H%M%S}-{live.lobby.host.node}{live.id}{SUFFIX}"


async def _save(live: LiveRoom, folder: Path) -> None:
    assert isinstance(live.room, RecordingRoom)
    try:
        path = await asyncio.to_thread(live.room.save, folder / recording_name(live))
    except OSError as error:
        log.error("The recording of %s was not saved in %s: %s.", live, folder, error.strerror)
    else:
        log.info("Recorded %s in %s", live, path)
