"""Driven objects, steered cameras, and drags under them."""

import pytest
from pytest import approx

from tests.listening import listen, words
from tickwire import (
    Body2D,
    BodyType,
    Button,
    Camera,
    CameraType,
    Circle,
    DrawingPad,
    Game,
    Joystick,
    Key,
    Object,
    Scene,
    Scrollbar,
    ScrollView,
    Sprite,
    TouchArea,
)
from tickwire.lua import eval_lua


@pytest.fixture
def hud(player):
    layer = Scene(player.engine)
    player.player.add_layer(layer)
    return layer


@pytest.fixture
def ship(scene):
    return Circle(scene, 10, position=(100, 100))


@pytest.fixture
def stick(hud, ship):
    stick = Joystick(hud, position=(0, 400), size=(200, 200))
    stick.drive(ship, speed=120, bounds=(0, 0, 300, 300))
    return stick


def test_a_stick_drives_by_its_tilt_and_stops_where_it_was_cancelled(player, stick, ship):
    finger = player.press(stick)
    finger.move_by(50, 0)
    player.wait(0.5)
    assert (*ship.position, *stick.velocity) == approx((130, 100, 60, 0))
    finger.cancel()
    player.wait(0.5)
    assert (*ship.position, *stick.velocity) == approx((130, 100, 0, 0))


def test_all_of_a_driven_object_stays_in_bounds_and_a_pause_stops_it(player, stick, ship):
    player.press(stick).move_by(0, -200)
    player.engine.system_pause()
    player.wait(0.5)
    player.engine.system_resume()
    player.step()
    assert ship.y == approx(98)
    player.wait(1)
    assert ship.position == approx((100, 10))


def test_only_the_keys_of_a_player_who_has_the_stick_drive(player, hud, stick, ship):
    stick.visible = False
    player.invite().key_down(Key.S)
    player.key_down(Key.RIGHT)
    player.wait(0.5)
    player.blur()
    Scrollbar(hud).focused = True
    player.key_down(Key.LEFT)
    player.wait(0.5)
    assert ship.position == approx((160, 100))


def test_keys_do_not_drive_through_a_disabled_stick(player, stick, ship):
    stick.disabled = True
    player.key_down(Key.RIGHT)
    player.wait(0.5)
    assert ship.position == (100, 100)
    stick.disabled = False
    player.wait(0.5)
    assert ship.position == approx((160, 100))


def test_up_on_the_stick_is_up_on_the_screen_whatever_the_camera(player, scene, stick, ship):
    scene.camera = Camera(scene, rotation=30)
    ship.parent = Object(scene, rotation=70, scale=(-1, 1))
    before = player.locate(ship)
    player.press(stick).move_by(0, -200)
    player.wait(0.25)
    assert player.locate(ship) == approx(before - (0, 30))


def test_an_object_goes_to_the_finger_at_its_top_speed(player, hud, ship):
    TouchArea(hud, size=(360, 640)).drive(ship, speed=600, bounds=(0, 0, 360, 320))
    finger = player.press(at=(100, 600))
    player.step(6)
    assert ship.position == approx((100, 160))
    player.wait(1)
    assert ship.position == approx((100, 310))
    finger.move_to(300, 310)
    player.step()
    finger.cancel()
    player.wait(1)
    assert ship.position == approx((110, 310))


def test_a_destroyed_object_is_let_go(player, scene, stick, ship):
    scene.camera = Camera(scene)
    scene.camera.follow(ship)
    player.press(stick).move_by(50, 0)
    ship.destroy()
    player.step(2)
    assert stick.velocity == (0, 0)


@pytest.mark.parametrize("kind", list(CameraType))
def test_what_is_under_the_fingers_stays_under_them(player, scene, ship, kind):
    camera = scene.camera = Camera(scene, kind, rotation=25)
    camera.look_at((130, 150))
    camera.pan_and_zoom()
    heard, at = listen(player.engine, "on_touch_start", "on_touch_end"), player.locate(ship)
    player.pinch(at=at, start=100, end=200)
    player.drag(ship, by=(30, -40))
    assert (camera.zoom, *player.locate(ship)) == approx((2, at.x + 30, at.y - 40))
    assert len(heard) == 6


def test_a_steered_camera_keeps_to_its_bounds_and_zooms_and_leaves_widgets_alone(
    player, scene, hud
):
    camera = scene.camera = Camera(scene, CameraType.UI)
    camera.pan_and_zoom(bounds=(0, 0, 720, 1280), max_zoom=2)
    player.drag(Button(hud), by=(-50, -20))
    player.drag(at=(100, 300), by=(200, 200))
    assert camera.position == (0, 0)
    player.pinch(at=(180, 320), start=300, end=10)
    assert (camera.zoom, *camera.to_world((0, 0))) == approx((0.5, 0, 0))
    player.hover(at=(0, 0))
    player.scroll(0, 30)
    assert (camera.zoom, *camera.to_world((0, 0))) == approx((2, 0, 0))


def test_a_camera_follows_within_its_bounds_and_may_trail(player, scene, ship):
    camera = scene.camera = Camera(scene, CameraType.UI)
    camera.follow(ship, bounds=(0, 0, 2000, 640))
    assert player.locate(ship) == (100, 100)
    ship.x = 1000
    player.step()
    assert player.locate(ship) == (180, 100)
    camera.follow(ship, smoothing=0.5)
    ship.x = 1100
    player.wait(0.5)
    assert player.locate(ship).x == approx(180 + 36.79, abs=0.01)


