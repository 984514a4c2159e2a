"""Links that delay, stall and break, in real time, through a TCP proxy."""

import pytest
from playwright.sync_api import expect

from tests.calling import until
from tests.host import tally
from tickwire import Game, Limits, QRCode, Sprite
from tickwire.protocol.server import Frame
from tickwire.testing import Fingers, Proxy

PATIENCE = 30_000


def shows(page, text):
    expect(page.get_by_text(text)).to_be_attached(timeout=PATIENCE)


def state(page, name):
    page.wait_for_selector(f"html[data-tickwire={name}]")


@pytest.fixture
def visit(site, cleanup, tickwire_page):
    def visit(silence_seconds=60, **limits):
        server = site(tally.game, limits=Limits(silence_seconds=silence_seconds, **limits))
        proxy, page = cleanup.enter_context(Proxy(server.port, latency=0.05)), tickwire_page()
        page.goto(proxy.url)
        state(page, "live")
        return server.app.state.host, proxy, page

    return visit


def test_a_silent_link_lets_go_of_the_stick_keeps_the_seat_and_replays_nothing(visit):
    host, proxy, page = visit(silence_seconds=2)
    engine, fingers = host.rooms[1].room.engine, Fingers(page)
    stick = fingers.press(100, 500)
    shows(page, "starts=1;")
    proxy.stall()
    until(lambda: engine.input.num_touches() == 0)
    fingers.press(200, 200).lift()
    state(page, "reconnecting")
    shows(page, "Reconnecting…")
    fingers.press(200, 200).lift()
    stick.lift()

    proxy.restore()
    state(page, "live")
    fingers.press(100, 100).lift()
    shows(page, "starts=2; ends=1; cancels=1; joins=1;")
    assert list(host.rooms) == [1]


def test_a_reload_and_a_cut_link_each_come_back_to_the_same_seat(visit):
    _, proxy, page = visit()
    page.touchscreen.tap(100, 100)
    shows(page, "starts=1; ends=1;")
    page.reload()
    shows(page, "starts=1; ends=1; cancels=0; joins=1; drops=1; resumes=1;")
    proxy.drop()
    state(page, "reconnecting")
    page.touchscreen.tap(100, 100)
    proxy.restore()
    shows(page, "starts=1; ends=1; cancels=0; joins=1; drops=2; resumes=2;")


def test_a_seat_that_expires_is_explained_and_the_saves_are_kept(visit):
    host, proxy, page = visit(seat_seconds=0.1)
    page.touchscreen.tap(100, 100)
    shows(page, "starts=1; ends=1;")
    proxy.drop()
    until(lambda: not host.rooms)
    proxy.restore()
    shows(page, "Your earlier game has ended, so this is a new one.")
    shows(page, "saved=1;")
    state(page, "live")


def test_named_iframes_of_one_game_have_a_seat_each(site, tickwire_page):
    server, page = site(tally.game), tickwire_page()
    page.goto(f"{server.url}healthz")
    for name in ("left", "right"):
        frame = f"<iframe name={name} src='{server.url}'></iframe>"
        page.evaluate("(frame) => document.body.insertAdjacentHTML('afterbegin', frame)", frame)
        page.frame_locator(f"[name={name}]").locator("[data-tickwire=live]").wait_for()
    assert len(server.app.state.lobby.seats) == 2


def test_a_full_server_says_so(visit, tickwire_page):
    _, proxy, _ = visit(rooms=1)
    late = tickwire_page()
    late.goto(proxy.url)
    state(late, "ended")
    expect(late.get_by_text("The server is full.")).to_be_visible()


def test_a_phone_locked_for_a_minute_keeps_its_seat_and_score(play_and_phone):
    player = play_and_phone(tally.game)
    player.press(at=(100, 100))
    player.background()
    player.drop()
    player.step(60, dt=1)
    player.restore()
    player.foreground()
    assert player.find("label").text.startswith("starts=1; ends=0; cancels=1; joins=1; drops=1;")


def test_a_half_open_socket_that_wakes_up_late_is_not_heard(site, seated, cleanup):
    server = site(tally.game)
    proxy = cleanup.enter_context(Proxy(server.port))
    old = seated(proxy.url)
    proxy.stall()
    old.touch()
    new = seated(server.url, seat=old.welcome.seat)
    proxy.restore()
    measure = server.app.state.host.metrics.registry.get_sample_value
    until(lambda: measure("tickwire_connections") == 1)
    new.touch()
    new.send("TouchEnd", id=1, x=0, y=0)
    new.see("starts=1; ends=1; cancels=0; joins=1; drops=1; resumes=1; leaves=0;")


def test_a_client_that_stops_reading_slows_nobody_and_resumes_on_the_newest_state(
    site, seated, cleanup
):
    def setup(engine):
        tally.setup(engine)
        mover = Sprite(engine.scene)
        engine.on_update.add("move", lambda: setattr(mover, "x", engine.frame_count))

    server = site(Game(setup, max_players=4), stepped=True, limits=Limits(silence_seconds=20))
    proxy = cleanup.enter_context(Proxy(server.port))
    slow = seated(proxy.url)
    others = [seated(server.url, room=slow.welcome.room) for _ in range(3)]
    live = server.app.state.host.rooms[1]
    proxy.stall()
    for tick in range(1, 301):
        server.call(live.step, 0.1)
        for other in others:
            while other.expect(Frame).time < tick * 100 - 1:
                pass
            other.socket.ping().wait()

    proxy.restore()
    times = [slow.expect(Frame).time]
    while times[-1] < 29_000:
        times.append(slow.expect(Frame).time)
    assert [time for time in times if 600 < time < 29_000] == []


def test_a_typed_code_leads_to_the_room(site, seated, tickwire_page):
    server, page = site(tally.game), tickwire_page()
    code = seated(server.url).welcome.room
    page.goto(server.url + "join")
    page.get_by_label("Room code").fill(code.lower())
    page.keyboard.press("Enter")
    shows(page, "joins=2;")


def test_a_part_of_the_client_that_does_not_arrive_is_announced(site, tickwire_browser, cleanup):
    server = site(Game(lambda engine: QRCode(engine.scene, "hello")))
    page = cleanup.enter_context(tickwire_browser.new_page())
    page.route("**/kinds/qr.js", lambda route: route.abort())
    page.goto(server.url)
    shows(page, "Could not load part of the game. Reload the page.")
