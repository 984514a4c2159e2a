"""Faults that other engines' users have reported, with trusted touches in Chromium."""

import pytest

from tests.listening import KEYS, MOUSE, PADS, TOUCH, listen, words
from tickwire import Game, Key, Modifier, MouseButton, Scaling, Sprite
from tickwire.testing import Device, Fingers, serve

BLANK = Game(lambda engine: None, canvas=(360, 640), scaling=Scaling.LETTERBOX)

SYNTHETIC = """(events) => {
  for (const [type, pointerId, clientX, clientY] of events) {
    const init = { pointerId, clientX, clientY, pointerType: "touch" };
    document.querySelector("canvas").dispatchEvent(new PointerEvent(`pointer${type}`, init));
  }
}"""


def send(player, *events):
    player.page.evaluate(SYNTHETIC, events)
    player.settle()


def cancels_with_counts(engine):
    heard = []
    engine.on_touch_cancel = lambda *args: heard.append((*args, engine.input.num_touches()))
    return heard


def test_a_full_cancel_reports_each_finger_once_at_its_last_place_with_input_empty(phone):
    player = phone(BLANK)
    ends, cancels = listen(player.engine, "on_touch_end"), cancels_with_counts(player.engine)
    first, *_ = [player.press(at=(x, 100)) for x in (50, 150, 250)]
    first.move_to(60, 300)
    player.cancel_all()
    player.cancel_all()
    assert cancels == [(0, 60, 300, 0), (1, 150, 100, 0), (2, 250, 100, 0)]
    assert ends == []


def test_cancelling_one_finger_leaves_the_other_live(phone):
    player = phone(BLANK)
    cancels = cancels_with_counts(player.engine)
    stick, fire = player.press(at=(50, 500)), player.press(at=(300, 500))
    heard = listen(player.engine, "on_touch_move", "on_touch_end")
    stick.cancel()
    fire.move_by(5, 0)
    fire.lift()
    assert cancels == [(0, 50, 500, 1)]
    assert heard == [("touch_move", 1, 305, 500), ("touch_end", 1, 305, 500)]


def test_huge_ids_a_cancel_at_the_origin_and_a_lift_after_it(phone):
    player = phone(BLANK)
    heard = listen(player.engine, *TOUCH)
    big, negative = 2**31 - 1, -(2**31) + 5
    send(player, ("down", big, 10, 10), ("down", negative, 20, 20), ("move", big, 30, 30))
    send(player, ("cancel", big, 0, 0), ("up", big, 40, 40), ("up", negative, 20, 20))
    assert heard[2:] == [
        ("touch_move", 0, 30, 30),
        ("touch_cancel", 0, 30, 30),
        ("touch_end", 1, 20, 20),
    ]


@pytest.mark.parametrize(
    "troubles", [["blur"], ["background"], ["rotate"], ["reload"], ["blur", "background"]]
)
def test_an_interruption_cancels_once_releases_keys_and_the_next_touch_works(phone, troubles):
    player = phone(BLANK)
    finger = player.press(at=(100, 100))
    finger.move_by(30, 0)
    player.key_down("left")
    heard = listen(player.engine, *TOUCH, "on_key_up")
    for trouble in troubles:
        getattr(player, trouble)()
    assert heard == [("touch_cancel", 0, 130, 100), ("key_up", Key.LEFT, False, 0)]
    if "background" in troubles:
        player.foreground()
    if "reload" not in troubles:
        finger.lift()
    player.tap(at=(180, 320))
    assert words(heard[2:]) == ["touch_start", "touch_end"]


def test_pagehide_cancels_once_and_pageshow_resumes_the_seat(phone):
    player = phone(BLANK)
    player.press(at=(100, 100))
    heard = listen(player.engine, *TOUCH, "on_player_resumed")
    player.page.evaluate(
        "dispatchEvent(new Event('pagehide')); dispatchEvent(new Event('pageshow'))"
    )
    player.page.wait_for_selector("html[data-tickwire=live]")
    assert words(heard) == ["touch_cancel", "player_resumed"]


def test_a_toolbar_that_resizes_the_page_cancels_nothing(phone):
    player = phone(BLANK)
    player.press(at=(100, 100))
    heard = listen(player.engine, *TOUCH, "on_view_changed")
    player.resize(360, 580)
    assert (words(heard), player.engine.input.num_touches()) == (["view_changed"], 1)


