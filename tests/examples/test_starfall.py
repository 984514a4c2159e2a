import pytest

from tickwire import Key, Vector2
from tickwire.examples.starfall.fleet import DRONE
from tickwire.examples.starfall.game import game
from tickwire.testing import Device


def start(launch, **options):
    player = launch(game, **options)
    player.tap("play")
    player.step(2)
    return player


def newest_shot(player):
    return max((shot.entity for shot in player.find_all("shot")), default=0)


def is_firing(player):
    before = newest_shot(player)
    player.step(12)
    return newest_shot(player) > before


def is_flying(player):
    player.step(45)
    return player.find("ship").velocity.length() > 5


@pytest.mark.parametrize("cancelled", ["move", "fire", "both"])
def test_a_cancelled_thumb_releases_only_its_own_action(play_and_phone, cancelled):
    player = start(play_and_phone)
    thumbs = {name: player.press(name) for name in ("move", "fire")}
    thumbs["move"].move_by(0, -20)
    thumbs["fire"].move_by(0, -40)
    assert is_firing(player)
    player.cancel_all() if cancelled == "both" else thumbs[cancelled].cancel()
    assert (is_flying(player), is_firing(player)) == (cancelled == "fire", cancelled == "move")


@pytest.mark.parametrize("device", ["phone", "landscape"])
def test_the_ship_is_drawn_where_the_thumb_flies_it(phone, device):
    player = start(phone, device=device)
    ship = player.find("ship")
    home = ship.position
    assert player.pixel(*home) == (0x4C, 0xC9, 0xF0)
    player.press("move").move_by(60, 0)
    player.step(30)
    assert ship.x > home.x + 70
    assert player.pixel(*ship.position) == (0x4C, 0xC9, 0xF0) != player.pixel(*home)


def test_it_plays_with_keyboard_and_mouse(play_and_phone):
    player = play_and_phone(game, device="desktop")
    player.click("play")
    player.step(2)
    ship = player.find("ship")
    home = ship.position
    player.key_down(Key.W)
    player.hover(at=(home.x - 200, home.y))
    player.mouse_down()
    assert is_firing(player)
    assert ship.y < home.y and player.find("shot").velocity.x < 0
    player.blur()
    assert not is_flying(player) and not is_firing(player)


def test_a_round_scores_ends_saves_a_name_and_restarts(play_and_phone):
    player = start(play_and_phone)
    player.wait_until(lambda: player.find_all("enemy"))
    enemy = player.find("enemy")
    way = (enemy.position - player.find("ship").position).normalized()
    fire = player.press("fire")
    fire.move_by(*way * 50)
    player.wait(1.2)
    assert not enemy.alive and player.find("score").text == str(DRONE.points)
    fire.lift()
    player.wait(25)
    assert player.find("final score").text == str(DRONE.points)
    player.tap("name")
    player.type("<b>Zoë")
    player.tap("play again")
    player.step(2)
    assert player.find("score").text == "0"
    assert player.revisit().find("best").text == f"Best: {DRONE.points} by <b>Zoë"


@pytest.mark.parametrize("hidden", [False, True], ids=["the button", "a hidden page"])
def test_pausing_freezes_the_round_and_lets_go_of_the_sticks(play, hidden):
    player = start(play)
    player.press("move").move_by(40, 0)
    player.step(5)
    if hidden:
        player.background()
        player.foreground()
    else:
        player.tap("pause")
    place = player.find("ship").position
    player.step(30)
    assert player.find("ship").position == place
    player.tap("resume")
    assert player.find("move").value == Vector2() and not player.engine.paused


def score_once(player):
    player.wait_until(lambda: player.find_all("enemy"))
    way = (player.find("enemy").position - player.find("ship").position).normalized()
    player.press("fire").move_by(*way * 50)
    player.wait_until(lambda: player.find("score").text != "0")


@pytest.mark.parametrize("way_out", ["leave", "drop", "background"])
def test_a_record_reaches_another_phone_however_the_player_leaves(play_and_phone, way_out):
    player = start(play_and_phone, settings={"name": "<i>Zoë"})
    other = player.stranger()
    other.tap("leaderboard")
    other.step(2)
    assert other.find_all("row 1") == []
    score_once(player)
    getattr(player, way_out)()
    other.step(2)
    assert [cell.text for cell in other.find_all("row 1")] == ["1", "<i>Zoë", str(DRONE.points)]


def is_paused(player):
    shown = bool(player.find_all("resume"))
    assert shown == player.engine.paused
    return shown


def test_turning_the_phone_pauses_a_round_and_nothing_else(play):
    player = play(game)
    player.rotate()
    assert not is_paused(player)
    player.tap("play")
    player.step(2)
    for _ in range(2):
        player.rotate()
        player.step(2)
        assert is_paused(player) and min(player.engine.canvas_size) == 420
        player.tap("resume")
        player.step(2)
        assert not is_paused(player)


def test_a_browser_bar_that_slides_away_does_not_pause(play):
    player = start(play)
    player.engine.system_view_changed(360, 700)
    player.step(2)
    assert not is_paused(player)


@pytest.mark.parametrize("key", [Key.ESCAPE, Key.P])
def test_a_key_pauses_and_resumes_once_however_long_it_is_held(play, key):
    player = start(play, device="desktop")
    for paused in (True, False, True):
        for _ in range(3):
            player.key_down(key)
            player.step()
            assert is_paused(player) == paused
        player.key_up(key)


@pytest.mark.parametrize("device", [Device(280, 500), "phone", "iphone", "tablet", "desktop"])
def test_the_pause_button_is_a_thumb_wide_and_beside_the_demo_menu(play, device):
    player = start(play, device=device)
    for _ in range(2):
        view, button = player.player.view, player.find("pause")
        corner = view.to_screen((view.safe_area.x + view.safe_area.width, view.safe_area.y))
        near, far = (view.to_screen(button.position + by) for by in ((0, 0), button.size))
        assert far.x < corner.x - 50 and near.y > corner.y
        assert far.x - near.x == pytest.approx(44)
        player.rotate()
        player.step()
