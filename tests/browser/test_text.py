"""Text wraps and runs as its language wants, in everything that shows it."""

import io

import pytest
from PIL import Image, ImageChops

from tests.browser.testing.firefox import TouchedFirefox
from tests.typed import CHARACTERS, WRAP, wrap_all
from tests.ui.blank import blank
from tickwire import Button, Panel, Text, TextEdit
from tickwire.testing.browsers.firefox import launch_firefox

SPY = """() => {
  window.lines = [];
  const { fillText, clearRect } = CanvasRenderingContext2D.prototype;
  Object.assign(CanvasRenderingContext2D.prototype, {
    clearRect(...a) { lines.length = 0; return clearRect.apply(this, a); },
    fillText(...a) { lines.push([a[0], this.direction, a[1]]); return fillText.apply(this, a); },
  });
}"""
HEBREW = "כל הכבוד!"


@pytest.fixture
def player(phone):
    return phone(blank())


def test_lines_break_where_unicode_allows(player):
    got, expected = wrap_all(player.page)
    assert got == expected
    assert player.page.evaluate(WRAP, ["Wasser\xadfall\xadweg", 10]) == "Wasser-|fall\xadweg"


def test_the_narrowest_line_keeps_characters_whole(player):
    text = "".join(CHARACTERS.values())
    assert player.page.evaluate(WRAP, [text, 1]) == "|".join(CHARACTERS.values())


@pytest.mark.optin
def test_firefox_breaks_lines_at_the_same_places(site):
    with launch_firefox() as browser:
        firefox = TouchedFirefox(browser)
        firefox.tab = firefox.new_tab()
        url = site(blank()).url
        firefox.send("browsingContext.navigate", context=firefox.tab, url=url, wait="complete")
        got, expected = wrap_all(firefox)
    assert got == expected


def test_each_paragraph_has_its_own_direction_on_all_of_its_lines(player):
    player.page.evaluate(SPY)
    words = "1. שלום Tickwire\u2028Hello עולם\r\n\u2068Annika\u2069 ניצחה"
    Text(player.engine.scene, words, size=(105, 0), font="monospace", align="start")
    player.step()
    assert player.page.evaluate("lines") == [
        ["1. שלום", "rtl", 105],
        ["Tickwire", "rtl", 105],
        ["Hello", "ltr", 0],
        ["עולם", "ltr", 0],
        ["\u2068Annika\u2069", "rtl", 105],
        ["ניצחה", "rtl", 105],
    ]


def test_every_widget_ends_a_hebrew_sentence_on_its_left(player):
    scene = player.engine.scene

    def picture(words):
        shown = [
            Text(scene, words),
            Button(scene, words, position=(0, 50)),
            TextEdit(scene, words, position=(0, 120)),
            TextEdit(scene, placeholder=words, position=(0, 180)),
            Panel(scene, words, position=(0, 240)),
        ]
        player.step()
        shot = Image.open(io.BytesIO(player.screenshot())).convert("RGB")
        for each in shown:
            each.destroy()
        return shot

    # An unseen right-to-left mark at the end forces the right order.
    assert ImageChops.difference(picture(HEBREW), picture(HEBREW + "\u200f")).getbbox() is None


def test_a_field_turns_round_with_what_is_typed(player):
    field = TextEdit(player.engine.scene, placeholder="שם", position=(20, 20))
    player.settle()
    player.tap(field)
    box = player.page.locator("input")
    assert box.get_attribute("dir") == "rtl"
    player.type("A")
    assert box.get_attribute("dir") == "ltr"


def test_a_real_field_takes_refuses_and_deletes_whole_characters(player):
    field = TextEdit(player.engine.scene, "Ann", max_text_size=4, position=(20, 20))
    player.settle()
    player.tap(field)
    player.key("end")
    box, keyboard = player.page.locator("input"), player.page.keyboard
    for last in CHARACTERS.values():
        keyboard.insert_text(last * 2)
        for code_point in last:
            keyboard.insert_text(code_point)
        player.settle()
        assert (field.text, box.input_value()) == ("Ann" + last,) * 2
        player.key("backspace")
        assert (field.text, box.input_value()) == ("Ann",) * 2
    player.key("home")
    keyboard.insert_text("🇸🇪🇳🇴")
    player.settle()
    assert field.text == "🇸🇪Ann"