def test_a_finger_lifted_on_the_letterbox_bar_ends_and_one_pressed_there_never_starts(phone):
    player = phone(BLANK, device="landscape")
    heard = listen(player.engine, "on_touch_start", "on_touch_end")
    player.drag(at=(180, 320), to=(-200, 320))
    player.tap(at=(-200, 320))
    assert words(heard) == ["touch_start", "touch_end"]
    assert heard[1][2] == pytest.approx(-200, abs=1)
    assert not player.engine.input.is_touch()


def test_a_still_finger_stays_through_anothers_tap(phone):
    player = phone(BLANK)
    player.press(at=(50, 50))
    player.tap(at=(200, 200))
    player.step()
    assert player.engine.input.get_touches() == [(0, (50, 50))]


def test_two_whole_taps_inside_one_tick_are_both_heard_and_polled(phone):
    player = phone(BLANK)
    polled, engine = [], player.engine
    engine.on_update = lambda: polled.append(len(engine.input.touches_started()))
    send(player, *[(phase, 3, 9, 9) for phase in ("down", "up", "down", "up")])
    player.step(2)
    assert polled == [2, 0]


def test_a_lift_that_the_browser_lost_is_cancelled_when_no_touch_remains(phone):
    player = phone(BLANK)
    player.page.evaluate(
        "Object.defineProperty(PointerEvent.prototype, 'pointerId', {get() {"
        " return this.type === 'pointerup' ? 99 : 1 }})"
    )
    heard = listen(player.engine, *TOUCH)
    player.tap(at=(50, 50))
    assert words(heard) == ["touch_start", "touch_cancel"]


def test_a_long_drag_and_a_pinch_in_an_iframe_neither_scroll_zoom_nor_cancel(tickwire_page):
    heard = []
    game = Game(lambda engine: heard.append(listen(engine, *TOUCH)), canvas=(300, 500))
    with serve(game, stepped=True) as server:
        page = tickwire_page()
        fingers = Fingers(page)
        host = "<meta name=viewport content='width=device-width'><body style='height:300vh'>"
        frame = f"<iframe src='{server.url}' width=300 height=500></iframe>"
        page.route(
            "**/portal", lambda route: route.fulfill(body=host + frame, content_type="text/html")
        )
        page.goto(f"{server.url.rstrip('/')}/portal")
        page.frames[1].wait_for_selector("html[data-tickwire=live]")
        upper = fingers.press(150, 400)
        upper.move_to(150, 200, steps=4)
        lower = fingers.press(150, 240)
        for _ in range(3):
            upper.move_by(0, -40)
            lower.move_by(0, 40)
        upper.lift()
        lower.lift()
        page.frames[1].evaluate("tickwire.settled()")
        assert page.evaluate("[scrollY, visualViewport.scale]") == [0, 1]
        said = [word for word in words(heard[0]) if word != "touch_move"]
        assert said == ["touch_start"] * 2 + ["touch_end"] * 2


@pytest.mark.parametrize("ratio", [1, 2.625, 3])
def test_what_is_drawn_is_what_is_hit_in_every_mode_and_orientation(phone, ratio):
    def setup(engine):
        for _ in range(5):
            Sprite(engine.scene, size=(12, 12), pivot=(0.5, 0.5), color="red", name="mark")

    player = phone(Game(setup, canvas=(300, 400)), device=Device(240, 400, ratio))
    engine, marks = player.engine, player.find_all("mark")
    heard = listen(engine, "on_touch_start")
    fingers = Fingers(player.page)
    for _ in ("portrait", "landscape"):
        for mode in Scaling:
            engine.scaling_mode = mode
            x, y, width, height = engine.safe_area
            corners = [(x + dx, y + dy) for dx in (9, width - 9) for dy in (9, height - 9)]
            for mark, place in zip(marks, [*corners, engine.safe_area.center], strict=True):
                mark.position = place
            player.step()
            # The pixels say where to press, so the view's arithmetic is not its own witness.
            spots = player.page.evaluate(RED_SPOTS)
            assert len(spots) == 5, mode
            heard.clear()
            if mode is Scaling.LETTERBOX or not player.trusted:  # WebKit rounds what `send` makes.
                for spot in spots:
                    fingers.tap(*spot)
                player.settle()
            else:
                send(player, *[(phase, 1, *spot) for spot in spots for phase in ("down", "up")])
            hit = [min(m.position.distance(entry[2:]) for m in marks) for entry in heard]
            assert len(hit) == 5 and max(hit) < 1.5, (mode, hit)
        player.rotate()


