"""What a finger feels in headless Chromium, through a bad network and on loopback."""

from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

import tickwire as tw
from benchmarks.figures import Figure, interleave, seconds_each
from tickwire.testing import Fingers, Proxy, serve
from tickwire.testing.chromium import launch_chromium

_SCREEN = (360, 640)
_BAD_LINK = {"latency": 0.12, "jitter": 0.03, "bandwidth": 2_000_000}
_TRIALS = 6
_ANSWER_MS = 400
_TARGET_SPEED, _TARGET_RADIUS = 300, 12

# A column of pixels is read after each drawing. `delays` gets the time from a move's own stamp to
# the first drawing that changes the column. `jumps` gets the mark's largest step in one drawing,
# from when it should be still: once it has changed or, if it is driven, once the finger has lifted.
_WATCH = """([column, driven]) => {
  Object.assign(window, { delays: [], jumps: [] });
  const { canvas } = tickwire.renderer;
  const read = () => canvas.getContext("2d").getImageData(column, 0, 1, 440).data.join();
  const place = () => [...tickwire.world.nodes()].find((n) => n.z === 7).matrix.slice(4);
  let [pixels, moved, still, last] = ["", null, false, null];
  addEventListener("pointerdown", () => { [pixels, still, last] = [read(), false, null]; });
  addEventListener("pointermove", (event) => { if (pixels) moved ??= event.timeStamp; });
  addEventListener("pointerup", () => { if (driven) still = true; });
  tickwire.on("drawn", () => {
    if (moved !== null && read() !== pixels) {
      delays.push(performance.now() - moved);
      jumps.push(0);
      [pixels, moved, still] = ["", null, !driven];
    }
    if (!still) return;
    const [x, y] = place();
    if (last) jumps.push(Math.max(jumps.pop(), Math.hypot(x - last[0], y - last[1])));
    last = [x, y];
  });
}"""

_TAP_TARGET = """async ([count, rewound]) => {
  if (!rewound) Object.defineProperty(tickwire.outbox, "seen", { get() {}, set() {} });
  const target = [...tickwire.world.nodes()].find((node) => node.solid);
  for (let tap = 0; tap < count; tap++) {
    await new Promise((resolve) => setTimeout(resolve, 60 + ((tap * 37) % 50)));
    const [clientX, clientY] = target.matrix.slice(4);
    for (const type of ["pointerdown", "pointerup"]) {
      const touch = { pointerId: 9, pointerType: "touch", clientX, clientY };
      tickwire.renderer.canvas.dispatchEvent(new PointerEvent(type, touch));
    }
  }
  await tickwire.settled();
}"""

# The list is flicked, and each drawing is compared with what the one before calls for.
_FLING = """async () => {
  const { glide } = await import("./src/behaviours/motion.js");
  const view = [...tickwire.world.nodes()].find((node) => node.kind === "scroll_view");
  const send = (type, clientY) => tickwire.renderer.canvas.dispatchEvent(
    new PointerEvent(type, { pointerId: 9, pointerType: "touch", clientX: 99, clientY }));
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  send("pointerdown", 500);
  for (let n = 1; n <= 10; n++) await pause(16).then(() => send("pointermove", 500 - 30 * n));
  send("pointerup", 200);
  let [last, worst] = [null, 0];
  tickwire.on("drawing", (now) => {
    const { offset, velocity } = view.predicted ?? view;
    const due = last && glide(last.offset, last.velocity, view.limits, (now - last.now) / 1000)[0];
    if (last) worst = Math.max(worst, Math.abs(offset - due));
    last = { offset, velocity, now };
  });
  await pause(2500);
  if (view.offset < 520) throw new Error("The list did not glide.");
  return worst;
}"""

_TIME_DRAWING = """() => {
  const began = performance.now();
  for (let i = 0; i < 100; i++) {
    tickwire.renderer.draw();
    tickwire.renderer.canvas.getContext("2d").getImageData(0, 0, 1, 1);
  }
  return (performance.now() - began) / 100;
}"""


def _mark(scene: tw.Scene, size: tuple[float, float] = (200, 120)) -> tw.Sprite:
    return tw.Sprite(scene, size=size, position=(80, 140), color="tomato", z=7)


def _rows(engine: tw.Engine, count: int = 2000) -> None:
    view = tw.ScrollView(engine.scene, size=_SCREEN)
    for n in range(count):
        tw.Button(engine.scene, f"Row {n}", parent=view, y=56 * n, size=(330, 50), z=7 * (n == 9))
    view.offset = 200


def _ink(engine: tw.Engine) -> None:
    pad = tw.DrawingPad(engine.scene, size=_SCREEN, z=7)
    pad.on_stroke_end.add("wipe", lambda stroke: pad.clear())


def _drag(engine: tw.Engine) -> None:
    _mark(engine.scene).draggable = True


def _camera(engine: tw.Engine) -> None:
    _mark(engine.scene)
    engine.scene.camera = tw.Camera(engine.scene, tw.CameraType.UI)
    engine.scene.camera.pan_and_zoom()


def _drive(engine: tw.Engine) -> None:
    tw.Joystick(engine.scene, position=(80, 440), size=(200, 200), radius=30).drive(
        _mark(engine.scene), speed=200
    )


