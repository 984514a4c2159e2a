from pathlib import Path

from pytest import approx

from tickwire import Vector2, examples

GAME = Path(examples.__file__).parent / "platformer"


def start(opener, **options):
    player = opener(GAME, **options)
    player.step(5)
    return player, player.find("hero").get_body_2d()


def run(player, direction=1):
    stick = player.press("move")
    stick.move_by(50 * direction, 0)
    return stick


def test_two_thumbs_jump_through_a_ledge_and_run_until_one_is_cancelled(play_and_phone):
    player, hero = start(play_and_phone)
    jump = player.press("jump")
    player.step(50)
    assert hero.position == approx((120, 66 + 16), abs=1)
    assert player.find("score").text == "1 / 12"
    stick = run(player)
    jump.lift()
    player.step(10)
    assert hero.linear_velocity.x == approx(210)
    stick.cancel()
    player.step(10)
    assert hero.linear_velocity.x == approx(0, abs=0.01)


def test_the_page_draws_the_hero_where_physics_put_it(phone):
    player, hero = start(phone, device="landscape")
    hero.position = (480, 100)
    player.step(60)
    assert hero.position.y == approx(16, abs=1)
    assert player.pixel(*(player.locate("hero") + Vector2(0, 8))) == (0x4C, 0xC9, 0xF0)


def test_a_gate_lets_only_its_own_team_through(play):
    player, hero = start(play)
    hero.position = (590, 16)
    run(player)
    player.step(40)
    assert hero.position.x == approx(640 - 13, abs=2)
    hero.position = player.find_all("orb")[0].position
    player.step()
    hero.position = (590, 16)
    player.step(30)
    assert hero.position.x > 670


def test_a_harder_landing_is_louder(play):
    player, hero = start(play)
    for height in (40, 200):
        hero.position = (500, height)
        player.step(40)
    soft, hard = (cue.body for cue in player.cues)
    assert soft["file"] == hard["file"] == "thud.wav"
    assert soft["volume"] < hard["volume"] / 2


def test_the_last_coin_wins_and_a_jump_starts_again(play):
    player, hero = start(play)
    for coin in player.find_all("coin"):
        hero.position = coin.position
        player.step()
    assert player.find("score").text == "12 / 12"
    player.tap("jump")
    player.step()
    assert (player.find("score").text, len(player.find_all("coin"))) == ("0 / 12", 12)


def test_a_fall_into_the_pit_goes_back_to_the_start(play):
    player, hero = start(play)
    hero.position = (865, 0)
    player.step(60)
    assert hero.position == approx((120, 16), abs=1)


def test_the_keyboard_plays_too(play):
    player, hero = start(play, device="desktop")
    player.click("jump")  # The button has the focus now, and must not keep the arrows.
    player.step(60)
    player.key_down("right")
    player.key("space")
    player.step(15)
    assert hero.position.x > 150 and hero.position.y > 120


def test_a_run_through_the_crates_replays_exactly(play, tmp_path):
    player, hero = start(play)
    crate = player.find_all("crate")[0]
    stacked = crate.position
    run(player)
    for _ in range(4):
        player.step(45)
        player.tap("jump")
    assert crate.position.x > stacked.x + 1
    again = play.replay(GAME, player.room.save(tmp_path / "run.tickwire"))
    assert again.find("hero").get_body_2d().position == hero.position
