"""Getting into a friend's room, inviting others, and going back to a seat."""

from urllib.parse import unquote

import httpx
import pytest
import segno
from playwright.sync_api import expect

from tests.calling import until
from tests.host import tally
from tickwire import Button, Game
from tickwire.testing import Fingers

PAIR = Game(tally.setup, canvas=(360, 640), max_players=2)
PLAIN_HTTP = "delete Navigator.prototype.clipboard; delete Navigator.prototype.share"
PASTE_FIELD = "document.body.appendChild(document.createElement('input')).focus()"


def shows(page, text):
    expect(page.get_by_text(text)).to_be_attached(timeout=30_000)


def state(page, name):
    page.wait_for_selector(f"html[data-tickwire={name}]")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def visit(page, url, then="live"):
    page.goto(url)
    state(page, then)
    return page


class Party:
    """A room for two, and the page that opened it."""

    def __init__(self, server, page):
        self.server, self.page = server, visit(page, server.url)
        self.lobby = server.app.state.lobby
        self.engine = self.lobby.rooms[0].room.engine
        self.code, self.link = self.engine.room.code, self.engine.room.join_link

    def new_tab(self, url):
        return visit(self.page.context.new_page(), url)


@pytest.fixture
def party(site, tickwire_page):
    page = tickwire_page()
    page.add_init_script(PLAIN_HTTP)
    party = Party(site(PAIR), page)
    button(page, "Invite friends").wait_for()
    return party


@pytest.mark.parametrize("path", ["?room=WRONG", "join?room=wrong"])
def test_a_wrong_code_returns_to_the_field_and_opens_no_room(party, tickwire_page, path):
    page = tickwire_page()
    page.goto(party.server.url + path)
    field = page.get_by_label("Room code")
    expect(field).to_have_value("WRONG")
    expect(field).to_have_accessible_description(
        "No room has that code. Check it, or ask your friend for a new link."
    )
    field.fill("  ")
    field.press("Enter")
    expect(field).to_have_value("")
    field.fill(f" {party.code.lower()}")
    field.press("Enter")
    shows(page, "joins=2;")
    assert len(party.lobby.rooms) == 1


def test_a_code_typed_for_a_solo_game_opens_no_room(site):
    server = site(Game(tally.setup))
    answer = httpx.get(server.url + "join", params={"room": '"><b>'})
    assert (answer.status_code, "<B>" in answer.text) == (404, False)


def test_the_join_page_and_the_socket_share_one_allowance_of_guesses(site, seated, call):
    server = site(PAIR)
    code = seated(server.url).welcome.room
    for _ in range(10):
        assert httpx.get(server.url + "join?room=WRONG").status_code == 404
    answer = httpx.get(f"{server.url}join?room={code}")
    assert (answer.status_code, "Too many wrong" in answer.text) == (429, True)
    assert call(server.url).hello(room=code).reason == "guessing"


def test_a_full_room_offers_to_watch(party, seated, tickwire_page):
    seated(party.server.url, room=party.code)
    late = visit(tickwire_page(), party.link, "ended")
    shows(late, f"Room {party.code} is full.")
    button(late, "Watch").tap()
    state(late, "live")
    assert (len(party.engine.displays), len(party.lobby.rooms)) == (1, 1)


def test_a_locked_room_says_so_and_can_be_tried_again(party, tickwire_page):
    party.server.call(setattr, party.engine.room, "locked", True)
    late = visit(tickwire_page(), party.link, "ended")
    shows(late, f"Room {party.code} is locked.")
    party.server.call(setattr, party.engine.room, "locked", False)
    button(late, "Try again").tap()
    shows(late, "joins=2;")


def test_a_kicked_page_shows_the_reason_as_text_and_stays_out(party, tickwire_page):
    guest = visit(tickwire_page(), party.link)
    button(guest, "Invite friends").tap()
    party.server.call(party.engine.players[1].kick, "<b>Be nice</b>")
    expect(guest.get_by_role("heading")).to_have_text("You were removed from the game.")
    expect(guest.get_by_text("<b>Be nice</b>")).to_be_visible()
    opened = guest.evaluate("""() => {
      let opened = false;
      window.WebSocket = function () { opened = true; };
      for (const type of ["online", "pageshow"]) dispatchEvent(new Event(type));
      return opened;
    }""")
    assert not opened
    guest.reload()
    shows(guest, "<b>Be nice</b>")
    assert len(party.engine.players) == 1


@pytest.mark.parametrize("what", ["code", "link"])
def test_the_invitation_is_copied_without_the_clipboard_api(party, what):
    page = party.page
    button(page, "Invite friends").tap()
    button(page, f"Copy {what}").tap()
    shows(page, f"Copied the {what}.")
    button(page, "Close").tap()
    page.evaluate(PASTE_FIELD)
    page.keyboard.press("ControlOrMeta+V")
    expect(page.locator("input")).to_have_value(getattr(party, what))
    shows(page, "starts=0;")