def test_a_tap_just_after_a_pan_hits_what_the_page_showed_ahead(player, scene):
    scene.camera = Camera(scene, CameraType.UI)
    scene.camera.pan_and_zoom()
    heard = listen(Button(scene, size=(40, 40)), "on_click")
    player.step(2)
    player.lag(0.3)
    player.drag(at=(100, 300), by=(200, 0))
    player.step(6)
    player.tap(at=(220, 20))
    player.wait(0.5)
    assert words(heard) == ["click"]


def test_a_card_stays_under_a_still_finger_while_the_camera_scrolls(player, scene):
    camera = scene.camera = Camera(scene, rotation=20)
    camera.look_at((180, 320))
    outer = Object(scene, position=(180, 320), rotation=35, scale=(-2, 0.75))
    card = Sprite(scene, size=(40, 40), pivot=(0.5, 0.5), parent=outer, draggable=True)
    player.press(card).move_to(300, 320)
    for _ in range(3):
        camera.x += 40
        player.step()
    assert player.locate(card) == approx((300, 320))


def test_drag_bounds_hold_a_turned_and_mirrored_card(player, scene):
    card = Sprite(scene, size=(40, 20), position=(100, 100), rotation=90, scale=(-1, 1))
    card.draggable, card.drag_bounds = True, (0, 0, 200, 200)
    player.drag(card, by=(-90, -70))
    assert card.position == approx((20, 40))


def test_a_pointer_event_offers_the_objects_own_coordinates(player, scene):
    button = Button(scene, position=(200, 200), rotation=90, scale=2)
    player.tap(at=(180, 260))
    assert button.local_point == approx((30, 10))


def test_lua_declares_every_behaviour(player):
    eval_lua(
        player.engine,
        """
        local scene = Engine.scene
        list, pad, ship, trace = ScrollView(scene), DrawingPad(scene), Circle(scene), Lines(scene)
        list:setSize(100, 100)
        local row = Button(scene)
        row:setSize(80, 500)
        list:addChild(row)
        pad.position = Vector2(0, 300)
        pad.onStrokeEnd:add("note", function(stroke) last = stroke.points[1].x end)
        local area = TouchArea(scene)
        area.position = Vector2(150, 0)
        area:drive(ship, 600, Rect(0, 0, 200, 200))
        trace:append(Vector2(1, 2))
        """,
    )
    player.drag(at=(40, 90), by=(0, -50))
    player.tap(at=(7, 310))
    player.press(at=(300, 50))
    player.wait(1)
    facts = "pad:load(pad:save()) return {list.offset, last, #pad:getStrokes(), ship.position.x}"
    assert eval_lua(player.engine, facts) == [50, 7, 1, 184]
    eval_lua(
        player.engine,
        "local c = Camera(Engine.scene) c:activate() c:follow(ship) c:panAndZoom(true, 1, 2)",
    )
    player.pinch(at=(180, 320), start=20, end=200)
    assert player.engine.scene.camera.zoom == 2


def test_every_behaviour_replays_exactly_under_jitter(play, tmp_path):
    def setup(engine):
        scene, hud = engine.scene, Scene(engine)
        engine.add_scene_layer(hud)
        ship = Circle(scene, name="ship")
        scene.camera = Camera(scene)
        scene.camera.follow(ship, smoothing=0.2)
        scene.camera.pan_and_zoom()
        Joystick(hud, name="stick").drive(ship, speed=90)
        DrawingPad(hud, name="pad", position=(150, 0), size=(100, 100))
        Button(hud, parent=ScrollView(hud, name="list", y=150, size=(99, 99)), size=(99, 900))

    def outcome(player):
        ship, pad, view = map(player.find, ("ship", "pad", "list"))
        return ship.x, len(pad.save()), view.offset, player.engine.scene.camera.zoom - 1

    game = Game(setup, canvas=(360, 640))
    player = play(game)
    player.lag(0.12, 0.03)
    fingers = [player.press(name) for name in ("stick", "pad", "list")]
    player.pinch(at=(180, 500))
    for _ in range(8):
        for finger in fingers:
            finger.move_by(3, -5)
        player.step()
    for finger in fingers:
        finger.lift()
    player.wait(0.5)
    played = outcome(player)
    player.room.close()
    assert all(played)
    assert outcome(play.replay(game, player.room.save(tmp_path / "all.tickwire"))) == played


@pytest.mark.parametrize("kind", list(BodyType))
def test_an_object_with_a_body_is_driven_and_its_body_goes_with_it(
    player, scene, stick, ship, kind
):
    scene.physics.gravity_2d = (0, 0)
    body = Body2D(ship, kind)
    player.press(stick).move_by(100, 0)
    player.step(60)
    assert ship.x == approx(220, abs=3)
    assert body.position == approx(ship.position)


def test_a_driven_kinematic_body_strikes_what_is_in_its_way(player, scene, stick, ship):
    scene.physics.gravity_2d = (0, 0)
    Body2D(ship, BodyType.KINEMATIC)
    puck = Body2D(Circle(scene, 10, position=(150, 100)), BodyType.DYNAMIC)
    player.press(stick).move_by(100, 0)
    player.step(30)
    assert puck.linear_velocity.x == approx(120, abs=5)


def test_a_stick_lets_go_when_its_objects_scene_is_destroyed(player, stick):
    level = Scene(player.engine)
    player.engine.add_scene_layer(level)
    stick.drive(Circle(level, 10))
    player.key_down(Key.D)
    player.step(2)
    assert stick.heading.x == 1
    level.destroy()
    player.step()
    assert stick.heading == stick.velocity == (0, 0)
