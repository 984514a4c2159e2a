import threading
import wave
from pathlib import Path
from shutil import copytree

import pytest

from tickwire import Entity, Game, Scene, Sound, play_sound, tween
from tickwire.testing import Fingers, Proxy, serve

EAR = Path(__file__).with_name("ear.js")
MUSIC, BEEP, BOOP = 200, 1, 2
"""Each file's seconds, by which the page's sources are told apart."""
SMALL_FILES = 4


@pytest.fixture(scope="module")
def assets(tmp_path_factory):
    compressed = Path(__file__).parents[2] / "actions" / "assets"
    folder = copytree(compressed, tmp_path_factory.mktemp("game") / "assets")
    for name, seconds in ("music", MUSIC), ("bip é #1", BEEP), ("boop", BOOP):
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setparams((1, 1, 8000, 0, "NONE", ""))
            file.writeframes(bytes([64] * 10 + [192] * 10) * (400 * seconds))
    return folder


@pytest.fixture
def game(assets):
    def setup(engine):
        Sound(engine.scene, "music.wav", looping=True, name="music")

    return Game(setup, canvas=(360, 640), assets=assets, max_players=2)


def listen(player, *, unlock=True):
    player.page.add_init_script(path=EAR)
    player.reload()
    player.page.wait_for_function(f"ear.decoded >= {SMALL_FILES}")
    if unlock:
        tap_to_unlock(player)
    return player


def tap_to_unlock(player):
    player.tap(at=(100, 100))
    player.page.wait_for_function("ear.context.state === 'running'")


def starts(player, count):
    """Every source that the page has started, once there are at least this many."""
    player.page.wait_for_function(f"ear.starts.length >= {count}")
    return player.page.evaluate("ear.starts")


def play_music(player, at=0):
    music = player.find("music")
    music.play()
    music.seek(at)
    player.step()
    return music


def beep(player, audience=None, file="bip é #1.wav"):
    play_sound(audience or player.engine.scene, file)
    player.step()


def test_the_first_tap_starts_game_and_audio_on_a_device_that_never_clicks(phone, game):
    player = listen(phone(game), unlock=False)
    play_music(player)
    lifts = []
    player.engine.on_touch_end.add("log", lambda pointer, x, y: lifts.append(pointer))
    assert starts(player, 0) == []
    player.tap(at=(100, 100))
    player.page.wait_for_function("ear.level() > 0.2")
    assert (len(lifts), [start["seconds"] for start in starts(player, 1)]) == (1, [MUSIC])


@pytest.mark.parametrize(
    "refusal", ["ear.refused = true", "window.AudioContext = class { constructor() { throw 1 } }"]
)
def test_refused_audio_never_blocks_play_or_the_sounds_events(phone, game, refusal):
    player, heard = phone(game), []
    player.page.add_init_script(f"{EAR.read_text()};{refusal}")
    player.reload()
    jingle = Sound(player.engine.scene, "pickup.ogg")
    jingle.on_stop.add("log", lambda: heard.append("stop"))
    player.engine.on_touch_end.add("play", lambda *_: jingle.play())
    player.tap(at=(100, 100))
    beep(player)
    player.step(3, dt=0.2)
    assert (heard, starts(player, 0)) == (["stop"], [])


def test_after_an_interruption_a_tap_resumes_music_and_missed_effects_stay_missed(phone, game):
    player = listen(phone(game))
    play_music(player, at=30)
    starts(player, 1)
    player.page.evaluate("ear.interrupt()")
    for _ in range(5):
        beep(player)
    tap_to_unlock(player)
    starts(player, 2)
    beep(player, file="boop.wav")
    before, after, fresh = starts(player, 3)
    assert before["stopped"]
    assert (after["seconds"], after["stopped"], fresh["seconds"]) == (MUSIC, False, BOOP)
    assert after["offset"] > before["offset"] >= 30


def test_music_is_picked_up_at_the_servers_position_after_a_reload_or_a_late_join(phone, game):
    player = phone(game)
    play_music(player)
    player.step(1, dt=MUSIC + 50)
    for visitor in player, player.invite():
        (start,) = starts(listen(visitor), 1)
        assert start["loop"]
        assert 50 <= start["offset"] < 150


