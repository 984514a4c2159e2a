"""A widget answers on the device before the server hears, and the server has the last word."""

import pytest

from tests.listening import listen, words
from tests.ui.blank import BUTTON, CLICKS, POINTER
from tickwire import Button, Camera, Joystick, Panel, Scrollbar, Sprite

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
ROUND_TRIP = 0.3

FAST_DRAG = """([x, y, moves]) => {
  const canvas = document.querySelector("canvas");
  const send = (type, clientX) => canvas.dispatchEvent(
    new PointerEvent(type, { pointerId: 9, pointerType: "touch", clientX, clientY: y }));
  for (const [type, offset] of moves) send(type, x + offset);
}"""


@pytest.fixture
def buy(player, scene):
    button = Button(scene, position=(100, 200), color=(0, 0, 1))
    button.color_pressed, button.color_disabled = (1, 0, 0), (0, 1, 0)
    player.settle()
    player.lag(ROUND_TRIP)
    return button


def test_a_button_looks_pressed_at_once_and_a_cancel_unpresses_it_without_a_click(player, buy):
    heard, middle = listen(buy, *BUTTON, *POINTER, *CLICKS), player.locate(buy)
    finger = player.press(buy)
    assert (player.pixel(*middle), heard) == (RED, [])
    player.wait(ROUND_TRIP + 0.05)
    assert (player.pixel(*middle), buy.pressed) == (RED, True)
    finger.cancel()
    assert (player.pixel(*middle), buy.pressed) == (BLUE, True)
    player.wait(ROUND_TRIP + 0.05)
    assert player.pixel(*middle) == BLUE
    assert words(heard) == ["press", "pointer_down", "cancel", "pointer_cancel"]


def test_a_quick_tap_does_not_flash_again_when_the_servers_press_arrives(player, buy):
    finger = player.press(buy)
    player.wait(0.1)
    finger.lift()
    player.wait(ROUND_TRIP - 0.05)
    assert player.page.evaluate("[...tickwire.world.nodes()].some((node) => node.held)")
    assert player.pixel(*player.locate(buy)) == BLUE


def test_a_press_that_the_server_refuses_stops_looking_pressed(player, buy):
    player.press(buy)
    buy.ignore_events = True
    assert player.pixel(*player.locate(buy)) == RED
    player.wait(ROUND_TRIP + 0.05)
    assert player.pixel(*player.locate(buy)) == BLUE


def test_nothing_looks_held_while_the_link_is_down_or_once_it_is_back(player, buy):
    player.lag(0)
    card = Sprite(buy.scene, size=(40, 40), color=(0, 1, 0), draggable=True)
    resting = player.screenshot()
    player.press(buy)
    player.press(card).move_by(100, 0)
    player.drop()
    red, _, blue = player.pixel(*player.locate(buy))
    assert red < blue
    player.restore()
    assert player.screenshot() == resting


def test_a_knob_and_a_bar_follow_two_fingers_at_once_to_where_the_server_puts_them(player, scene):
    stick = Joystick(scene, position=(20, 400), size=(200, 200), color=(0, 0, 1))
    bar = Scrollbar(scene, bar_size=0.2, position=(280, 100), size=(60, 500), color=(0, 0, 1))
    stick.knob_color = bar.bar_color = (1, 0, 0)
    player.settle()
    player.lag(ROUND_TRIP)
    thumb, finger = player.press(stick), player.press(at=(310, 150))
    thumb.move_by(0, -150)
    finger.move_by(0, 200)
    guessed = player.screenshot()
    assert (stick.value, bar.step) == ((0, 0), 0)
    assert [player.pixel(120, 430), player.pixel(310, 350)] == [RED, RED]
    player.wait(ROUND_TRIP + 0.05)
    assert (stick.value, bar.step) == ((0, -1), 0.5)
    assert player.screenshot() == guessed
    thumb.cancel()
    assert [player.pixel(120, 430), player.pixel(120, 500)] == [BLUE, RED]


def test_the_game_can_overrule_a_slider(player, scene):
    bar = Scrollbar(scene, bar_size=0.2, position=(280, 100), size=(60, 500), color=(0, 0, 1))
    bar.bar_color = (1, 0, 0)
    bar.on_change = lambda step: setattr(bar, "step", min(step, 0.25))
    player.settle()
    player.lag(ROUND_TRIP)
    player.tap(at=(310, 550))
    assert [player.pixel(310, 250), player.pixel(310, 550)] == [BLUE, RED]
    player.wait(ROUND_TRIP + 0.05)
    assert [player.pixel(310, 250), player.pixel(310, 550)] == [RED, BLUE]


def test_a_240_hz_drag_follows_the_finger_with_no_backlog_and_the_server_decides_the_drop(
    player, scene
):
    card = Sprite(scene, position=(0, 300), size=(40, 40), color=(1, 0, 0), draggable=True)
    card.ui.on_drag_end = lambda x, y: setattr(card, "position", (300, 100))
    drags = listen(card.ui, "on_drag")
    player.settle()
    player.lag(0.15)
    player.page.evaluate(FAST_DRAG, [20, 320, [("pointerdown", 0)]])
    for frame in range(12):
        moves = [("pointermove", 20 * frame + 5 * n) for n in (1, 2, 3, 4)]
        player.page.evaluate(FAST_DRAG, [20, 320, moves])
        player.step()
    assert player.pixel(260, 320) == RED
    assert card.position.x < 200
    player.wait(0.1)
    assert (card.position, len(drags)) == ((240, 300), 12)

    player.page.evaluate(FAST_DRAG, [20, 320, [("pointerup", 240)]])
    assert player.pixel(260, 320) == RED
    player.wait(0.2)
    assert player.pixel(320, 120) == RED
    assert player.pixel(260, 320) != RED


def test_a_predicted_drag_keeps_to_the_servers_bounds_under_a_camera(player, scene):
    scene.camera = Camera(scene)
    scene.camera.zoom = 2
    tray = Sprite(scene, position=(160, 280), size=(80, 80), rotation=30, color=(0, 0, 1))
    piece = Sprite(scene, size=(20, 20), color=(1, 0, 0), parent=tray, draggable=True)
    piece.drag_bounds = (0, 0, 80, 80)
    player.settle()
    before = player.screenshot()
    player.lag(ROUND_TRIP)
    finger = player.press(piece)
    finger.move_to(350, 200)
    guessed = player.screenshot()
    player.wait(ROUND_TRIP + 0.05)
    assert piece.position.x == 60
    assert before != guessed == player.screenshot()
    finger.cancel()
    assert player.screenshot() == before


def test_a_panel_and_its_children_follow_the_finger_at_once(player, scene):
    panel = Panel(scene, position=(20, 20), size=(200, 200))
    Sprite(scene, position=(20, 60), size=(40, 40), color=(0, 1, 0), parent=panel)
    player.settle()
    player.lag(ROUND_TRIP)
    player.press(at=(100, 40)).move_by(100, 300)
    assert (player.pixel(160, 400), panel.position) == (GREEN, (20, 20))
