import re

import pytest
from playwright.sync_api import expect

from tests.browser.devtools.visit import SET_HIDDEN
from tickwire.devtools.lab.report import read

NAME = "<img src=x onerror=alert(1)> Zoë"
SKIP_THREE_SECONDS = """
Object.defineProperty(performance, "timeOrigin", { value: performance.timeOrigin + 3000 }) && 0"""
# A client with the fault that the lab is there to find.
CANCELS_AS_ENDS = """{
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (text) {
    const message = JSON.parse(text);
    if (message.t === "TouchStart") this.start = message;
    const end = { ...this.start, t: "TouchEnd", seq: message.seq };
    send.call(this, message.t === "TouchCancel" ? JSON.stringify(end) : text);
  };
}"""


def test_a_walk_through_every_trial_ends_in_a_report(visit, tickwire_page, tmp_path):
    page, desk = visit.page, tickwire_page("desktop")
    desk.goto(visit.listing)
    expect(desk.get_by_text("No reports yet.")).to_be_visible()
    visit.start(NAME)

    first, second, _ = visit.hold(3)
    expect(page.get_by_text(re.compile(r"browser 3, game 3 · Round trip \d+ ms"))).to_be_visible()
    first.lift()
    second.cancel()
    for mark in ("#0 end", "#1 cancel", "#2"):
        expect(page.locator("#stage").get_by_text(mark, exact=True)).to_be_attached()
    visit.finish("Pass", "followed 3 fingers", then="Lift one")

    first, second = visit.hold(2)
    first.lift()
    second.move_by(0, 40)
    visit.finish("Pass", "ended alone", then="Too many fingers")

    visit.hold(6)
    visit.fingers.cancel_all()
    visit.finish("Pass", "The browser cancelled 6 fingers", then="Edge swipe")

    visit.fingers.press(1, 300).move_by(150, 0)
    visit.fingers.cancel_all()
    page.go_back()
    visit.finish("Pass", "The browser cancelled 1 finger", then="Notification shade")

    visit.hold()
    page.evaluate("dispatchEvent(new Event('blur'))")
    visit.finish("Pass", "when the page lost focus", then="Switch apps")

    for then in ("Rotate", "Palm"):
        visit.hold()
        page.evaluate(SET_HIDDEN, True)
        page.evaluate(SET_HIDDEN, False)
        visit.finish("Pass", "when the page was hidden", then=then)
        if then == "Rotate":
            visit.hold()
            page.set_viewport_size({"width": 640, "height": 360})
            expect(page.get_by_text("browser 0, game 0")).to_be_visible()
            visit.finish("Pass", "when the screen turned", then="Lock the screen")

    visit.hold(2)
    visit.finish("This device did not cancel", "normal lift", then="Long press")

    visit.hold()
    page.evaluate(SKIP_THREE_SECONDS)
    visit.finish("Pass", "ended normally", then="Injected cancel")

    visit.hold(2)
    box = page.get_by_role("button", name="Cancel the first finger").bounding_box()
    visit.fingers.tap(box["x"] + 20, box["y"] + 20)
    expect(page.get_by_text("browser 1, game 1")).to_be_visible()
    visit.lift_all()
    visit.expect_verdict("Pass", "The lab made this cancel")

    visit.tap("Results")
    expect(page.get_by_role("heading", name="Nothing stuck")).to_be_visible()
    expect(page.get_by_text(NAME)).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="JSON").tap()
    download.value.save_as(tmp_path / "copy.json")
    report, edits = read(tmp_path / "copy.json")
    assert (report.tally(), edits) == ({"pass": 10, "not_cancelled": 1}, [])
    assert report.round_trip.samples > 0
    assert visit.check().exit_code == 0

    expect(desk.get_by_text("10 passed")).to_be_visible()
    desk.get_by_role("link", name=NAME).click()
    expect(desk.get_by_role("heading", level=1)).to_have_text(NAME)
    expect(desk.locator("article")).to_have_count(11)
    expect(desk.locator("img")).to_have_count(0)


def test_a_client_that_turns_cancels_into_ends_fails(visit):
    visit.page.add_init_script(CANCELS_AS_ENDS)
    visit.start()
    visit.hold()[0].cancel()
    visit.expect_verdict("Fail", "as an end, which can click")
    assert visit.check().exit_code == 1


@pytest.mark.parametrize(
    ("how", "reason"), [("reload", "when the page was left"), ("drop", "link dropped")]
)
def test_a_trial_goes_on_after_the_page_comes_back(visit, how, reason):
    visit.start()
    visit.hold(3)[0].move_by(0, 30)
    expect(visit.page.get_by_text("game 3")).to_be_visible()
    if how == "reload":
        visit.page.reload()
    else:
        visit.proxy.drop()
        expect(visit.page.get_by_text("Reconnecting")).to_be_visible()
        visit.proxy.restore()
    visit.fingers.cancel_all()
    visit.page.wait_for_function("window.tickwire?.live")
    visit.expect_verdict("Pass", reason)


def test_a_report_that_cannot_be_saved_says_so_and_is_saved_later(visit):
    visit.folder.write_text("A file is in the way.")
    visit.start()
    visit.expect_verdict("Not completed", "The report was not saved")
    visit.folder.unlink()
    visit.tap("Next")
    visit.tap("Skip")
    visit.expect_trial("Too many fingers")
    assert "1 not completed, 1 skipped" in visit.check().stdout
