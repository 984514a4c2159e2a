import sys

import pytest

from tests.ui.blank import blank
from tickwire import (
    AnchorPreset,
    Button,
    Camera,
    Circle,
    Container,
    ContainerType,
    Engine,
    Image,
    Panel,
    Scaling,
    Scene,
    Sprite,
    Text,
)


def box(widget):
    return (*widget.position, *widget.size)


@pytest.mark.parametrize(
    ("preset", "expected"),
    {
        "TOP_LEFT": (0, 0, 60, 40),
        "TOP_RIGHT": (300, 0, 60, 40),
        "BOTTOM_LEFT": (0, 600, 60, 40),
        "BOTTOM_RIGHT": (300, 600, 60, 40),
        "CENTER_LEFT": (0, 300, 60, 40),
        "CENTER_TOP": (150, 0, 60, 40),
        "CENTER_RIGHT": (300, 300, 60, 40),
        "CENTER_BOTTOM": (150, 600, 60, 40),
        "CENTER": (150, 300, 60, 40),
        "LEFT_WIDE": (0, 0, 60, 640),
        "TOP_WIDE": (0, 0, 360, 40),
        "RIGHT_WIDE": (300, 0, 60, 640),
        "BOTTOM_WIDE": (0, 600, 360, 40),
        "VERTICAL_CENTER_WIDE": (150, 0, 60, 640),
        "HORIZONTAL_CENTER_WIDE": (0, 300, 360, 40),
        "FULL_LAYOUT": (0, 0, 360, 640),
    }.items(),
)
def test_a_preset_places_a_box_whatever_came_before(player, scene, preset, expected):
    text = Text(scene, size=(60, 40), anchor_preset=AnchorPreset.FULL_LAYOUT)
    player.step()
    text.anchor_preset = AnchorPreset[preset]
    player.step()
    assert (box(text), text.anchor_preset.name) == (expected, preset)


def test_each_edge_is_its_point_plus_its_offset_within_a_nine_patchs_border(player, scene):
    frame = Image(scene, size=(220, 120), patch_margin=10)
    child = Sprite(scene, parent=frame, position_offset=(1, 2))
    child.layout.anchor_points, child.layout.anchor_offsets = (0.5, 0, 1, 1), (5, 5, -5, -5)
    player.step()
    assert box(child) == (116, 17, 90, 90)
    frame.width = 420
    player.step()
    assert box(child) == (216, 17, 190, 90)


def test_a_pivot_or_a_centre_does_not_change_where_a_thing_appears(player, scene):
    corner = {"anchor_preset": AnchorPreset.BOTTOM_RIGHT}
    disc, square = Circle(scene, 20, **corner), Sprite(scene, pivot=(0.5, 1), **corner)
    player.step()
    assert (disc.position, square.position) == ((340, 620), (344, 640))


def test_top_is_still_the_top_when_y_is_up(player, scene):
    scene.camera = Camera(scene)
    column = Container(scene, anchor_preset=AnchorPreset.TOP_LEFT, position_offset=(0, 10))
    first, second = Sprite(scene, parent=column), Sprite(scene, parent=column)
    player.step()
    assert (player.locate(first), player.locate(second)) == ((16, 26), (16, 58))


def test_anchors_keep_clear_of_the_notch_and_follow_a_rotation(play):
    player = play(blank(scaling=Scaling.NATIVE, max_players=1), device="iphone")
    scene = player.engine.scene
    hud, backdrop = (Image(scene, anchor_preset=AnchorPreset.FULL_LAYOUT) for _ in range(2))
    backdrop.layout.ignore_safe_area = True
    player.step()
    assert (box(hud), box(backdrop)) == ((0, 47, 390, 763), (0, 0, 390, 844))
    player.rotate()
    assert (box(hud), box(backdrop)) == (player.engine.safe_area, (0, 0, 844, 390))


def test_a_scene_is_safe_for_all_who_see_it(play):
    player = play(blank(scaling=Scaling.STRETCH))
    private = Scene(player.engine)
    player.player.add_layer(private)
    shared, own = (
        Text(s, anchor_preset=AnchorPreset.TOP_LEFT)
        for s in (*player.engine.scenes, *player.player.layers)
    )
    friend = player.invite(device="iphone")
    assert (shared.y, own.y) == (pytest.approx(47 * 640 / 844), 0)
    friend.leave()
    assert shared.y == 0


