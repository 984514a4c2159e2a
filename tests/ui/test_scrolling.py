import pytest

from tests.listening import listen, words
from tests.ui.blank import BUTTON, CLICKS, POINTER
from tickwire import (
    Button,
    Camera,
    Container,
    Key,
    Panel,
    Scrollbar,
    ScrollView,
    Sprite,
    UIEventState,
)
from tickwire.protocol import client


def make_list(scene, count=40, **options):
    view = ScrollView(scene, **{"position": (20, 100), "size": (300, 400)} | options)
    rows = [
        Button(scene, f"Row {n}", parent=view, position=(0, 50 * n), size=(280, 50))
        for n in range(count)
    ]
    return view, rows


def flick(player, step=-20):
    finger = player.press(at=(100, 400))
    for _ in range(6):
        player.step()
        finger.move_by(0, step)
    return finger


def test_a_drag_from_a_row_scrolls_and_cancels_the_rows_press(player, scene):
    view, rows = make_list(scene)
    heard, scrolled = listen(rows[5], *BUTTON, *POINTER, *CLICKS), listen(view, "on_scroll")
    player.drag(rows[5], by=(0, -120))
    assert words(heard) == ["press", "pointer_down", "cancel", "pointer_cancel"]
    assert (view.offset, view.max_offset, scrolled[-1]) == (120, 1600, ("scroll", 120))
    assert (rows[5].position, player.locate(rows[5])) == ((0, 250), (160, 255))
    player.drag(rows[5], by=(2, 3))
    assert words(heard)[-1] == "click" and view.offset == 120


def test_a_row_outside_the_window_cannot_be_pressed(player, scene):
    _, rows = make_list(scene)
    heard = listen(rows[8], "on_pointer_down")
    player.tap(rows[8])
    assert heard == []


def test_a_flick_glides_to_rest_even_during_a_pause_and_a_cancel_does_not(player, scene):
    view, _ = make_list(scene)
    player.engine.system_pause()
    flick(player).lift()
    assert (view.offset, view.velocity) == pytest.approx((120, 1200))
    player.wait(2)
    assert (view.offset, view.velocity) == pytest.approx((120 + 1180 / 2.5, 0))
    view.offset = 0
    flick(player).cancel()
    player.wait(0.5)
    assert view.offset == 120


def test_a_finger_that_rests_before_lifting_does_not_fling(player, scene):
    view, _ = make_list(scene)
    finger = flick(player)
    player.wait(0.2)
    finger.lift()
    assert view.velocity == 0


def test_a_press_catches_a_gliding_list_and_clicks_nothing(player, scene):
    view, rows = make_list(scene)
    heard = [listen(row, "on_press") for row in rows]
    flick(player).lift()
    player.step(5)
    caught = view.offset
    player.tap(at=(100, 300))
    player.step(5)
    assert view.offset == caught and sum(map(len, heard)) == 1


@pytest.mark.parametrize("ending", ["lift", "cancel"])
def test_it_stretches_past_an_end_and_springs_back(player, scene, ending):
    view, _ = make_list(scene)
    finger = flick(player, step=20)
    assert -60 < view.offset < -50
    getattr(finger, ending)()
    player.wait(1)
    assert (view.offset, view.velocity) == (0, 0)


def test_the_wheel_scrolls_and_reaches_the_game_only_where_nothing_can_scroll(player, scene):
    view, rows = make_list(scene)
    heard = listen(player.engine, "on_mouse_scroll")
    player.hover(rows[2])
    player.scroll(0, -2)
    assert (view.offset, heard) == (200, [])
    player.hover(at=(5, 5))
    player.scroll(0, -2)
    assert (view.offset, len(heard)) == (200, 1)


def test_keys_scroll_and_tab_brings_each_row_into_view(player, scene):
    view, rows = make_list(scene)
    for key, offset in [("TAB", 0), ("DOWN", 40), ("PAGE_DOWN", 400), ("END", 1600), ("HOME", 0)]:
        player.key(Key[key])
        assert view.offset == offset
    for _ in range(12):
        player.key(Key.TAB)
    assert rows[11].focused and view.offset == 200
    rows[30].focused = True
    assert view.offset == 1150


def test_the_bar_can_be_dragged(player, scene):
    view, _ = make_list(scene)
    player.drag(at=(315, 120), by=(0, 160))
    assert view.offset == 800


def test_nested_lists_share_a_finger_by_direction_and_by_room_to_move(player, scene):
    outer, _ = make_list(scene)
    strip = ScrollView(scene, axis="horizontal", parent=outer, position=(0, 50), size=(280, 50))
    inner = ScrollView(scene, parent=outer, position=(0, 200), size=(200, 100))
    card = Button(scene, parent=strip, position=(0, 0), size=(900, 50))
    Button(scene, parent=inner, size=(200, 130))
    player.drag(at=(200, 175), by=(-100, 10))
    assert (strip.offset, outer.offset, player.locate(card).x) == (100, 0, 370)
    player.drag(at=(100, 380), by=(0, -30))
    assert (inner.offset, outer.offset) == (30, 0)
    player.drag(at=(100, 380), by=(0, -30))
    player.drag(at=(200, 145), by=(5, -10), steps=1)
    assert (inner.offset, strip.offset, outer.offset) == (30, 100, 40)