def test_pause_resume_volume_and_stop_are_heard(phone, game):
    player = listen(phone(game))
    music = play_music(player, at=30)
    for change, level in [
        (lambda: None, "> 0.3"),
        (lambda: setattr(music, "volume", 0.1), "< 0.1 && ear.level() > 0.02"),
        (music.pause, "=== 0"),
        (music.play, "> 0.02"),
        (player.engine.system_pause, "=== 0"),
        (player.engine.system_resume, "> 0.02"),
        (lambda: player.engine.pause_game_events(True), "> 0.02"),
        (music.stop, "=== 0"),
    ]:
        change()
        player.step()
        player.page.wait_for_function(f"ear.level() {level}")
    assert [start["offset"] >= 30 for start in starts(player, 3)] == [True] * 3


def test_effects_in_every_format_overlap_and_outlast_their_scene(phone, game):
    player = listen(phone(game))
    for count, file in enumerate(["boop.wav", "pickup.ogg", "pickup.mp3", "boop.wav"], 1):
        now = player.page.evaluate("ear.context.currentTime")
        player.page.wait_for_function(f"ear.context.currentTime > {now + 0.02}")
        beep(player, file=file)
        starts(player, count)
    player.engine.scene.destroy()
    player.step()
    heard = starts(player, 4)
    assert [start["seconds"] for start in heard] == pytest.approx([2, 0.27, 0.27, 2], abs=0.1)
    assert not any(start["stopped"] for start in heard)


def test_a_sound_that_ends_on_the_server_plays_its_tail_out(phone, game):
    player = listen(phone(game))
    music = player.find("music")
    music.looping = False
    play_music(player)
    starts(player, 1)
    player.step(1, dt=MUSIC)
    assert music.is_stopped
    assert [start["stopped"] for start in starts(player, 1)] == [False]


def test_a_private_layers_sound_reaches_only_its_player_and_ends_with_the_layer(phone, game):
    player = listen(phone(game))
    friend, hand = listen(player.invite()), Scene(player.engine)
    friend.player.add_layer(hand)
    Sound(hand, "boop.wav", looping=True).play()
    player.step()
    starts(friend, 1)
    beep(player)
    assert [start["seconds"] for start in starts(player, 1)] == [BEEP]
    friend.player.remove_layer(hand)
    player.step()
    assert [(s["seconds"], s["stopped"]) for s in starts(friend, 2)] == [
        (BOOP, True),
        (BEEP, False),
    ]


def test_muting_silences_at_once_and_unmuting_brings_back_only_the_music(phone, game):
    player = listen(phone(game))
    play_music(player, at=30)
    starts(player, 1)
    assert player.page.evaluate("tickwire.mute(true), ear.starts[0].stopped")
    beep(player)
    player.page.evaluate("tickwire.mute(false)")
    assert [start["seconds"] for start in starts(player, 2)] == [MUSIC, MUSIC]


@pytest.mark.parametrize(
    ("leave", "come_back"), [("drop", "restore"), ("background", "foreground")]
)
def test_a_page_that_is_away_falls_silent_while_the_room_plays_on(phone, game, leave, come_back):
    player = listen(phone(game))
    player.invite()
    play_music(player, at=30)
    starts(player, 1)
    getattr(player, leave)()
    assert starts(player, 1)[0]["stopped"]
    player.step(1, dt=20)
    getattr(player, come_back)()
    player.step()
    player.page.wait_for_function("ear.starts.some((s) => !s.stopped && s.offset >= 30)")


def test_effects_that_sat_in_a_stalled_socket_do_not_play_in_a_burst(tickwire_page, assets):
    engines, waited = [], threading.Event()

    def fire_into_the_stall(scene):
        clock = Entity(scene)
        for delay in 0, 0.1, 0.2:
            tween(clock, delay, then=lambda: play_sound(scene, "bip é #1.wav"))
        tween(clock, 1.8, then=waited.set)

    page = tickwire_page()
    page.add_init_script(path=EAR)
    fingers = Fingers(page)
    with serve(Game(engines.append, assets=assets)) as server, Proxy(server.port) as proxy:
        page.goto(proxy.url)
        page.wait_for_function(f"window.tickwire?.live && ear.decoded >= {SMALL_FILES}")
        fingers.press(100, 100).lift()
        page.wait_for_function("ear.context.state === 'running'")
        scene = server.call(lambda: engines[0].scene)
        proxy.stall()
        server.call(fire_into_the_stall, scene)
        assert waited.wait(60)
        proxy.restore()
        server.call(engines[0].on_update.add, "boop", lambda: play_sound(scene, "boop.wav"))
        page.wait_for_function("ear.starts.length > 0")
        assert {start["seconds"] for start in page.evaluate("ear.starts")} == {BOOP}
