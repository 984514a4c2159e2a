import re

import pytest

from tests.listening import KEYS, listen, words
from tests.ui.blank import CLICKS, DRAGS, FOCUS, POINTER
from tickwire import (
    AssetError,
    Button,
    Container,
    DestroyedError,
    Image,
    Joystick,
    Key,
    Panel,
    Progressbar,
    Scene,
    Scrollbar,
    ScrollbarType,
    Sprite,
    TextEdit,
)
from tickwire.protocol.client import Note


def test_an_image_takes_its_textures_size_until_it_is_given_one(scene):
    image = Image(scene, size=(10, 10))
    image.texture = "frame.png"
    assert (Button(scene, texture="frame.png").size, image.size) == ((48, 48), (10, 10))


def test_a_joystick_reads_its_tilt_and_springs_back(player, scene):
    stick = Joystick(scene, position=(100, 100), size=(100, 100))
    heard = listen(stick, "on_change", *CLICKS, *DRAGS)
    finger = player.press(stick)
    finger.move_by(4, 0)
    assert stick.value == (0, 0)
    finger.move_by(21, 0)
    finger.move_to(150, 400)
    assert stick.value == (0, 1)
    finger.cancel()
    assert heard == [("change", 0.5, 0), ("change", 0, 1), ("change", 0, 0)]


def test_a_joystick_follows_only_its_first_finger(player, scene):
    stick = Joystick(scene, size=(100, 100))
    first, second = player.press(at=(100, 50)), player.press(at=(0, 50))
    second.move_by(0, 20)
    second.lift()
    assert stick.value == (1, 0)
    first.lift()
    assert stick.value == (0, 0)


def test_a_floating_joystick_centres_on_the_press(player, scene):
    stick = Joystick(scene, size=(360, 640), radius=40, floating=True)
    player.press(at=(30, 500)).move_by(0, -20)
    assert stick.value == (0, -0.5)
    stick.visible = False
    assert stick.value == (0, 0)


def test_a_scrollbar_keeps_the_grip_and_centres_on_a_press_of_its_track(player, scene):
    bar = Scrollbar(scene, size=(40, 200))
    heard = listen(bar, "on_change", "on_pointer_down", *CLICKS, *DRAGS)
    player.drag(at=(20, 10), by=(0, 25), steps=1)
    player.tap(at=(20, 140))
    bar.step = 0.1
    assert heard == [
        ("pointer_down", 20, 10),
        ("change", 0.25),
        ("change", 0.9),
        ("pointer_down", 20, 140),
    ]


def test_a_scrollbar_takes_arrow_keys_and_a_full_one_never_changes(player, scene):
    bar = Scrollbar(scene, ScrollbarType.HORIZONTAL)
    heard = listen(bar, "on_change")
    for key in ("tab", "left", "right", "end"):
        player.key(key)
    bar.bar_size = 1
    player.key("home")
    player.drag(bar, by=(-50, 0))
    assert heard == [("change", 0.05), ("change", 1)]


def test_a_progressbar_holds_its_value_to_its_range(scene):
    assert [Progressbar(scene, value).value for value in (-1, 0.5, 7)] == [0, 0.5, 1]


def test_a_panels_header_moves_it_without_a_drag_or_click(player, scene):
    panel = Panel(scene, "Map", position=(50, 50))
    heard = listen(panel, "on_move", *POINTER, *CLICKS, *DRAGS)
    player.drag(at=(100, 60), by=(20, 30), steps=1)
    assert panel.position == (70, 80)
    assert words(heard) == ["pointer_down", "pointer_move", "move", "pointer_up"]
    panel.can_move = False
    player.drag(at=(120, 90), by=(20, 30))
    assert panel.position == (70, 80)


@pytest.mark.parametrize(
    ("at", "by", "position", "size"),
    [
        ((298, 200), (20.4, 9), (100, 100), (220, 200)),
        ((102, 200), (-20, 9), (80, 100), (220, 200)),
        ((200, 298), (9, 20), (100, 100), (200, 220)),
        ((280, 280), (-150, -150), (100, 100), (120, 90)),
        ((101, 299), (150, 10), (180, 100), (120, 210)),
    ],
)
def test_a_panels_edges_resize_it_in_whole_units(player, scene, at, by, position, size):
    panel = Panel(scene, position=(100, 100), size=(200, 200))
    panel.min_width, panel.min_height = 120, 90
    heard = listen(panel, "on_resize")
    player.drag(at=at, by=by, steps=1)
    assert (panel.position, panel.size, heard) == (position, size, [("resize", *size)])


def test_a_press_on_a_panels_child_raises_the_panel(player, scene):
    below, above = Panel(scene), Panel(scene, position=(100, 0))
    heard = listen(Button(scene, position=(0, 60), parent=below), "on_press")
    for x in (150, 50, 150):
        player.tap(at=(x, 80))
    assert len(heard) == 2
    above.can_bring_to_front = False
    player.tap(at=(340, 80))
    player.tap(at=(150, 80))
    assert len(heard) == 3


