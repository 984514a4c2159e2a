import json
import os
import subprocess
import sys
import tempfile
import tracemalloc
import zlib
from base64 import b64decode
from functools import partial
from random import Random

import pytest

from tests.replay import sparks
from tickwire import Game, Limits, Text
from tickwire.protocol.client import Hello, Note, TouchStart
from tickwire.protocol.driver import Answer, Join
from tickwire.replay import Divergence, Recording, RecordingRoom, Replay


def replay(game, room, **options):
    recording = Recording.parse(room.recording())
    again = RecordingRoom(game, **recording.options)
    Replay(recording, again).run(**options)
    return again


def command(*args, **environment):
    return subprocess.run(
        [sys.executable, "-c", "from tickwire.cli import main; main()", "replay", *map(str, args)],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=120,
    )


def play_a_minute(play):
    chance = Random(1)
    first = play(sparks.game, seed=7, settings={"lit": 5})
    second = first.invite(device="iphone")
    second.lag(0.1, jitter=0.1)
    for _ in range(60):
        player = chance.choice([first, second])
        finger = player.press(at=(chance.uniform(0, 360), chance.uniform(0, 640)))
        first.step(20, dt=chance.uniform(0.01, 0.02))
        chance.choice([finger.lift, finger.cancel, player.rotate, player.reload, player.stall])()
        first.wait(0.75)
        player.restore()
        player.cancel_all()
    return first


def test_a_minute_of_play_replays_in_another_process_and_a_change_is_found(play, tmp_path):
    room = play_a_minute(play).room
    assert room.time > 60
    file = room.save(tmp_path / "new folder" / "Zoë's minute.tickwire")

    same = command(sparks.__file__, file, PYTHONHASHSEED="1")
    assert (same.returncode, same.stderr) == (0, "")
    assert same.stdout.startswith("Identical: 3,900 frames")

    changed = command(sparks.__file__, file, PYTHONHASHSEED="2", SPARKS_CHANGE="nudge")
    assert changed.returncode == 1
    assert changed.stderr.startswith("Frame 100 differs")


def test_the_command_names_the_line_of_a_damaged_recording(play, tmp_path):
    file = tmp_path / "cut.tickwire"
    file.write_bytes(b"".join(play(sparks.game).room.recording().splitlines(True)[:3]))
    result = command(sparks.__file__, file)
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.startswith(f"{file}, line 3: the file stops here")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        *((name, "the scenes") for name in ("nudge", "colour", "extra", "missing", "backdrop")),
        ("chance", "the random generator"),
        ("pause", "pausing"),
        ("save", "saves"),
        ("crash", "'fall' in on_update failed"),
    ],
)
def test_each_kind_of_difference_is_reported_in_its_own_frame(change, cause):
    room = RecordingRoom(sparks.game)
    room.receive(1, Join())
    room.receive(1, TouchStart(0, 10, 10))
    for _ in range(105):
        room.step(1 / 200)
        room.drain()
    changed = Game(partial(sparks.setup, change=change), canvas=(360, 640), max_players=2)
    assert replay(sparks.game, room).recording() == room.recording()
    assert replay(changed, room, frame=99).engine.frame_count == 99
    with pytest.raises(Divergence, match=cause) as caught:
        replay(changed, room)
    assert caught.value.frame == 100


def test_a_difference_that_input_makes_is_found_with_no_frame_after_it(play):
    def setup(engine, text):
        engine.on_touch_end.add("show", lambda *args: Text(engine.scene, text))

    player = play(Game(partial(setup, text="won")))
    player.tap(at=(5, 5))
    with pytest.raises(Divergence, match="the scenes"):
        replay(Game(partial(setup, text="lost")), player.room)


def test_tokens_are_replaced_and_the_replay_still_agrees():
    bought, signed_in, seat = "cs_live_" + "a" * 24, "eyJ" + "b" * 40, "c" * 24

    def setup(engine):
        def keep(player, body):
            Text(engine.scene, str(body["purchase_token"] == engine.settings["last"]))
            engine.settings["newest"] = body["purchase_token"]
            engine.__core__.context.channels.request(player, "consume", body)

        engine.__core__.context.channels.on_answer("bought", dict, keep)

    room = RecordingRoom(game := Game(setup))
    room.receive(1, Join(settings={"last": f'"{bought}"', "authToken": f'"{seat}"'}))
    room.receive(1, Answer("bought", {"purchase_token": bought, "url": f"/pay/{bought}"}))
    room.receive(1, Note("portal", {"userToken": signed_in}))
    room.step(0.1)
    room.receive(1, Hello(1, device="d" * 24, seat="e" * 24))
    room.drain()
    for secret in (bought, signed_in, seat, "d" * 24, "e" * 24):
        assert secret.encode() not in room.recording()
    assert replay(game, room).engine.scene.entities[0].text == "True"


