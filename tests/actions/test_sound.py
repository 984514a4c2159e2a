import struct
from random import Random
from shutil import copy

import pytest

from tickwire import (
    AssetError,
    DestroyedError,
    Engine,
    Game,
    Scene,
    Sound,
    SoundComponent,
    TickwireError,
    play_sound,
)


@pytest.fixture
def sound(engine):
    return Sound(engine.scene, "second.wav")


def test_a_sound_starts_in_the_next_update_and_stops_at_its_end(sound, run, listen):
    heard = listen(sound.get_component(SoundComponent))
    sound.play()
    assert (sound.is_stopped, heard, sound.length) == (True, [], 1)
    assert run(5, lambda: sound.playing_time) == [0, 0.25, 0.5, 0.75, 0]
    assert (sound.is_stopped, heard) == (True, ["start", "stop"])


@pytest.mark.parametrize(
    ("before", "requests", "events", "time"),
    [
        ([], ["pause"], ["pause"], 0.25),
        (["pause"], ["play"], ["start"], 0.25),
        ([], ["play"], ["start"], 0),
        ([], ["play", "stop"], ["stop"], 0),
        (["pause"], ["stop", "play"], ["start"], 0),
        (["stop"], ["pause"], [], 0),
        (["stop"], ["stop"], [], 0),
    ],
)
def test_the_last_request_wins_if_it_applies(sound, run, listen, before, requests, events, time):
    sound.play()
    run(2)
    for group in filter(None, (before, requests)):
        heard = listen(sound)
        for request in group:
            getattr(sound, request)()
        run()
    assert (heard, sound.playing_time) == (events, time)


def test_a_loop_returns_to_its_looping_point_without_events(sound, run, listen):
    heard = listen(sound)
    sound.looping, sound.looping_point, sound.speed = True, 0.5, 1.5
    sound.play()
    sound.seek(0.25)
    assert run(4, lambda: sound.playing_time) == [0.25, 0.625, 0.5, 0.875]
    assert heard == ["start"]


def test_a_slow_frame_counts_in_full_because_browsers_play_on(engine, sound, run):
    sound.play()
    run()
    engine.system_update(0.75)
    assert sound.playing_time == 0.75


def test_system_pause_holds_a_sound_and_pausing_game_events_does_not(engine, sound, run, listen):
    heard = listen(sound)
    sound.play()
    engine.pause_game_events(True)
    run(2)
    engine.system_pause()
    run(9)
    engine.system_resume()
    assert (run(1, lambda: sound.playing_time), heard) == ([0.5], ["start"])


@pytest.mark.parametrize("name", ["pickup.ogg", "pickup.mp3"])
@pytest.mark.parametrize("rename", [str, str.upper, lambda name: f"Pièce d'or {name}"])
def test_compressed_sounds_are_measured_whatever_their_name(assets, tmp_path, name, rename):
    copy(assets / name, tmp_path / rename(name))
    # An MP3 is padded out to whole frames.
    assert 0.269 < Sound(Engine(assets=tmp_path).scene, rename(name)).length < 0.4


@pytest.mark.parametrize(
    ("name", "misnamed"),
    [("second.wav", "a.mp3"), ("pickup.ogg", "a.mp3"), ("pickup.mp3", "a.wav")],
)
def test_a_file_is_measured_by_its_content_and_not_its_suffix(
    engine, assets, tmp_path, name, misnamed
):
    copy(assets / name, tmp_path / misnamed)
    length = Sound(Engine(assets=tmp_path).scene, misnamed).length
    assert length == Sound(engine.scene, name).length


def wav(codec=1, bits=16, claimed=16000, held=16000):
    """A mono file at 8 kHz, of which 16,000 bytes are a second at 16 bits."""
    form = struct.pack("<IHHIIHH", 16, codec, 1, 8000, 1000 * bits, max(1, bits // 8), bits)
    form += b"" if codec == 1 else b"fact" + struct.pack("<II", 4, 8000)
    body = b"WAVEfmt " + form + b"data" + struct.pack("<I", claimed) + bytes(held)
    return b"RIFF" + struct.pack("<I", 36 + claimed) + body


@pytest.mark.parametrize(("claimed", "held", "seconds"), [(2**31, 16000, 1), (16000, 8000, 0.5)])
def test_a_wav_from_a_pipe_or_cut_short_lasts_as_long_as_its_audio(
    tmp_path, claimed, held, seconds
):
    (tmp_path / "a.wav").write_bytes(wav(claimed=claimed, held=held))
    assert Sound(Engine(assets=tmp_path).scene, "a.wav").length == seconds


@pytest.mark.parametrize(("codec", "bits"), [(0x11, 4), (3, 64)], ids=["ADPCM", "doubles"])
def test_a_wav_that_browsers_cannot_decode_is_refused(tmp_path, codec, bits):
    (tmp_path / "a.wav").write_bytes(wav(codec, bits))
    with pytest.raises(AssetError, match=r"browsers cannot play.*16-bit PCM"):
        Sound(Engine(assets=tmp_path).scene, "a.wav")


@pytest.mark.parametrize("suffix", ["wav", "ogg", "mp3"])
@pytest.mark.parametrize(
    "content",
    [b"", b"RIFF", b"<html>Not found</html>" * 50, wav(held=0), Random(1).randbytes(50_000)],
    ids=["empty", "stub", "page", "header", "noise"],
)
def test_a_damaged_file_is_named_and_leaves_no_sound(tmp_path, suffix, content):
    (tmp_path / f"boom.{suffix}").write_bytes(content)
    scene = Engine(assets=tmp_path).scene
    with pytest.raises(AssetError, match=rf"boom\.{suffix} is damaged"):
        Sound(scene, f"boom.{suffix}")
    assert scene.entities == ()


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("Second.wav", "letter case differs from 'second.wav'"),
        ("secnod.wav", "Did you mean 'second.wav'"),
        ("sheet.png", "is not a WAV, OGG or MP3"),
    ],
)
@pytest.mark.parametrize("use", [Sound, play_sound])
def test_a_wrong_name_is_explained(engine, use, name, message):
    with pytest.raises(AssetError, match=message):
        use(engine.scene, name)


def test_a_sound_with_no_file_or_no_life_says_so(sound):
    sound.destroy_sound()
    with pytest.raises(TickwireError, match="Call load_sound"):
        sound.play()
    sound.destroy()
    with pytest.raises(DestroyedError):
        sound.stop()


@pytest.fixture
def player(play, assets):
    return play(Game(lambda engine: engine.scene, assets=assets, max_players=2))


def effects(visitor):
    return [cue.body["file"] for cue in visitor.cues]


def test_an_effect_reaches_those_who_see_its_scene_or_one_player(player):
    friend, hand = player.invite(), Scene(player.engine)
    friend.player.add_layer(hand)
    play_sound(player.engine.scene, "second.wav")
    play_sound(hand, "pickup.ogg")
    play_sound(player.player, "pickup.mp3")
    player.step()
    assert effects(player) == ["second.wav", "pickup.mp3"]
    assert effects(friend) == ["second.wav", "pickup.ogg"]


@pytest.mark.parametrize(
    ("leave", "come_back"), [("drop", "restore"), ("background", "foreground")]
)
def test_effects_that_a_player_missed_are_never_sent(player, leave, come_back):
    player.invite()
    getattr(player, leave)()
    play_sound(player.engine.scene, "second.wav")
    player.step()
    getattr(player, come_back)()
    play_sound(player.engine.scene, "pickup.ogg")
    player.step()
    assert effects(player) == ["pickup.ogg"]