def test_the_invitation_is_shared_by_the_system_or_else_by_a_message(party):
    page = party.page
    button(page, "Invite friends").tap()
    address = unquote(page.get_by_role("link", name="Share").get_attribute("href"))
    assert address.startswith("sms:")
    assert address.endswith(party.link)
    page.touchscreen.tap(4, 320)
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.evaluate("() => { navigator.share = async (data) => { window.shared = data; }; }")
    button(page, "Invite friends").tap()
    button(page, "Share").tap()
    assert page.evaluate("shared.url") == party.link


def test_the_picture_is_a_qr_code_of_the_link(site, seated, tmp_path):
    server = site(PAIR, public_url="https://games.example/play")
    welcome, expected = seated(server.url).welcome, tmp_path / "expected.svg"
    segno.make_qr(welcome.link, mask=2).save(expected, light="#fff", omitsize=True)
    url = server.url + "invitation.svg"
    assert httpx.get(url, params={"room": welcome.room}).content == expected.read_bytes()
    assert httpx.get(url, params={"room": "<b>"}).status_code == 400


def test_opening_the_invitation_cancels_a_held_finger_once(party):
    page, fingers = party.page, Fingers(party.page)
    held = fingers.press(200, 500)
    shows(page, "starts=1;")
    fingers.tap(22, 22)
    expect(page.get_by_role("dialog", name="Invite friends")).to_contain_text(party.code)
    shows(page, "starts=1; ends=0; cancels=1;")
    held.lift()
    page.keyboard.press("Escape")
    fingers.tap(50, 50)
    shows(page, "starts=2; ends=1; cancels=1;")


def test_the_invitation_works_by_keyboard_and_the_game_hears_none_of_it(party):
    page, heard = party.page, []
    page.keyboard.press("Tab")
    expect(button(page, "Invite friends")).to_be_focused()
    page.evaluate("tickwire.settled()")
    party.server.call(party.engine.on_key_down.add, "hear", lambda *key: heard.append(key))
    for key in ("Enter", "Tab", "Tab", "Space"):
        page.keyboard.press(key)
    shows(page, "Copied the code.")
    page.keyboard.press("Escape")
    expect(button(page, "Invite friends")).to_be_focused()
    page.evaluate("tickwire.settled()")
    assert heard == []


def test_the_invite_button_leaves_a_corner_that_has_a_widget(phone):
    presses = []

    def setup(engine):
        Button(engine.scene, "Menu", name="menu", size=(60, 40)).on_press = lambda: presses.append(
            1
        )

    player = phone(Game(setup, canvas=(360, 640), max_players=2))
    player.tap("menu")
    assert presses == [1]
    box = button(player.page, "Invite friends").bounding_box()
    assert box == {"x": 316, "y": 0, "width": 44, "height": 44}


def test_a_solo_game_loads_nothing_for_rooms(site, tickwire_page):
    page, asked = tickwire_page(), []
    page.on("request", lambda request: asked.append(request.url))
    visit(page, site(Game(tally.setup)).url)
    assert [url for url in asked if "/rooms/" in url] == []


def test_a_page_whose_room_controls_never_arrive_still_plays_and_has_a_way_on(party, tickwire_page):
    guest = tickwire_page()
    guest.route("**/rooms/sheet.js", lambda route: route.abort())
    visit(guest, party.link)
    shows(guest, "Could not load the room's controls.")
    party.server.call(party.engine.players[1].kick, "Bye")
    expect(button(guest, "Start again")).to_be_visible()


def test_a_seat_moves_to_a_second_tab_and_back(party):
    first, player = party.page, party.engine.players[0]
    second = party.new_tab(party.link)
    shows(second, "joins=2;")
    button(second, "Continue here").tap()
    shows(first, "This game went on in another tab.")
    shows(second, "secret of seat 0")
    assert list(party.engine.players) == [player]

    first.reload()
    button(first, "Continue here").tap()
    shows(second, "This game went on in another tab.")
    state(first, "live")
    first.touchscreen.tap(100, 300)
    shows(first, "starts=1; ends=1;")
    assert list(party.engine.players) == [player]


def test_a_dismissed_offer_stays_in_the_invitation(party):
    second = party.new_tab(party.link)
    button(second, "Dismiss").tap()
    expect(button(second, "Continue here")).to_have_count(0)
    button(second, "Invite friends").tap()
    button(second, "Continue here").tap()
    shows(second, "secret of seat 0")


def test_a_host_who_closed_the_tab_is_led_back_and_leaves_no_room_behind(party, seated):
    player = party.engine.players[0]
    seated(party.server.url, room=party.code)
    again = party.page.context.new_page()
    party.page.close()
    until(lambda: not player.connected)
    visit(again, party.server.url)
    shows(again, f"You still have a seat in room {party.code}.")
    again.get_by_role("link", name="Go back").tap()
    shows(again, "joins=2; drops=1; resumes=1;")
    assert [live.code for live in party.lobby.rooms] == [party.code]
