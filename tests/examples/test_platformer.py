import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image
from pytest import approx

from tickwire import Vector2, examples
from tickwire.testing import shake

GAME = Path(examples.__file__).parent / "platformer"
RUN = 110
GROUND = 9 * 16 + 9  # the hero's height while it stands at the start
TAKE_OFFS = (455, 545, 1155, 1225, 1295, 1375, 1575, 1645)


def start(opener, **options):
    player = opener(GAME, **options)
    player.step(5)
    return player, player.find("hero").get_body_2d()


def run(player, direction=1):
    stick = player.press("move")
    stick.move_by(50 * direction, 0)
    return stick


def put(player, hero, x, y, frames=30):
    hero.position, hero.linear_velocity = (x, y), (0, 0)
    player.step(frames)


def text(player, *names):
    return tuple(player.find(name).text for name in names)


def sounds(player):
    return [cue.body["file"] for cue in player.cues if "file" in cue.body]


def race(player, hero):
    """Play the whole level with two thumbs."""
    stick = run(player)
    for x in TAKE_OFFS:
        player.wait_until(lambda x=x: hero.position.x >= x)
        jump = player.press("jump")
        player.step(12)
        jump.lift()
    player.wait_until(lambda: player.find("ending").visible)
    stick.lift()


def test_two_thumbs_play_from_start_to_finish(play):
    player, hero = start(play)
    race(player, hero)
    title, time, best, haul = text(player, "title", "time", "best", "haul")
    assert (title, best) == ("You made it!", f"Best {time}")
    assert float(time.removeprefix("0:")) == approx(player.engine.time - 5 / 60, abs=0.05)
    assert int(haul.split()[0]) == 24 - len(player.find_all("coin")) > 12
    assert len(player.find_all("flames")) == 3
    assert "hit.wav" not in sounds(player) and "jump.wav" in sounds(player)


@pytest.mark.optin
def test_a_whole_run_replays_exactly(play, tmp_path):
    player, hero = start(play)
    race(player, hero)
    again = play.replay(GAME, player.room.save(tmp_path / "run.tickwire"))
    assert again.find("hero").get_body_2d().position == hero.position


def test_only_a_faster_run_replaces_the_best_and_the_next_visit_knows_it(play):
    player, hero = start(play)

    def finish_after(frames):
        player.tap("jump")
        player.step(frames)
        put(player, hero, *player.find("finish").position, frames=2)
        ending = text(player, "title", "time", "best")
        player.tap("again")
        player.step(5)
        return ending

    _, first, _ = finish_after(30)
    title, slower, best = finish_after(45)
    assert (title, best) == ("You made it!", f"Best {first}") and slower > first
    title, faster, best = finish_after(15)
    assert (title, best) == ("A new best!", f"Best {faster}") and faster < first
    assert text(player.revisit(), "goal") == (f"Beat {faster} to the flag",)


def test_starting_again_brings_back_the_coins_and_leaves_nothing_behind(play):
    player, hero = start(play)
    put(player, hero, *player.find_all("coin")[0].position, frames=2)
    assert text(player, "score") == ("1 / 24",)
    player.key("r")
    player.step(5)
    assert text(player, "score", "clock") == ("0 / 24", "0:00")
    assert [len(player.find_all(name)) for name in ("coin", "plank", "level")] == [24, 18, 1]
    assert hero.position == approx((72, GROUND), abs=1)


def test_two_thumbs_jump_through_a_ledge_and_run_until_one_is_cancelled(play_and_phone):
    player, hero = start(play_and_phone)
    put(player, hero, 120, GROUND, frames=5)
    jump = player.press("jump")
    player.step(45)
    assert hero.position == approx((120, GROUND + 32), abs=1)
    stick = run(player)
    jump.lift()
    player.step(10)
    assert hero.linear_velocity.x == approx(RUN)
    stick.cancel()
    player.step(10)
    assert hero.linear_velocity.x == approx(0, abs=0.01)


@pytest.mark.parametrize("x", [350, 690])
def test_the_hero_stands_still_on_a_slope(play, x):
    player, hero = start(play)
    put(player, hero, x, GROUND + 32)
    landed = hero.position
    player.step(20)
    assert GROUND + 5 < landed.y < GROUND + 30
    assert hero.position == approx(landed, abs=0.5)


@pytest.mark.parametrize("x", [488, 576], ids=["spikes", "water"])
def test_a_hazard_sends_the_hero_back_to_the_last_campfire(play, x):
    player, hero = start(play)
    put(player, hero, x, GROUND + 10, frames=70)
    assert hero.position == approx((72, GROUND), abs=1)
    campfire = player.find_all("campfire")[0].position
    put(player, hero, *campfire, frames=2)
    put(player, hero, x, GROUND + 10, frames=70)
    assert hero.position == approx(campfire, abs=2)
    assert sounds(player).count("hit.wav") == 2


def test_the_bridge_gives_under_the_hero_and_sleeps_once_left_alone(play):
    player, hero = start(play)
    plank = player.find_all("plank")[2]
    player.wait_until(lambda: not plank.get_body_2d().awake)
    hung = plank.position
    put(player, hero, hung.x, hung.y + 20, frames=90)
    assert 2 < hung.y - plank.position.y < 16
    assert hero.position.y == approx(plank.position.y + 11, abs=3)
    put(player, hero, 72, GROUND)
    player.wait_until(lambda: not plank.get_body_2d().awake)


@pytest.mark.parametrize("device", ["iphone", "landscape"])
def test_the_camera_shows_a_large_hero_and_stays_inside_the_level(play, device):
    player, hero = start(play, device=device)
    camera, canvas = player.engine.scene.camera, player.engine.canvas_size
    assert camera.zoom >= 2
    for x, frames in ((8, 20), (2230, 60)):
        put(player, hero, x, 240, frames)
        (left, top), (right, bottom) = camera.to_world((0, 0)), camera.to_world(canvas)
        assert -0.01 < left < x < right < 2240.01
        assert -0.01 < bottom < hero.position.y < top < 448.01
    player.rotate()
    player.step()
    assert camera.to_world(player.engine.canvas_size).x < 2240.01


def test_the_page_draws_the_hero_where_physics_put_it(phone):
    player, hero = start(phone, device="landscape")
    put(player, hero, 90, GROUND + 2, frames=12)
    assert player.pixel(*(player.locate("hero") + Vector2(-3, -3))) == (0xFF, 0x8F, 0x3C)


def test_a_desktop_is_told_the_keys_and_has_no_stick_until_it_is_touched(play):
    player, hero = start(play, device="desktop")
    assert "Space jumps" in player.find("keys").text
    assert not player.find("move").visible
    player.key_down("right")
    player.key("space")
    player.step(15)
    assert hero.position.x > 90 and hero.position.y > GROUND + 20
    player.tap(at=(600, 400))
    assert player.find("move").visible
    assert "thumb" in player.find("keys").text


@pytest.mark.optin
def test_shaking_finds_no_stuck_input():
    report = shake(GAME, trials=4, check=False)
    assert (report.findings, report.unrepeatable) == ([], [])


@pytest.mark.optin
def test_tiled_opens_the_level(tmp_path):
    assert shutil.which("tmxrasterizer"), "Install Tiled."
    picture = tmp_path / "level.png"
    command = ["tmxrasterizer", "-platform", "offscreen", GAME / "assets/level.tmx", picture]
    subprocess.run(command, check=True)
    with Image.open(picture) as level:
        assert level.size == (2240, 448)
        assert level.convert("RGB").getpixel((72, 19 * 16)) == (0xB4, 0xF0, 0x7A)