RED_SPOTS = """() => {
  const canvas = document.querySelector("canvas");
  const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const spots = [];
  for (let i = 0; i < data.length; i += 4) {
    if (data[i] < 130 || data[i + 3] < 130) continue;
    const [x, y] = [(i / 4) % width, Math.floor(i / 4 / width)]
      .map((n) => (n + 0.5) / devicePixelRatio);
    let spot = spots.find((s) => Math.hypot(s.x / s.n - x, s.y / s.n - y) < 30);
    if (!spot) spots.push((spot = { x: 0, y: 0, n: 0 }));
    spot.x += x; spot.y += y; spot.n++;
  }
  return spots.map((s) => [s.x / s.n, s.y / s.n]);
}"""


def test_keys_characters_and_chorded_mouse_buttons_arrive_with_doriaxs_numbers(phone):
    player = phone(BLANK, device=Device(360, 640, mobile=False))
    heard = listen(player.engine, *KEYS, *MOUSE, "on_mouse_scroll")
    keyboard, mouse = player.page.keyboard, player.page.mouse
    keyboard.press("Shift+KeyA")
    mouse.move(10, 20)
    mouse.down()
    mouse.down(button="right")
    mouse.up()
    mouse.up(button="right")
    player.settle()
    player.scroll(0, 1)
    assert heard == [
        ("key_down", Key.LEFT_SHIFT, False, Modifier.SHIFT),
        ("key_down", Key.A, False, Modifier.SHIFT),
        ("char_input", ord("A")),
        ("key_up", Key.A, False, Modifier.SHIFT),
        ("key_up", Key.LEFT_SHIFT, False, 0),
        ("mouse_move", 10, 20, 0),
        ("mouse_down", MouseButton.LEFT, 10, 20, 0),
        ("mouse_down", MouseButton.RIGHT, 10, 20, 0),
        ("mouse_up", MouseButton.LEFT, 10, 20, 0),
        ("mouse_up", MouseButton.RIGHT, 10, 20, 0),
        ("mouse_scroll", 0, 1, 0),
    ]


def test_both_shift_keys_come_up_though_windows_reports_only_the_last(phone):
    player = phone(BLANK, device=Device(360, 640, mobile=False))
    heard = listen(player.engine, "on_key_up")
    player.page.keyboard.down("ShiftLeft")
    player.page.keyboard.down("ShiftRight")
    player.page.keyboard.up("ShiftRight")
    player.settle()
    assert [key for _, key, *_ in heard] == [Key.LEFT_SHIFT, Key.RIGHT_SHIFT]


def test_a_mouse_that_stayed_on_the_page_through_a_drop_is_still_seen_to_leave(phone):
    player = phone(BLANK, device=Device(360, 640, mobile=False))
    heard = listen(player.engine, "on_mouse_enter", "on_mouse_leave")
    player.page.mouse.move(10, 20)
    player.settle()
    player.drop()
    player.restore()
    player.page.mouse.move(-10, 20)
    player.settle()
    assert heard == [("mouse_enter",), ("mouse_leave",)] * 2


def test_a_gamepad_is_polled_renumbered_and_released_on_blur(phone):
    # Chromium cannot be given a gamepad, so this one stands behind the browser's own interface.
    player = phone(BLANK)
    heard = listen(player.engine, *PADS)
    player.page.evaluate("""() => {
      const buttons = Array.from({ length: 17 }, (_, i) => ({ pressed: i === 13, value: 0 }));
      navigator.getGamepads = () => [null, { index: 1, id: "Pad", buttons, axes: [0, 0.5, 0, 0] }];
      dispatchEvent(new Event("gamepadconnected"));
    }""")
    player.settle()
    player.page.evaluate("dispatchEvent(new Event('blur'))")
    player.settle()
    assert heard == [
        ("gamepad_connect", 1),
        ("gamepad_button_down", 1, 13),
        ("gamepad_axis_move", 1, 1, 0.5),
        ("gamepad_button_up", 1, 13),
        ("gamepad_axis_move", 1, 1, 0),
    ]