def test_a_panels_children_are_anchored_below_its_header(player, scene):
    child = Image(
        scene, parent=Panel(scene, size=(200, 144)), anchor_preset=AnchorPreset.FULL_LAYOUT
    )
    player.step()
    assert box(child) == (0, 44, 200, 100)


def test_cells_share_the_room_but_an_oversized_or_fixed_child_keeps_its_size(player, scene):
    row = Container(scene, ContainerType.HORIZONTAL, size=(330, 50), spacing=10)
    children = [
        Image(scene, size=(width, 10), parent=row, anchor_preset=AnchorPreset.FULL_LAYOUT)
        for width in (10, 150, 10, 30)
    ]
    children[3].layout.expand = False
    player.step()
    spans = [(child.x, child.width) for child in children]
    assert spans == [(0, 60), (70, 150), (230, 60), (300, 30)]


def test_a_container_fits_its_content_as_children_hide_leave_and_die(player, scene):
    menu = Container(scene, anchor_preset=AnchorPreset.CENTER)
    inner = Container(scene, parent=menu)
    one, two, three, last = (Button(scene, size=(100, 40), parent=inner) for _ in range(4))
    changes = [lambda: None, one.destroy, lambda: setattr(two, "visible", False)]
    for count, change in enumerate([*changes, lambda: setattr(three, "parent", None)]):
        change()
        player.step()
        assert box(menu) == (130, 240 + 20 * count, 100, 160 - 40 * count)
        assert last.y == 120 - 40 * count


def test_a_wrapping_container_makes_a_grid_of_its_largest_child(player, scene):
    grid = Container(scene, ContainerType.HORIZONTAL_WRAP, size=(130, 0), spacing=5)
    tiles = [Image(scene, size=(side, side), parent=grid) for side in (10, 50, 10)]
    assert grid.content_size == (105, 105)
    assert [tile.position for tile in tiles] == [(0, 0), (55, 0), (0, 55)]
    grid.type, grid.size = ContainerType.VERTICAL_WRAP, (0, 100)
    grid.wrap_cell_height, grid.use_all_wrap_space = 40, True
    grid.resize()
    assert [tile.position for tile in tiles] == [(0, 0), (0, 52.5), (55, 0)]


def calls_made(work):
    count = 0

    def tally(frame, event, argument):
        nonlocal count
        count += 1

    sys.setprofile(tally)
    try:
        work()
    finally:
        sys.setprofile(None)
    return count


def costs(widgets):
    engine = Engine()
    column = Container(engine.scene, anchor_preset=AnchorPreset.TOP_LEFT)

    def build_and_tap():
        for _ in range(widgets):
            Button(engine.scene, parent=column)
        engine.system_touch_start(0, 5, 5)

    building = calls_made(build_and_tap)
    engine.system_draw(0)
    return building, calls_made(lambda: engine.system_draw(0)), calls_made(column.destroy)


def test_work_grows_in_step_with_the_widgets_and_a_still_frame_does_none():
    costs(1)
    (build, idle, destroy), (build_more, idle_more, destroy_more) = costs(30), costs(300)
    assert idle_more == idle
    assert build_more <= 12 * build
    assert destroy_more <= 12 * destroy


def test_text_with_no_size_is_aligned_as_it_is_anchored_unless_told_otherwise(play):
    player = play(blank())
    scene = player.engine.scene
    score = Text(scene, "0 : 0", anchor_preset=AnchorPreset.CENTER_TOP)
    told = Text(scene, "0 : 0", anchor_preset=AnchorPreset.CENTER, align="left")
    boxed = Text(scene, "0 : 0", anchor_preset=AnchorPreset.CENTER, size=(90, 30))
    player.step()
    alignments = [(text.align, text.vertical_align) for text in (score, told, boxed)]
    assert alignments == [("center", "top"), ("left", "middle"), ("left", "top")]
    score.anchor_preset = AnchorPreset.BOTTOM_RIGHT
    player.step()
    assert (score.align, score.vertical_align) == ("right", "bottom")


def test_text_with_no_size_takes_room_for_its_lines_in_a_container(play):
    player = play(blank())
    menu = Container(player.engine.scene)
    title = Text(menu.scene, "Sumo", font_size=40, parent=menu, anchor_preset=AnchorPreset.CENTER)
    start = Button(menu.scene, "Start", parent=menu)
    player.step()
    assert (title.x, title.align, start.y) == (80, "center", 50)
    title.text = "Sumo\nfor two"
    player.step()
    assert start.y == 100