def test_a_slider_and_a_draggable_row_keep_their_fingers(player, scene):
    view, _ = make_list(scene)
    slider = Scrollbar(scene, parent=view, size=(40, 200))
    card = Sprite(scene, parent=view, position=(100, 200), size=(40, 40), draggable=True)
    view.offset = 20
    player.drag(at=(40, 130), by=(0, 50))
    player.drag(card, by=(0, -50))
    assert (view.offset, slider.step, card.position) == (20, 0.5, (100, 150))
    card.drag_axis = "x"
    player.drag(card, by=(0, -50))
    assert (view.offset, card.position) == (70, (100, 150))


def test_the_content_follows_rows_that_move_hide_leave_and_die(player, scene):
    view, rows = make_list(scene)
    view.offset = 1e9
    rows[0].y = 2950
    player.settle()
    assert view.max_offset == 2600
    rows[0].visible = False
    rows[39].destroy()
    rows[38].parent = None
    player.step()
    assert view.offset == view.max_offset == 1500


def test_rows_in_a_container_or_a_panel_are_content_and_can_be_pressed(player, scene):
    view = ScrollView(scene, size=(300, 400))
    column = Container(scene, parent=view, spacing=2)
    for _ in range(20):
        Button(scene, parent=column)
    panel = Panel(scene, parent=column, size=(200, 200))
    button = Button(scene, parent=panel, position=(10, 60))
    heard = listen(button, "on_click")
    view.scroll_to(panel)
    player.tap(button)
    assert (view.offset, len(heard)) == (800, 1)


def test_it_scrolls_downward_under_a_camera_with_y_up(player, scene):
    scene.camera, scene.ui_events = Camera(scene), UIEventState.ENABLED
    view = ScrollView(scene, size=(300, 400))
    row = Button(scene, parent=view, position=(0, -600), size=(300, 1000))
    before = player.locate(row)
    player.drag(view, by=(0, -100))
    assert (view.offset, view.max_offset, player.locate(row)) == (100, 600, before - (0, 100))


def test_a_press_tests_only_the_rows_near_the_window(player, scene, monkeypatch):
    view, rows = make_list(scene, 2000)
    view.offset = 50_000
    heard, tested, node = listen(rows[1002], "on_click"), set(), type(rows[0].__core__)
    player.step()
    bounds = node.bounds
    monkeypatch.setattr(node, "bounds", lambda row: tested.add(row) or bounds(row))
    player.tap(rows[1002])
    flick(player).lift()
    player.step(10)
    assert len(heard) == 1 and len(tested) < 30


def test_a_page_may_refine_only_its_own_fling_and_only_within_reason(player, scene):
    view, _ = make_list(scene)
    other = player.invite()

    def claim(who, value):
        player.room.receive(who.player.id, client.Note("ui.scroll", [view.entity, value]))

    claim(player, 500)
    assert view.velocity == 0
    flick(player).lift()
    claim(other, 500)
    assert view.velocity == pytest.approx(1200)
    claim(player, 1e9)
    assert view.velocity == 6000
    player.press(at=(100, 300))
    claim(player, 1e9)
    assert view.offset == 120 + 1200


def test_bad_arguments_name_their_cause(scene):
    with pytest.raises(ValueError, match=r"axis of .*'x', 'y'"):
        ScrollView(scene, axis="z")
    assert scene.entities == ()
    with pytest.raises(ValueError, match="is not inside"):
        ScrollView(scene).scroll_to(Button(scene))


def test_a_late_tap_hits_the_row_that_was_drawn_while_the_game_scrolls(player, scene):
    view, rows = make_list(scene)
    heard = listen(rows[7], "on_press")
    player.engine.on_update.add("roll", lambda: setattr(view, "offset", view.offset + 5))
    player.lag(0.2)
    player.step(40)
    assert player.locate(rows[7]).y > rows[7].world_position.y + 50
    player.press(rows[7])
    player.step(30)
    assert words(heard) == ["press"]


def test_a_late_tap_is_not_misled_by_a_jump_that_its_player_has_yet_to_see(player, scene):
    view, rows = make_list(scene)
    heard = listen(rows[3], "on_click")
    player.lag(0.2)
    player.step(30)
    player.tap(rows[3])
    view.offset = 500
    player.step(30)
    assert words(heard) == ["click"]


def test_a_players_own_scrolling_is_not_undone_for_their_next_tap(player, scene):
    _, rows = make_list(scene)
    heard = listen(rows[8], "on_click")
    player.lag(0.3)
    player.step(30)
    finger = player.press(at=(100, 425))
    finger.move_by(0, -200)
    player.step(8)
    finger.lift()
    player.tap(at=(100, 325))
    player.step(40)
    assert words(heard) == ["click"]
