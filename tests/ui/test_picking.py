import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.listening import listen, words
from tests.ui.blank import DRAGS
from tickwire import (
    AnchorPreset,
    Button,
    Camera,
    CameraType,
    Circle,
    Engine,
    Image,
    Object,
    Panel,
    Polygon,
    Sprite,
    UIEventState,
)

NUMBERS = st.floats(-200, 200)
SCALES = st.sampled_from([-2, -0.5, 0.5, 1, 3])
POSES = st.fixed_dictionaries(
    {
        "position": st.tuples(NUMBERS, NUMBERS),
        "rotation": NUMBERS,
        "scale": st.tuples(SCALES, SCALES),
    }
)
SHARES = st.sampled_from([-0.02, 0, 0.5, 1, 1.02])


@settings(max_examples=60)
@given(POSES, POSES, POSES, st.sampled_from(CameraType), SHARES, SHARES)
def test_what_is_drawn_is_what_is_hit(lens, outer, own, kind, across, down):
    engine = Engine()
    engine.allow_events_out_canvas = True
    scene = engine.scene
    scene.camera = camera = Camera(scene, kind, **lens)
    scene.ui_events, camera.zoom = UIEventState.ENABLED, 1.5
    button = Button(scene, size=(80, 40), pivot=(0.25, 1), parent=Object(scene, **outer), **own)
    local = ((across - 0.25) * 80, (down - 1) * 40)
    engine.system_touch_start(0, *camera.to_canvas(button.world_transform.apply(local)))
    assert button.pressed == (0 <= across <= 1 and 0 <= down <= 1)


def test_each_player_hits_through_their_own_camera(player, scene):
    button, friend = Button(scene, position=(1000, 0)), player.invite()
    friend.player.camera = Camera(scene, CameraType.UI, position=(1000, 0))
    player.press(at=(10, 10))
    assert not button.pressed
    friend.press(at=(10, 10))
    assert button.pressed


def test_the_topmost_wins_as_the_order_changes(player, scene):
    group = Object(scene)
    low, high = Button(scene, parent=group), Button(scene)

    def winner():
        finger = player.press(at=(10, 10))
        pressed = [button for button in (low, high) if button.pressed]
        finger.lift()
        return pressed

    assert winner() == [high]
    group.bring_to_front()
    assert winner() == [low]
    high.z = 1
    assert winner() == [high]
    high.scale = 0
    assert winner() == [low]


def test_a_panel_cuts_off_its_children(player, scene):
    panel = Panel(scene, position=(0, 100), size=(100, 100), can_move=False)
    button = Button(scene, size=(300, 300), parent=Object(scene, parent=panel))
    for point, hit in [((50, 120), False), ((150, 170), False), ((50, 170), True)]:
        player.press(at=point)
        assert button.pressed == hit


@pytest.mark.parametrize(
    "make",
    [
        lambda s: Circle(s, 50, position=(50, 50)),
        lambda s: Polygon(s, [(0, 0), (100, 0), (0, 100)]),
    ],
)
def test_a_shape_is_hit_inside_its_outline_and_not_its_box(player, scene, make):
    heard = listen(make(scene).ui, "on_click")
    player.tap(at=(95, 95))
    player.tap(at=(30, 30))
    assert heard == [("click", 30, 30)]


def test_a_drag_keeps_its_grip_under_a_game_camera_and_a_scaled_parent(player, scene):
    scene.camera = Camera(scene)
    card = Sprite(scene, position=(50, 50), parent=Object(scene, scale=2), draggable=True)
    heard = listen(card.ui, *DRAGS)
    player.drag(card, by=(40, -20), steps=1)
    assert card.position == (70, 60)
    assert words(heard) == ["drag_start", "drag", "drag_end"]


def test_a_drag_keeps_to_its_axis_and_bounds(player, scene):
    disc = Circle(scene, 20, position=(100, 100), draggable=True)
    disc.drag_bounds = (0, 0, 200, 200)
    player.drag(disc, by=(200, -95))
    assert disc.position == (180, 20)
    disc.drag_axis = "y"
    player.drag(disc, by=(-50, 50))
    assert disc.position == (180, 70)


def test_a_cancelled_drag_goes_home_and_a_second_finger_cannot_steal_it(player, scene):
    card = Image(scene, position=(100, 100), size=(80, 80), draggable=True)
    first, second = player.press(card), player.press(card)
    first.move_by(10, 0)
    second.move_by(0, 50)
    assert card.position == (110, 100)
    first.cancel()
    assert card.position == (100, 100)


def test_a_dragged_object_with_anchors_stays_where_it_is_dropped(player, scene):
    button = Button(scene, anchor_preset=AnchorPreset.TOP_RIGHT, draggable=True)
    player.step()
    finger = player.press(button)
    finger.move_by(-30, 40)
    assert button.pressed
    finger.lift()
    button.height = 60
    player.step()
    assert (button.position, button.pressed) == ((170, 40), False)