def test_typing_goes_to_the_focused_field_and_not_to_the_game(player, scene):
    field = TextEdit(scene, max_text_size=4)
    player.tap(field)
    heard = listen(field, "on_change", "on_submit", *FOCUS)
    gameplay = listen(player.engine, *KEYS)
    player.key("backspace")
    player.type("Zoë😀!\n")
    player.key("left")
    player.key("escape")
    assert field.text == "Zoë😀"
    assert (words(heard), gameplay) == (["change"] * 4 + ["submit", "lost_focus"], [])


def test_keys_move_the_caret_select_and_delete(player, scene):
    field = TextEdit(scene, "abcdef")
    field.focused = True
    for key in ("backspace", "home", "delete", "right"):
        player.key(key)
    player.key_down(Key.LEFT_SHIFT)
    player.key("right")
    player.key("right")
    player.key_up(Key.LEFT_SHIFT)
    assert field.selection == (1, 3)
    player.type("-")
    assert field.text == "b-e"
    player.key_down(Key.LEFT_CONTROL)
    player.key("a")
    assert field.selection == (0, 3)


def test_backspace_and_return_work_as_bare_characters(player, scene):
    field = TextEdit(scene, "ab")
    field.focused = True
    heard = listen(field, "on_submit")
    for character in "\b\t\x07\r":
        player.engine.system_char_input(ord(character))
    assert (field.text, words(heard)) == ("a\t", ["submit"])


def test_an_edit_from_the_browser_is_cleaned_and_cut(player, scene):
    field = TextEdit(scene, max_text_size=5)
    player.room.receive(player.player.id, Note("ui.edit", [field.entity, "<b>\n\x00long"]))
    assert field.text == "<b>lo"


@pytest.mark.parametrize("barrier", ["hidden", "disabled", "covered", "private", "display"])
def test_a_client_cannot_work_a_widget_that_its_player_cannot_touch(player, scene, barrier):
    sender = player.invite(display=barrier == "display")
    if barrier == "private":
        scene = Scene(player.engine)
        player.player.add_layer(scene)
    field, button = TextEdit(scene), Button(scene, position=(0, 100))
    heard = listen(button, *CLICKS)
    for widget in (field, button):
        widget.visible, widget.disabled = barrier != "hidden", barrier == "disabled"
    if barrier == "covered":
        Image(scene, size=(360, 640))
    for note in (Note("ui.edit", [field.entity, "x"]), Note("ui.activate", [button.entity])):
        player.room.receive(sender.player.id, note)
    assert (field.text, heard) == ("", [])


def test_a_password_is_sent_to_no_browser(player, scene):
    TextEdit(scene, "hunter2", password=True)
    TextEdit(scene, "visible")
    sent = b"".join(output.data for output in player.room.drain())
    assert b"visible" in sent
    assert b"hunter2" not in sent


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda s: Image(s, "Frame.png"), AssetError, "letter case differs from 'frame.png'"),
        (lambda s: Button(s, texture="fram.png"), AssetError, "Did you mean 'frame.png'?"),
        (lambda s: Button(s, 3), TypeError, "label of <Button"),
        (lambda s: Button(s, colour="red"), TypeError, "Button takes no argument 'colour'"),
        (lambda s: Button(s, size=(-1, 4)), ValueError, "expected 0 or more, not -1"),
        (lambda s: Image(s, patch_margin=(1, 2)), ValueError, "(left, top, right, bottom)"),
        (lambda s: Scrollbar(s, "wide"), ValueError, "VERTICAL, HORIZONTAL, not 'wide'"),
        (lambda s: Progressbar(s, float("nan")), ValueError, "expected a finite number"),
        (lambda s: Joystick(s, radius=0), ValueError, "expected a number above 0"),
        (lambda s: TextEdit(s, max_text_size=9999), ValueError, "1 to 2000 characters"),
        (lambda s: Container(s, spacing=-1), ValueError, "spacing of <Container"),
        (lambda s: Sprite(s, anchor_preset="top"), ValueError, "AnchorPreset's NONE, TOP_LEFT"),
    ],
)
def test_a_bad_argument_is_named_and_leaves_nothing_behind(player, scene, make, error, message):
    with pytest.raises(error, match=re.escape(message)):
        make(scene)
    player.tap(at=(1, 1))
    assert scene.entities == ()


def test_a_missing_font_file_is_named(scene):
    with pytest.raises(AssetError, match=r"No asset 'fancy\.ttf'"):
        Button(scene).label_font = "fancy.ttf"


@pytest.mark.parametrize("name", ["text", "on_change", "focused", "ignore_events", "anchor_preset"])
def test_a_destroyed_widget_says_so(scene, name):
    field = TextEdit(scene, name="nick")
    value = getattr(field, name)
    field.destroy()
    with pytest.raises(DestroyedError, match="'nick'> was destroyed"):
        setattr(field, name, value)