def test_at_its_bound_a_recording_stops_but_the_game_and_the_replay_do_not(caplog):
    room = RecordingRoom(sparks.game, max_bytes=4000)
    room.receive(1, Join())
    room.receive(1, TouchStart(0, 10, 10))
    for _ in range(500):
        room.step(1 / 600)
        room.drain()
    assert room.engine.frame_count == 500
    assert 3900 < len(room.recording()) <= 4000
    assert Recording.parse(room.recording()).stopped == "it reached 4,000 bytes"
    assert caplog.text.count("stopped") == 1
    assert 0 < replay(sparks.game, room).engine.frame_count < 500


HANGS = """
from tickwire import Game, Text

def setup(engine):
    label = Text(engine.scene, "calm", name="label")

    def think(*args):
        label.text = "thinking"
        while {endless}:
            pass

    engine.on_touch_start.add("think", think)
    engine.on_touch_end.add("rest", lambda *args: setattr(label, "text", "rested"))

game = Game(setup)
"""


@pytest.mark.parametrize("endless", [True, False], ids=["endless", "quicker here"])
def test_a_handler_that_timed_out_is_retired_again(play, tmp_path, endless):
    source = tmp_path / "game.py"
    source.write_text(HANGS.format(endless=True))
    player = play(source, limits=Limits(handler_seconds=0.3))
    with play.expect_failure("time limit"):
        player.tap(at=(5, 5))
    player.tap(at=(5, 5))
    source.write_text(HANGS.format(endless=endless))
    result = command(source, player.room.save(tmp_path / "hang.tickwire"))
    assert result.returncode == 0, result.stderr
    assert "'think' timed out in 'on_touch_start'" in result.stdout


def test_a_session_in_a_browser_replays_without_one(phone):
    player = phone(sparks.game, device="pixel")
    player.drag(at=(50, 50), by=(30, 30))
    player.wait(1)
    player.press(at=(100, 100))
    player.reload()
    player.wait(1)
    assert replay(sparks.game, player.room).engine.scene.find("score").text == "2"


@pytest.mark.parametrize(
    "saved",
    [
        *({key: '"%s"'} for key in ("secret-key", "Secret key", "token.refresh", "password (old)")),
        {"account": json.dumps('{"api_token": "%s"}')},
        {"tokens": json.dumps('{"refresh": ["%s"]}')},
        {"token": '"Bearer %s"'},
    ],
)
def test_a_secret_is_hidden_however_its_field_is_named_and_wherever_it_is_drawn(saved):
    secret, [(key, text)] = "abcdefghijklmnop0123", saved.items()
    game = Game(lambda engine: Text(engine.scene, str(engine.settings[key])))
    room = RecordingRoom(game)
    room.receive(1, Join(settings={key: text % secret}))
    for _ in range(20):
        room.step(0.1)
    clues = json.loads(room.recording().splitlines()[-1])[3]
    drawn = b"".join(zlib.decompressobj(-15).decompress(b64decode(track)) for track in clues)
    assert b"redacted-" in drawn
    assert secret.encode() not in room.recording() + drawn
    assert "redacted-" in replay(game, room).engine.scene.entities[0].text


def test_a_long_recording_is_whole_and_is_not_held_in_memory():
    heard = []

    def setup(engine):
        channels = engine.__core__.context.channels
        channels.on_note("chat", str, lambda player, text: heard.append(len(text)), acts=False)

    room = RecordingRoom(game := Game(setup))
    room.receive(1, Join())
    tracemalloc.start()
    try:
        for _ in range(300):
            room.receive(1, Note("chat", "x" * 16_000))
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert held < 1_000_000
    heard.clear()
    replay(game, room)
    assert heard == [16_000] * 300


def test_a_note_that_nothing_hears_takes_no_space():
    room = RecordingRoom(sparks.game)
    room.receive(1, Join())
    room.receive(1, Note("nothing", "x" * 16_000))
    assert len(room.recording()) < 4000


def test_with_no_temporary_folder_a_recording_stops_and_keeps_what_it_has(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    room = RecordingRoom(game := Game(lambda engine: None))
    room.receive(1, Join())
    for _ in range(30):
        room.receive(1, Answer("padding", "x" * 16_000))
        room.step(0.01)
    assert "temporary file could not be written" in room.stopped
    assert 10 < replay(game, room).engine.frame_count < room.engine.frame_count == 30
