"""What a person does in the lab without meaning to."""

from playwright.sync_api import expect

from tests.browser.devtools.visit import Visit
from tickwire.devtools.lab.report import read

# The shield's time passes only when the test says so, however busy the machine is.
HOLD_SHIELD = """() => {
  const later = setTimeout;
  window.setTimeout = (run, ms) => (ms === 500 ? (window.lower = run) && 0 : later(run, ms));
}"""


def pass_first_trial(visit):
    visit.start()
    visit.hold(3)
    visit.finish("Pass", "followed 3 fingers", then="Lift one")


def skip_to(visit, title):
    heading = visit.page.locator("#lab h1")
    while (shown := heading.inner_text()) != title:
        visit.page.get_by_role("button", name="Skip", exact=True).press("Enter")
        expect(heading).not_to_have_text(shown)


def test_a_cancel_that_follows_a_blur_is_recorded_and_a_reload_is_no_switch(visit):
    visit.start()
    skip_to(visit, "Notification shade")
    visit.hold()
    visit.page.evaluate("dispatchEvent(new Event('blur'))")
    visit.fingers.cancel_all()
    visit.finish("Pass", "lost focus, then cancelled", then="Switch apps")
    visit.hold()
    visit.page.reload()
    visit.fingers.cancel_all()
    visit.expect_verdict("Not completed", "reloaded")
    [shade] = read(next(visit.folder.glob("*.json"))).report.by_trial()["shade"]
    assert [event.kind for event in shade.trace.browser] == ["down", "blur", "cancel"]
    assert "no cancel" not in shade.verdict.reason


def test_the_second_half_of_a_double_tap_does_nothing(visit):
    page = visit.page
    visit.start()
    expect(page.locator(".shield")).to_have_count(0)
    page.evaluate(HOLD_SHIELD)
    for name, then in (
        ("Skip", "#lab.trial :text-is('Lift one')"),
        ("Done", "#lab.verdict"),
        ("Next", "#lab.trial :text-is('Too many fingers')"),
    ):
        box = page.get_by_role("button", name=name, exact=True).bounding_box()
        for _ in range(2):
            page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + 20)
            page.evaluate("tickwire.settled()")
            expect(page.locator(then)).to_be_visible()
        page.evaluate("lower()")
    visit.expect_verdict("Not completed", "No finger touched")


def test_results_outlast_a_retry_that_is_given_up_and_a_new_report_is_confirmed(visit):
    page = visit.page
    pass_first_trial(visit)
    skip_to(visit, "Nothing stuck")
    summary = page.locator("#lab").inner_text()
    for way_out in (["Skip"], ["Done", "Results"]):
        page.get_by_role("button", name="Several fingers").press("Enter")
        for name in way_out:
            page.get_by_role("button", name=name, exact=True).press("Enter")
        expect(page.locator("#lab.summary")).to_have_text(summary, use_inner_text=True)

    for answer, then in (("Keep this report", "Nothing stuck"), ("Yes, start", "Touch Lab")):
        page.get_by_role("button", name="Start a new report").press("Enter")
        expect(page.get_by_role("heading", name="Start a new report?")).to_be_focused()
        page.get_by_role("button", name=answer).press("Enter")
        expect(page.locator("#lab h1")).to_have_text(then)
    assert "1 passed, 10 skipped" in visit.check().stdout


def test_going_on_in_a_second_tab_loses_nothing_and_the_report_can_be_saved(visit):
    pass_first_trial(visit)
    other = Visit(visit.page.context.new_page(), visit.proxy, visit.listing, visit.folder)
    other.page.goto(visit.page.url)
    other.tap("Continue")
    other.expect_trial("Lift one")
    first, second = other.hold(2)
    first.lift()
    second.move_by(0, 40)
    other.finish("Pass", "ended alone", then="Too many fingers")

    page = visit.page
    skip_to(visit, "Nothing stuck")
    expect(page.get_by_text("2 passed")).to_be_visible()
    page.get_by_role("link", name="Open the report").tap()
    page.get_by_role("button", name="Copy link").tap()
    expect(page.get_by_role("status")).to_have_text(f"Copied {page.url}")
    with page.expect_download() as download:
        page.get_by_role("link", name="Save report").tap()
    assert download.value.suggested_filename.endswith(".html")
    saved = download.value.path().read_text("utf-8")
    assert "2 passed" in saved
    assert "<script" not in saved

    page.add_init_script(
        "navigator.canShare = () => true; navigator.share = async (d) => shared = d"
    )
    page.reload()
    page.get_by_role("button", name="Share").tap()
    assert page.evaluate("shared.files[0].text()") == saved
