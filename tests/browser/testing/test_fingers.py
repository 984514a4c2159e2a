from random import Random
from urllib.parse import quote

import pytest

from tickwire.testing import AsyncFingers, Fingers

PAD = """<meta name=viewport content="width=device-width">
<body style="margin: 0; height: 100vh; touch-action: none"><script>
const log = [], ids = [];
for (const type of ["down", "move", "up", "cancel"]) {
  addEventListener(`pointer${type}`, (event) => {
    if (type === "down") ids.push(event.pointerId);
    log.push(`${type} ${ids.lastIndexOf(event.pointerId)}${event.isTrusted ? "" : " synthetic"}`);
  }, true);
}
addEventListener("click", () => (document.title = "clicked"));
</script>"""
URL = f"data:text/html,{quote(PAD)}"


def test_canary_chromium_still_cancels_one_trusted_finger_and_keeps_the_rest(tickwire_page):
    """This leans on undocumented behaviour. If a new Chromium fails it, see trusted.py."""
    page = tickwire_page()
    fingers = Fingers(page)
    page.goto(URL)
    chance, expected, numbers = Random(4), [], {}
    for _ in range(40):
        if len(fingers.fingers) < 2 or (len(fingers.fingers) < 5 and chance.random() < 0.2):
            finger, verb = fingers.press(chance.randrange(300), chance.randrange(500)), "down"
            numbers[finger] = len(numbers)
        else:
            finger, verb = chance.choice(fingers.fingers), chance.choice(["move", "up", "cancel"])
            {"move": lambda f=finger: f.move_by(3, 5), "up": finger.lift, "cancel": finger.cancel}[
                verb
            ]()
        expected.append(f"{verb} {numbers[finger]}")
        assert page.evaluate("log") == expected
    assert sum(event.startswith("cancel") for event in expected) >= 5


@pytest.mark.parametrize("trusted", [True, False])
def test_fingers_made_after_the_page_loaded_give_the_same_events(tickwire_page, trusted):
    page = tickwire_page("desktop")
    page.goto(URL)
    fingers = Fingers(page, trusted=trusted)
    first, second, third = (fingers.press(x, 100) for x in (50, 150, 250))
    second.cancel()
    first.move_by(0, 40)
    third.lift()
    fingers.cancel_all()
    fingers.cancel_all()
    events = ["down 0", "down 1", "down 2", "cancel 1", "move 0", "up 2", "cancel 0"]
    assert page.evaluate("log") == [event + ("" if trusted else " synthetic") for event in events]
    assert page.title() != "clicked"


def test_one_finger_is_cancelled_inside_a_frame_too(tickwire_page):
    page = tickwire_page("desktop")
    fingers = Fingers(page)
    page.set_content(f'<iframe src="{URL}" width=400 height=400></iframe>')
    first, second = fingers.press(50, 100), fingers.press(150, 100)
    first.cancel()
    second.lift()
    assert page.frames[1].evaluate("log") == ["down 0", "down 1", "cancel 0", "up 1"]


def test_a_seventeenth_finger_and_a_lifted_one_are_refused(tickwire_page):
    page = tickwire_page()
    fingers = Fingers(page)
    page.goto(URL)
    held = [fingers.press(10 + 20 * n, 100, name=f"f{n}") for n in range(16)]
    with pytest.raises(ValueError, match="at most 16"):
        fingers.press(5, 5)
    held[3].lift()
    with pytest.raises(RuntimeError, match=r"'f3'.* already lifted"):
        held[3].move_by(1, 1)
    assert page.evaluate("log.slice(15)") == ["down 15", "up 3"]


def test_a_slide_with_a_duration_takes_at_least_that_long_and_ends_on_its_point(tickwire_page):
    page = tickwire_page()
    fingers = Fingers(page)
    page.goto(URL)
    page.evaluate("onpointerdown = (e) => (first = e); onpointerup = (e) => (last = e); 0")
    finger = fingers.press(50, 100)
    finger.move_to(250, 100, duration=0.3)
    finger.lift()
    assert page.evaluate("[last.timeStamp - first.timeStamp >= 300, last.x]") == [True, 250]
    with pytest.raises(TypeError, match="Use Fingers"):
        AsyncFingers(page)
