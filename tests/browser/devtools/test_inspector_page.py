import pytest
from playwright.sync_api import expect

from tests.devtools.inspected import first_room, game, inspected
from tickwire.protocol.client import PadConnect
from tickwire.testing import Fingers

expect.set_options(timeout=20_000)

MARKUP = "<img src=x onerror=alert(1)>"
SHOWS = """(rgb) => {
  const canvas = document.querySelector("canvas");
  const [x, y] = [canvas.width / 2, canvas.height * 0.3];
  return canvas.getContext("2d").getImageData(x, y, 1, 1).data.slice(0, 3).join() === rgb;
}"""


@pytest.fixture
def server(tmp_path):
    with inspected(tmp_path) as server:
        yield server


@pytest.fixture
def desk(server, tickwire_page):
    page = tickwire_page("desktop")
    page.goto(server.inspector)
    expect(page.get_by_text("No rooms")).to_be_visible()
    return page


def join(tickwire_page, url, device="phone"):
    page = tickwire_page(device)
    page.goto(url)
    page.wait_for_function("window.tickwire?.live")
    return page


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def rows(page, panel):
    return page.get_by_role("region", name=panel).locator("tbody tr:visible")


def test_a_walk_through_the_inspector(server, desk, tickwire_page, play, tmp_path):
    phone = join(tickwire_page, server.url)
    fingers, live = Fingers(phone), first_room(server)
    expect(desk.get_by_role("button", name="Player 1")).to_contain_text("Chrome")
    desk.wait_for_function(SHOWS, arg="255,0,0")

    first, *_ = [fingers.press(x, 400) for x in (60, 180, 300)]
    first.move_by(0, 60, steps=3)
    listed = desk.get_by_role("list", name="Fingers").get_by_role("listitem")
    expect(listed).to_contain_text(["60, 460", "180, 400", "300, 400"])
    expect(desk.locator(".marks i")).to_have_text(["#0", "#1", "#2"])
    desk.wait_for_function(SHOWS, arg="0,0,255")
    expect(rows(desk, "Events").first).to_contain_text("on_touch_move \N{MULTIPLICATION SIGN}3")

    button(desk, "Cancel finger 1").click()
    expect(listed).to_contain_text(["#0", "#2"])
    phone.wait_for_function(SHOWS, arg="0,255,0")
    button(desk, "Cancel all").click()
    expect(listed).to_have_count(0)
    assert live.room.engine.input.num_touches() == 0
    desk.get_by_label("Filter events").fill("touch -start -move")
    expect(rows(desk, "Events")).to_have_text(
        [f"01on_touch_cancelEngine{at}1" for at in ("2, 300, 400", "0, 60, 460", "1, 180, 400")]
    )

    button(desk, "Pause").click()
    expect(button(desk, "Resume")).to_be_visible()
    desk.get_by_label("Frame events").check()
    server.call(live.step, 1 / 60)
    button(desk, "Step").click()
    expect(desk.get_by_text("Frame 1", exact=True)).to_be_visible()
    desk.get_by_label("Filter events").fill("update")
    expect(rows(desk, "Events")).to_contain_text(["on_update"])
    desk.get_by_label("Filter subscribers").fill("paint")
    cells = rows(desk, "Subscribers").locator("td")
    expect(cells).to_contain_text(["on_touch_start", "Engine", "paint", "3", "."])
    button(desk, "Resume").click()

    desk.get_by_label("Added latency").fill("50")
    expect(desk.get_by_text("50 ms")).to_be_visible()
    assert live.seats[1].intercept is not None

    button(desk, "Save recording").click()
    expect(desk.get_by_role("status")).to_contain_text("Saved ")
    [recording] = (tmp_path / "recordings").iterdir()
    expect(desk.get_by_role("status")).to_contain_text(recording.name)
    replayed = play.replay(game, recording)
    assert replayed.find("box").color == live.room.engine.scene.find("box").color
    assert replayed.engine.frame_count == 1


def test_names_and_typed_text_stay_text(server, desk, tickwire_page, play):
    phone = join(tickwire_page, server.url)
    live = first_room(server)
    expect(button(desk, "Pause")).to_be_enabled()
    server.call(live.receive, 1, PadConnect(0, MARKUP))
    expect(desk.get_by_role("button", name="Player 1")).to_contain_text(MARKUP)
    phone.keyboard.type("<")
    expect(rows(desk, "Events").filter(has_text="on_char_input")).to_contain_text("'<'")
    expect(desk.get_by_role("banner")).to_contain_text("<b>Box</b>")

    field = live.room.engine.scene.find("<i>field</i>")
    server.call(field.on_change.add, "<i>tag</i>", lambda: int(field.text))
    with play.expect_failure("ValueError"):
        phone.get_by_role("textbox").tap()
        phone.keyboard.insert_text(MARKUP)
        expect(desk.locator("pre")).to_contain_text(MARKUP)
    expect(desk.locator("summary")).to_contain_text("Retired <i>tag</i> in on_change")
    expect(rows(desk, "Events").filter(has_text="on_change")).to_contain_text("<i>field</i>")
    expect(desk.locator("img, td:not(.share) i, summary i, .bar b")).to_have_count(0)


def test_it_shows_the_chosen_player_and_follows_a_reload(server, desk, tickwire_page):
    join(tickwire_page, server.url)
    friend = join(tickwire_page, f"{server.url}?room={first_room(server).code}", "landscape")
    Fingers(friend).press(320, 300)
    expect(desk.get_by_text("No fingers down")).to_be_visible()
    desk.get_by_role("button", name="Player 2").click()
    expect(desk.get_by_text("1 finger down")).to_be_visible()
    expect(desk.locator("canvas")).to_have_css("width", "640px")

    server.call(server.app.state.lobby.reload, game)
    expect(desk.get_by_role("heading", name="Room 2")).to_be_visible()
    expect(desk.get_by_role("button", pressed=True)).to_have_count(1)
    desk.wait_for_function(SHOWS, arg="255,0,0")


def test_a_crash_stays_on_show_after_a_save(server, desk, tickwire_page, play):
    phone = join(tickwire_page, server.url)
    live = first_room(server)
    server.call(live.room.engine.on_update.add, "broken", lambda: int(MARKUP))
    with play.expect_failure("ValueError"):
        server.call(live.step, 1 / 60)
    expect(phone.locator("#problem h1")).to_contain_text(MARKUP)
    server.call(server.app.state.lobby.reload, game)
    crash = desk.get_by_role("region", name="Last crash")
    expect(crash.locator("summary")).to_contain_text(MARKUP)
    button(desk, "Save its recording").click()
    expect(desk.get_by_role("status")).to_contain_text("Saved ")
    button(desk, "Forget it").click()
    expect(crash).to_be_hidden()


def test_a_game_loads_nothing_of_the_tools(server, tickwire_page):
    phone = join(tickwire_page, server.url)
    loaded = phone.evaluate("performance.getEntriesByType('resource').map((r) => r.name).join()")
    assert "/main.js" in loaded
    assert not [name for name in ("inspector", "lab", "devtools") if f"/{name}/" in loaded]
