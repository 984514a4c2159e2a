"""A served room that waits is not stepped, and nobody can tell."""

import time

import pytest

from tests.calling import until
from tickwire import Game, Text
from tickwire.protocol.server import Frame
from tickwire.replay import Recording, RecordingRoom, Replay


def setup(engine):
    label = Text(engine.scene, "waiting", name="label")

    def touch(pointer, x, y):
        label.text = f"touched at {engine.time!r} in frame {engine.frame_count}"

    engine.on_touch_start.add("touch", touch)


@pytest.fixture
def asleep(site, seated):
    server = site(Game(setup))
    host = server.app.state.host
    host.make_room = RecordingRoom
    caller = seated(server.url)
    caller.see("waiting")
    [live] = host.rooms.values()
    while not live.asleep:
        caller.expect(Frame)
    return caller, live, server


def test_heartbeats_keep_the_rooms_time_and_its_recording_replays(asleep):
    caller, live, server = asleep
    ticks, began = live.lobby.host.metrics.room_ticks, time.monotonic()
    first, second = caller.expect(Frame), caller.expect(Frame)
    assert second.time - first.time >= 500
    assert live.lobby.host.metrics.room_ticks - ticks < 30 * (time.monotonic() - began)
    caller.touch()
    caller.see("touched at")

    async def record():
        return live.room.recording(), live.room.engine.scene.find("label").text

    data, text = server.run(record())
    recording = Recording.parse(data)
    again = RecordingRoom(Game(setup), **recording.options)
    Replay(recording, again).run()
    assert again.engine.scene.find("label").text == text


def test_a_post_from_another_thread_wakes_it(asleep):
    caller, live, _ = asleep
    engine = live.room.engine
    until(lambda: live.asleep)
    engine.post(setattr, engine.scene.find("label"), "text", "news")
    caller.see("news")
