"""Widgets and text have twins in the page, for screen readers, keyboards and Playwright."""

from playwright.sync_api import expect

from tests.listening import KEYS, TOUCH, listen, words
from tests.ui.blank import BUTTON, FOCUS, blank
from tickwire import (
    Button,
    Image,
    Joystick,
    Panel,
    Progressbar,
    Scene,
    Scrollbar,
    Text,
    TextEdit,
)


def test_each_widget_has_its_role_name_and_state_in_drawing_order(player, scene):
    title = Text(scene, "Options")
    Image(scene, "frame.png", accessible_label="A frame")
    Button(scene, "Buy", disabled=True)
    Joystick(scene, accessible_label="Steer")
    Scrollbar(scene, step=0.25, accessible_label="Volume")
    health = Progressbar(scene, 0.5, accessible_label="Health")
    TextEdit(scene, "Ada", placeholder="Name")
    Button(scene, "Secret", visible=False)
    player.settle()
    title.text, title.z, health.value = "Settings", 1, 0.75
    player.settle()
    assert player.page.locator("#stage").aria_snapshot().splitlines() == [
        "- main:",
        '  - img "A frame"',
        '  - button "Buy" [disabled]',
        '  - application "Steer"',
        '  - slider "Volume"',
        '  - progressbar "Health"',
        '  - textbox "Name": Ada',
        "  - text: Settings",
    ]
    expect(player.page.get_by_role("slider")).to_have_attribute("aria-valuenow", "25")
    expect(player.page.get_by_role("progressbar")).to_have_attribute("aria-valuenow", "75")


def test_click_tap_and_a_screen_readers_activation_each_click_once(phone):
    player = phone(blank(), device="landscape")
    panel = Panel(player.engine.scene, position=(40, 200), rotation=10)
    play = Button(player.engine.scene, "Play", position=(40, 80), parent=panel)
    heard, gameplay = listen(play, *BUTTON, "on_click"), listen(player.engine, *TOUCH)
    player.settle()
    twin = player.page.get_by_role("button", name="Play")
    for act in (twin.click, twin.tap, lambda: twin.evaluate("element => element.click()")):
        act()
        player.settle()
        assert words(heard) == ["press", "release", "click"]
        heard.clear()
    assert gameplay == []


def test_a_tap_on_mirrored_text_reaches_the_game_at_the_words(player, scene):
    Text(scene, "Touch here", position=(100, 300), size=(200, 40), align="right")
    heard = listen(player.engine, "on_touch_start")
    player.settle()
    player.page.get_by_text("Touch here").tap()
    player.settle()
    ((_, _, x, y),) = heard
    assert 200 < x < 300 and 300 < y < 340


def test_tab_enter_space_and_arrows_work_the_widgets_and_not_the_game(phone):
    player = phone(blank(), device="desktop")
    scene = player.engine.scene
    start = Button(scene, "Start")
    Button(scene, "Locked", position=(0, 100), disabled=True)
    volume = Scrollbar(scene, position=(0, 200))
    name = TextEdit(scene, position=(0, 500))
    heard, keys = listen(start, *FOCUS, "on_click"), listen(player.engine, "on_key_down")
    player.settle()
    for key in ("tab", "enter", "space", "tab", "down", "tab", "a"):
        player.key(key)
    assert words(heard) == ["get_focus", "click", "click", "lost_focus"]
    assert (volume.step, name.text, keys) == (0.05, "a", [])
    player.page.keyboard.press("Shift+Tab")
    player.settle()
    assert volume.focused


def test_the_keyboard_cannot_go_behind_a_dialog(player, scene):
    behind = Button(scene, "Delete")
    heard = listen(behind, *BUTTON)
    player.settle()
    player.key("tab")
    dialog = Scene(player.engine)
    Image(dialog, size=(360, 640))
    confirm = Button(dialog, "OK", position=(100, 300))
    player.engine.add_scene_layer(dialog)
    clicks = listen(confirm, "on_click")
    player.step()
    for key in ("enter", "tab", "enter"):
        player.key(key)
    assert (heard, len(clicks)) == ([], 1)


def test_a_clicked_button_leaves_the_space_bar_to_the_game(phone):
    player = phone(blank(), device="desktop")
    start = Button(player.engine.scene, "Start")
    clicks, keys = listen(start, "on_click"), listen(player.engine, *KEYS)
    player.settle()
    player.click(start)
    player.key("space")
    assert (len(clicks), words(keys)) == (1, ["key_down", "char_input", "key_up"])


def test_the_twins_of_unloaded_scenes_leave_the_page(player):
    def menu(scene):
        TextEdit(scene, parent=Panel(scene)).focused = True

    player.engine.scene_manager.register_scene("menu", menu)
    counts = []
    for _ in range(3):
        player.engine.load_scene("menu")
        player.step()
        counts.append(player.page.locator("#stage *").count())
        expect(player.page.get_by_role("textbox")).to_be_focused()
    assert counts == [counts[0]] * 3
