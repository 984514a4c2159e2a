"""The client in headless Chromium: touch to pixel, the first frame, and drawing."""

from collections.abc import Iterator
from functools import partial
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.figures import Figure, interleave
from benchmarks.servers import Workload, serving
from tickwire.testing import Proxy
from tickwire.testing.chromium import launch_chromium

_LIVE = "html[data-tickwire=live]"
_SLOW_LINK = {"latency": 0, "downloadThroughput": 200_000, "uploadThroughput": 90_000}
_SLOW_ROUND_TRIP = 0.150

_WATCH_TOUCHES = """() => {
  window.delays = [];
  let touch;
  addEventListener("pointerdown", (event) => { touch = event; });
  tickwire.on("drawn", () => {
    const [marker] = tickwire.world.nodes();
    if (!touch || Math.abs(marker.x - touch.clientX) > 1) return;
    delays.push(performance.now() - touch.timeStamp);
    touch = null;
  });
}"""

_WATCH_LIVE = """new MutationObserver(() => {
  if (document.documentElement.dataset.tickwire === "live") window.liveAt ??= performance.now();
}).observe(document, { attributes: true, subtree: true })"""

# The first moving sprite turns 60 degrees a second. A frame is uneven if it shows a step of under
# half, or over one and a half times, what its own time calls for.
_COUNT_UNEVEN = """async (buffered) => {
  const { playout, world } = tickwire;
  const add = playout.add.bind(playout);
  if (!buffered) playout.add = (frame, now) => add(frame, now, true);
  const speeds = [];
  let [then, before] = [0, 0];
  while (speeds.length < 360) {
    const now = await new Promise(requestAnimationFrame);
    const [a, b] = [...world.nodes()][1].matrix;
    const turn = Math.atan2(b, a) / (2 * Math.PI);
    speeds.push((((turn - before + 1) % 1) * 6000) / (now - then));
    [then, before] = [now, turn];
  }
  return speeds.slice(160).filter((speed) => !(speed > 0.5 && speed < 1.5)).length / 2;
}"""

# Reading a pixel back makes the browser finish drawing, so both sides pay for their pixels.
_TIME_DRAWING = """(bare) => {
  const { renderer, world } = tickwire;
  const { canvas } = renderer;
  const ctx = canvas.getContext("2d");
  const sprites = [...world.nodes()].map(({ x, y, rotation }) => ({ x, y, rotation }));
  const plain = () => {
    ctx.resetTransform();
    ctx.fillStyle = "#0b1020";
    ctx.fillRect(0, 0, canvas.width, canvas.height);
    ctx.fillStyle = "#ffffff";
    for (const { x, y, rotation } of sprites) {
      const [cos, sin] = [Math.cos(rotation * Math.PI / 180), Math.sin(rotation * Math.PI / 180)];
      ctx.setTransform(cos, sin, -sin, cos, x, y);
      ctx.fillRect(0, 0, 8, 8);
    }
  };
  const began = performance.now();
  for (let i = 0; i < 100; i++) {
    if (bare) plain();
    else renderer.draw();
    ctx.getImageData(0, 0, 1, 1);
  }
  return (performance.now() - began) / 100;
}"""


def measure(quick: bool) -> Iterator[Figure]:
    rounds = 3 if quick else 7
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        with serving("python", Workload(rooms=1)) as (port, _):
            yield Figure("Touch to drawn frame, on loopback", "ms", _touch(browser, port, rounds))
            first = [_first_frame(browser, port) for _ in range(rounds)]
            yield Figure("First frame at 1.6 Mbit/s and a 150 ms round trip", "ms", first)
        with serving("python", Workload(rooms=1, objects=8)) as (port, _):
            ways = {str(on): partial(_uneven, browser, port, on) for on in (True, False)}
            held, direct = interleave(rounds // 2, ways).values()
            name = "Uneven frames at a 100 ms round trip with 30 ms of jitter"
            yield Figure(name, "%", held, "no jitter buffer", direct)
        for count in (200, 2000):
            with serving("python", Workload(rooms=1, objects=count, stride=1)) as (port, _):
                page = _open(browser, port)
                page.wait_for_function("[...tickwire.world.nodes()][1].x > 0")
                page.evaluate("tickwire.connection.close()")
                runs = {str(bare): partial(page.evaluate, _TIME_DRAWING, bare) for bare in (0, 1)}
                ours, bare = interleave(rounds, {"ours": runs["0"], "bare": runs["1"]}).values()
                yield Figure(f"Drawing {count:,} sprites", "ms", ours, "bare loop", bare, 1.3)
                page.close()


def _open(browser: Browser, port: int) -> Page:
    page = browser.new_page(viewport={"width": 800, "height": 600}, has_touch=True)
    page.goto(f"http://127.0.0.1:{port}/")
    page.wait_for_selector(_LIVE)
    return page


def _touch(browser: Browser, port: int, rounds: int) -> list[float]:
    page = _open(browser, port)
    page.evaluate(_WATCH_TOUCHES)
    for count in range(rounds * 20):
        page.touchscreen.tap(100 + count * 3, 50)
        page.wait_for_function(f"delays.length > {count}", polling=7)
    delays = page.evaluate("delays")
    page.close()
    return [median(delays[i : i + 20]) for i in range(0, len(delays), 20)]


def _uneven(browser: Browser, port: int, buffered: bool) -> float:
    with Proxy(port, latency=0.1, jitter=0.03) as proxy:
        page = _open(browser, proxy.port)
        percent: float = page.evaluate(_COUNT_UNEVEN, buffered)
        page.close()
    return percent


def _first_frame(browser: Browser, port: int) -> float:
    # DevTools cannot delay a websocket, so the latency comes from a proxy.
    with Proxy(port, latency=_SLOW_ROUND_TRIP) as proxy:
        page = browser.new_page()
        network = page.context.new_cdp_session(page)
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", {"offline": False, **_SLOW_LINK})
        page.add_init_script(_WATCH_LIVE)
        page.goto(proxy.url)
        page.wait_for_selector(_LIVE)
        milliseconds: float = page.evaluate("liveAt")
        page.close()
    return milliseconds