_CASES: dict[str, tuple[Callable[[tw.Engine], None], tuple[int, int]]] = {
    "a scroll": (_rows, (180, 200)),
    "ink": (_ink, (180, 200)),
    "a drag": (_drag, (180, 200)),
    "a pinched camera": (_camera, (180, 200)),
    "a driven object": (_drive, (180, 540)),
}


def measure(quick: bool) -> Iterator[Figure]:
    rounds = 2 if quick else 5
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for name in _CASES:
            with serve(tw.Game(_CASES[name][0], canvas=_SCREEN)) as server:
                links = {"bad": _BAD_LINK, "loopback": {}}
                runs = {k: partial(_feel, browser, server.port, name, v) for k, v in links.items()}
                bad, near = interleave(rounds, runs).values()
            delays = [[delay for delay, _ in samples] for samples in (bad, near)]
            title = f"Touch to changed pixel at 120 ms, for {name}"
            yield Figure(title, "ms", delays[0], "loopback", delays[1], 1.2)
            yield Figure(f"Largest correction in one frame, for {name}", "px", [j for _, j in bad])
        flings = [_fling(browser) for _ in range(rounds)]
        yield Figure("Largest correction in one frame, for a flung list", "px", flings)
        ways = {str(on): partial(_misses, browser, on) for on in (True, False)}
        ours, plain = interleave(rounds, ways).values()
        title = "Taps at 200 ms that miss a target moving 300 units a second"
        yield Figure(title, "%", ours, "not rewound", plain, 0.05)
        lists: list[tuple[str, str, Callable[[int], float]]] = [
            ("Drawing a list of 2,000 rows", "ms", partial(_draw_rows, browser)),
            ("Server's time for a move in a list of 2,000 rows", "µs", _scroll_rows),
        ]
        for title, unit, run in lists:
            long, short = interleave(rounds, {str(n): partial(run, n) for n in (2000, 30)}).values()
            yield Figure(title, unit, long, "30 rows", short)


def _open(browser: Browser, port: int) -> Page:
    page = browser.new_page(viewport={"width": _SCREEN[0], "height": _SCREEN[1]}, has_touch=True)
    page.goto(f"http://127.0.0.1:{port}/")
    page.wait_for_selector("html[data-tickwire=live]")
    return page


def _feel(browser: Browser, port: int, name: str, link: dict[str, float]) -> tuple[float, float]:
    """The median delay of some moves, and the largest jump after any."""
    (x, y), driven = _CASES[name][1], name == "a driven object"
    with Proxy(port, **link) as proxy:
        page = _open(browser, proxy.port)
        page.evaluate(_WATCH, [x, driven])
        hand = Fingers(page)
        for trial in range(_TRIALS):
            step = -30 if trial % 2 else 30
            fingers = [hand.press(x, y + 30 * (trial % 2) * (not driven))]
            fingers += [hand.press(x, y - 100)] if name == "a pinched camera" else []
            page.wait_for_timeout(50 + 3 * trial)  # This varies the move's place in a frame.
            fingers[0].move_by(0, step)
            page.wait_for_function(f"delays.length > {trial}", polling=20)
            page.wait_for_timeout(_ANSWER_MS)
            for finger in fingers:
                finger.lift()
            page.wait_for_timeout(_ANSWER_MS)
        delays, jumps = page.evaluate("[delays, jumps]")
        page.close()
    return median(delays), max(jumps)


def _fling(browser: Browser) -> float:
    game = tw.Game(partial(_rows, count=100), canvas=_SCREEN)
    with serve(game) as server, Proxy(server.port, **_BAD_LINK) as proxy:
        page = _open(browser, proxy.port)
        pixels: float = page.evaluate(_FLING)
        page.close()
    return pixels


def _misses(browser: Browser, rewound: bool, taps: int = 50) -> float:
    hits: list[float] = []

    def setup(engine: tw.Engine) -> None:
        target, arm = tw.Circle(engine.scene, _TARGET_RADIUS), tw.Vector2(150)

        def circle() -> None:
            degrees = engine.time * _TARGET_SPEED / arm.x * 57.29578
            target.position = engine.canvas_size / 2 + arm.rotated(degrees)

        target.ui.on_click.add("count", lambda x, y: hits.append(x))
        engine.on_update.add("circle", circle)

    link = _BAD_LINK | {"latency": 0.2}
    with serve(tw.Game(setup, canvas=_SCREEN)) as server, Proxy(server.port, **link) as proxy:
        page = _open(browser, proxy.port)
        page.evaluate(_TAP_TARGET, [taps, rewound])
        page.close()
    return 100 * (1 - len(hits) / taps)


def _draw_rows(browser: Browser, count: int) -> float:
    with serve(tw.Game(partial(_rows, count=count), canvas=_SCREEN)) as server:
        page = _open(browser, server.port)
        page.wait_for_timeout(_ANSWER_MS)
        milliseconds: float = page.evaluate(_TIME_DRAWING)
        page.close()
    return milliseconds


def _scroll_rows(count: int) -> float:
    engine = tw.Engine(canvas=_SCREEN)
    _rows(engine, count)
    engine.system_touch_start(0, 100, 600)
    engine.scene.__core__.changes.clear()  # As a room does when it has sent them.
    places = iter(range(580, 0, -1))

    def move() -> None:
        engine.system_touch_move(0, 100, next(places))
        engine.system_draw(1 / 60)

    return 1e6 * seconds_each(move, 500)
