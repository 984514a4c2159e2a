from tickwire.examples.tower import towers
from tickwire.examples.tower.game import game
from tickwire.testing import Device


def height(brick):
    return brick.position.y


def knock_down(player):
    """Aim at the lower half of what still stands, until the level ends."""
    while not player.find_all("news"):
        standing = sorted((b for b in player.find_all("brick") if height(b) > 0), key=height)
        player.tap(standing[len(standing) // 3])
        player.step(10, dt=0.25)


def test_taps_knock_the_tower_out_of_the_picture(phone):
    # With no graphics card each frame is slow to draw, so the screen is small.
    player = phone(game, device=Device(240, 400))
    top = max(player.find_all("brick"), key=height)
    spot = player.locate(top)
    red, green, blue = player.pixel(*spot)
    assert red > 150 and red > green + 40
    knock_down(player)
    assert player.find("news").text == "Down it goes!"
    red, green, blue = player.pixel(*spot)
    assert red < 90 and blue > red
    player.tap("go")
    assert player.page.get_by_text("Level 2").count() == 1


def test_a_drag_orbits_and_neither_it_nor_a_cancelled_touch_throws(play):
    player = play(game)
    camera = player.find("brick").scene.camera
    before = camera.position
    player.press("brick").cancel()
    player.drag(at=(200, 300), by=(100, 0))
    assert not player.find_all("ball")
    assert camera.position.x < before.x - 3
    player.tap("brick")
    assert len(player.find_all("ball")) == 1


def test_missing_with_every_ball_offers_the_same_level_again(play):
    player = play(game, settings={"level": 2})
    for _ in range(8):
        player.tap(at=(410, 100))
    assert len(player.find_all("ball")) == 6
    player.wait_until(lambda: player.find_all("news"))
    assert player.find("news").text == "Out of balls"
    player.tap("go")
    assert (player.find("level").text, player.find_all("news")) == ("Level 2", [])


def test_every_tower_stands_by_itself_and_falls_asleep(play):
    for level in range(1, len(towers.TOWERS) + 1):
        player = play(game, settings={"level": level})
        built = {brick: brick.position for brick in player.find_all("brick")}
        player.step(12, dt=0.25)
        assert not any(brick.get_body_3d().active for brick in built)
        assert max(brick.position.distance(place) for brick, place in built.items()) < 0.2


def test_a_pinch_throws_nothing(play):
    player = play(game)
    first, second = player.press(at=(150, 300)), player.press(at=(250, 300))
    first.move_by(-40, 0)
    first.lift()
    second.lift()
    assert not player.find_all("ball")


def test_a_level_is_not_lost_while_a_brick_still_moves(play):
    player = play(game)
    for _ in range(6):
        player.tap(at=(410, 100))
    body = max(player.find_all("brick"), key=height).get_body_3d()
    for _ in range(48):
        body.linear_velocity = (0, 2, 0)
        player.step(dt=0.25)
    assert not player.find_all("news")
    player.wait_until(lambda: player.find_all("news"), seconds=30)


def test_a_later_level_has_a_way_back_to_the_first(play):
    player = play(game, settings={"level": 3})
    player.tap("start over")
    assert player.revisit().find("level").text == "Level 1"
