"""A text field is a real input element, and the server gets what it finally holds."""

import pytest
from playwright.sync_api import expect

from tests.listening import KEYS, listen, words
from tests.ui.blank import FOCUS
from tickwire import Button, Game, Panel, Text, TextEdit
from tickwire.testing import serve

ROUND_TRIP = 0.3
MARKUP = """<img src=x onerror="window.ran=1"> &amp; ${1} </script>"""


@pytest.fixture
def field(player, scene):
    field = TextEdit(scene, placeholder="Name", position=(60, 300))
    player.settle()
    return field


@pytest.fixture
def box(player, field):
    return player.page.get_by_role("textbox", name="Name")


class Ime:
    """Chromium's own input method interface, which a phone's keyboard also drives."""

    def __init__(self, player):
        self.player = player
        self.session = player.page.context.new_cdp_session(player.page)

    def compose(self, text, **replacing):
        caret = {"selectionStart": len(text), "selectionEnd": len(text)}
        self.session.send("Input.imeSetComposition", {"text": text, **caret, **replacing})
        self.player.settle()

    def commit(self, text):
        self.session.send("Input.insertText", {"text": text})
        self.player.settle()


def test_a_slow_link_spoils_no_tap_composition_autocorrection_or_emoji(player, field, box):
    ime, keys = Ime(player), listen(player.engine, *KEYS)
    player.lag(ROUND_TRIP)
    player.tap(field)
    expect(box).to_be_focused()
    expect(box).to_be_in_viewport(ratio=1)
    expect(box).to_have_css("opacity", "1")
    assert not field.focused
    for text in ("t", "te", "teh"):
        ime.compose(text)
        player.wait(0.2)
        assert box.input_value() == text
    ime.commit("teh")
    ime.compose("the", replacementStart=0, replacementEnd=3)
    ime.commit("the ")
    ime.compose("にほん")
    player.wait(0.2)
    ime.commit("日本")
    ime.commit("👩‍🚀")
    assert box.input_value() == "the 日本👩‍🚀"
    player.wait(ROUND_TRIP + 0.05)
    assert (field.text, box.input_value(), keys) == ("the 日本👩‍🚀", "the 日本👩‍🚀", [])


def test_the_games_correction_waits_for_the_typing_and_the_composition(player, field, box):
    field.on_change = lambda: setattr(field, "text", field.text.upper())
    player.tap(field)
    player.lag(ROUND_TRIP)
    player.type("a")
    player.wait(0.2)
    player.type("b")
    player.wait(0.15)
    assert box.input_value() == "ab"
    player.wait(0.2)
    assert box.input_value() == "AB"

    ime = Ime(player)
    ime.compose("c")
    player.wait(ROUND_TRIP + 0.05)
    assert (box.input_value(), field.text) == ("ABc", "ABC")
    ime.commit("c")
    player.wait(ROUND_TRIP + 0.05)
    assert box.input_value() == "ABC"


def test_enter_submits_unless_it_confirms_a_composition_and_escape_leaves(player, field, box):
    sent, ime = [], Ime(player)
    heard = listen(field, *FOCUS)

    def send():
        sent.append(field.text)
        field.text = ""

    field.on_submit = send
    player.tap(field)
    ime.compose("は")
    player.key("enter")
    ime.commit("はい")
    player.key("enter")
    assert (sent, box.input_value()) == (["はい"], "")
    player.key("escape")
    expect(box).not_to_be_focused()
    assert words(heard) == ["get_focus", "lost_focus"]


def test_the_limit_counts_characters_and_typing_outlasts_a_dropped_link(player, field, box):
    field.max_text_size = 4
    player.settle()
    box.fill("😀😀😀😀😀")
    player.settle()
    assert (field.text, box.input_value()) == ("😀😀😀😀", "😀😀😀😀")
    player.drop()
    box.fill("late")
    player.restore()
    assert (field.text, field.focused, box.input_value()) == ("late", True, "late")


def test_the_game_moves_the_focus_and_a_tap_elsewhere_or_hiding_takes_it(player, field, box):
    field.text, field.focused, field.selection = "hello", True, (1, 3)
    player.settle()
    player.type("u")
    assert field.text == "hulo"
    player.tap(at=(10, 10))
    expect(box).not_to_be_focused()
    assert not field.focused
    player.tap(field)
    field.visible = False
    player.step()
    keys = listen(player.engine, "on_char_input")
    player.type("x")
    assert (field.text, keys) == ("hulo", [("char_input", ord("x"))])


def test_a_field_that_is_tapped_while_its_code_loads_takes_the_focus(tickwire_page, cleanup):
    def setup(engine):
        ask = Button(engine.scene, "Ask")
        ask.on_click = lambda x, y: TextEdit(engine.scene, position=(0, 200), size=(360, 400))

    page, held = tickwire_page(), []
    page.route("**/kinds/text_edit.js", lambda request: held.append(request))
    page.goto(cleanup.enter_context(serve(Game(setup, canvas=(360, 640)))).url)
    with page.expect_request("**/kinds/text_edit.js"):
        page.get_by_role("button", name="Ask").tap()
    # A second tap would be kept off the new field, so this one is far from the first.
    page.touchscreen.tap(180, 400)
    held.pop().continue_()
    expect(page.get_by_role("textbox")).to_be_focused()


def test_a_password_is_kept_by_its_typist_and_reaches_no_other_page(player, field):
    field.password = True
    friend = player.invite()
    player.tap(field)
    player.type("s3cret")
    values = [visitor.page.locator("input").input_value() for visitor in (player, friend)]
    assert (field.text, values) == ("s3cret", ["s3cret", ""])


def test_typed_markup_stays_text_wherever_the_game_shows_it(player, scene, field, box):
    box.fill(MARKUP)
    player.settle()
    Text(scene, field.text)
    Button(scene, field.text, position=(0, 100))
    Panel(scene, field.text, position=(0, 400))
    field.placeholder = field.text
    player.settle()
    page = player.page
    expect(page.get_by_text(MARKUP, exact=True)).to_have_count(3)
    for role in ("button", "group", "textbox"):
        expect(page.get_by_role(role, name=MARKUP, exact=True)).to_have_count(1)
    assert page.evaluate("[document.querySelector('#stage img'), window.ran]") == [None, None]
