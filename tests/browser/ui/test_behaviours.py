"""Scrolling, ink, driving and cameras show before the server hears, and end where it says."""

import re
from itertools import pairwise

import pytest

from tests.ui.blank import blank
from tests.ui.vectors import VECTORS, flat
from tickwire import (
    Button,
    Camera,
    CameraType,
    Container,
    DrawingPad,
    Joystick,
    Key,
    Line,
    Scene,
    ScrollView,
    Sprite,
    TouchArea,
)

RED, GREEN, WHITE = (255, 0, 0), (0, 255, 0), (255, 255, 255)
ROUND_TRIP = 0.3

RUN_VECTORS = """async (vectors) => {
  const all = {
    ...(await import("./src/behaviours/motion.js")),
    ...(await import("./src/behaviours/framing.js")),
  };
  const camel = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  return Object.entries(vectors).map(([name, cases]) =>
    cases.map(({ given }) => all[camel(name)](...given)));
}"""
COUNT_CALLS = """(method) => {
  const ctx = tickwire.renderer.canvas.getContext("2d");
  let count = 0;
  ctx[method] = () => count++;
  tickwire.renderer.draw();
  delete ctx[method];
  return count;
}"""
DRAWN = "(id) => [...tickwire.world.nodes()].find((node) => node.id === id).matrix.slice(4)"
COALESCED = """(points) => {
  const event = (type, [clientX, clientY], time, more = {}) => Object.defineProperty(
    new PointerEvent(type, { pointerId: 9, pointerType: "touch", clientX, clientY, ...more }),
    "timeStamp", { value: time });
  const merged = points.slice(1).map((point, n) => event("pointermove", point, 5 * n));
  const move = event("pointermove", points.at(-1), 99);
  move.getCoalescedEvents = () => merged;
  const [down, up] = [event("pointerdown", points[0], 0), event("pointerup", points.at(-1), 99)];
  for (const each of [down, move, up]) document.querySelector("canvas").dispatchEvent(each);
}"""

# A dot is pushed right at 200 units a second from time 1000, over a link of 60 ms each way with
# 30 ms of jitter. The page's clock is ours, so the result is the same on any machine.
SIMULATE = """async (shove) => {
  const { Predictions } = await import("./src/behaviours/prediction.js");
  const { Emitter } = await import("./src/emitter.js");
  const client = Object.assign(new Emitter(), { applied: 0, connection: {}, redraw() {} });
  const node = { id: 1, x: 0, speed: 0, scene: { nodes: new Map() } };
  node.scene.nodes.set(1, node);
  let [now, seed, shown, seq] = [0, 1, null, 0];
  const realNow = performance.now;
  performance.now = () => now;
  const delay = () => 60 + (15 * (seed = (seed * 16807) % 2147483647)) / 2147483647;
  const behaviour = {
    read: ({ x, speed }) => ({ x, speed }),
    show: (_, state) => { shown = state; },
    blended: { x: 0.1 },
    moving: (_, { speed }) => speed !== 0,
    advance: (_, state, seconds) => { state.x += state.speed * seconds; },
  };
  const predictions = new Predictions(client);
  const [up, down, drawn, server] = [[], [], [], { x: 0, speed: 0, input: 0 }];
  for (let tick = 0; tick < 240; tick++) {
    now = 500 + (tick * 1000) / 60;
    if (tick >= 30 && tick <= 150) {
      const speed = tick < 150 ? 200 : 0;
      predictions.input(node, behaviour, ++seq, (state) => { state.speed = speed; });
      up.push([now + delay(), { speed, input: seq }]);
    }
    server.x += server.speed / 60 + (tick === 90 ? shove : 0);
    while (up[0]?.[0] <= now) Object.assign(server, up.shift()[1]);
    down.push([now + delay(), { ...server, time: now - 400 }]);
    while (down[0]?.[0] <= now) {
      const { x, speed, input, time } = down.shift()[1];
      client.emit("applying");
      Object.assign(node, { x, speed });
      client.applied = input;
      client.emit("frame", { time });
    }
    client.emit("drawing", now);
    drawn.push((shown ?? node).x);
  }
  performance.now = realNow;
  return [drawn, server.x];
}"""


def answer(player):
    player.wait(ROUND_TRIP + 0.05)


def test_the_page_passes_the_shared_vectors_and_loads_no_behaviour_unasked(player):
    fetched = player.page.evaluate("performance.getEntriesByType('resource').map((r) => r.name)")
    assert fetched and not [name for name in fetched if "behaviours/" in name]
    results = player.page.evaluate(RUN_VECTORS, VECTORS)
    expected = [case["gives"] for cases in VECTORS.values() for case in cases]
    assert flat(results) == pytest.approx(flat(expected), abs=1e-6)


def test_motion_is_even_when_the_server_agrees_and_blends_when_it_does_not(player):
    drawn, final = player.page.evaluate(SIMULATE, 0)
    steps = [after - before for before, after in pairwise(drawn)]
    assert all(2.5 < step < 4.2 for step in steps[30:150])
    assert max(map(abs, steps[150:])) < 1 and drawn[-1] == final

    drawn, final = player.page.evaluate(SIMULATE, 100)
    assert max(after - before for before, after in pairwise(drawn)) < 30
    assert drawn[-1] == final == pytest.approx(500, abs=4)


def test_a_long_list_scrolls_at_once_and_paints_only_what_shows(player, scene):
    view = ScrollView(scene, position=(20, 100), size=(300, 400))
    column = Container(scene, parent=view)
    rows = [Button(scene, f"Row {n}", parent=column, size=(280, 50)) for n in range(300)]
    rows[5].color = "red"
    player.step()
    player.lag(ROUND_TRIP)
    player.press(rows[5]).move_by(0, -200, steps=2)
    assert (player.pixel(40, 175), view.offset) == (RED, 0)
    guessed = player.screenshot()
    answer(player)
    assert view.offset == 200 and player.screenshot() == guessed
    assert 8 <= player.page.evaluate(COUNT_CALLS, "fillText") <= 12
    assert player.page.get_by_role("button", name=re.compile("Row")).count() < 24

    player.cancel_all()
    player.lag(0)
    answer(player)
    column.y = -10_000
    player.step()
    assert player.page.get_by_role("button", name="Row 205").count() == 1


def test_the_wheel_shows_at_once_and_tab_reaches_rows_out_of_view(phone):
    player = phone(blank(max_players=1), device="desktop")
    scene = player.engine.scene
    view = ScrollView(scene, size=(300, 200))
    rows = [Button(scene, f"{n}", parent=view, y=50 * n, size=(280, 50)) for n in range(30)]
    rows[5].color = "red"
    player.step()
    player.hover(at=(290, 20))
    player.lag(ROUND_TRIP)
    player.scroll(0, -1)
    assert (player.pixel(40, 175), view.offset) == (RED, 0)
    player.lag(0)
    answer(player)
    view.offset = 0
    player.step()
    for _ in range(11):
        player.key(Key.TAB)
    assert rows[9].focused and view.offset == 300


def test_ink_shows_at_once_for_the_artist_and_as_it_is_drawn_for_the_others(player, scene):
    pad = DrawingPad(scene, position=(20, 100), ink_color="red", ink_width=10, artist=player.player)
    other = player.invite()
    player.lag(ROUND_TRIP)
    finger = player.press(at=(50, 200))
    finger.move_to(150, 200)
    assert (player.pixel(100, 200), other.pixel(100, 200)) == (RED, WHITE)
    answer(player)
    finger.move_to(150, 300)
    assert [player.pixel(150, 250), other.pixel(150, 250), other.pixel(100, 200)] == [
        RED,
        WHITE,
        RED,
    ]
    answer(player)
    finger.lift()
    answer(player)
    other.lag(ROUND_TRIP)
    other.drag(at=(50, 350), by=(100, 0), steps=1)
    assert [other.pixel(150, 250), other.pixel(100, 350)] == [RED, WHITE]

    finger = player.press(at=(50, 350))
    finger.move_to(150, 350)
    answer(player)
    finger.cancel()
    assert player.pixel(100, 350) == WHITE
    player.lag(0)
    answer(player)
    player.reload()
    assert [player.pixel(150, 250), player.pixel(100, 350)] == [RED, WHITE]
    pad.undo()
    player.settle()
    assert player.pixel(150, 250) == WHITE


def test_the_samples_that_a_browser_merged_are_all_inked(player, scene):
    pad = DrawingPad(scene)
    player.settle()
    points = [(10, 10), (50, 10), (50, 50), (10, 50)]
    player.page.evaluate(COALESCED, [list(player.player.view.to_screen(p)) for p in points])
    player.settle()
    assert list(pad.strokes[0].points) == points


def test_appended_points_reach_the_page_and_off_screen_shapes_are_not_painted(player, scene):
    lines = [Line(scene, color="red", width=10) for _ in range(2)]
    for n in range(60):
        Sprite(scene, size=(20, 20), position=(100 * n - 10, 0), color="lime")
    player.settle()
    for point in [(50, 100), (150, 100), (150, 200)]:
        lines[0].append(point)
        player.settle()
    assert [player.pixel(100, 100), player.pixel(150, 150), player.pixel(3, 9)] == [RED, RED, GREEN]
    assert player.page.evaluate("[...tickwire.world.nodes()][1].points") == []
    player.page.wait_for_function("tickwire.renderer.misses !== null")
    assert player.page.evaluate(COUNT_CALLS, "fillRect") == 4


def test_a_pinched_camera_shows_at_once_where_the_server_puts_it(player, scene):
    camera = scene.camera = Camera(scene, rotation=20)
    camera.look_at((180, 320))
    camera.pan_and_zoom()
    mark = Sprite(scene, size=(40, 40), position=(200, 300), color="red")
    player.settle()
    player.lag(ROUND_TRIP)
    before = player.page.evaluate(DRAWN, mark.entity)
    player.pinch(at=(150, 250), steps=2)
    guessed = player.page.evaluate(DRAWN, mark.entity)
    assert camera.zoom == 1 and guessed != pytest.approx(before, abs=20)
    answer(player)
    assert guessed == pytest.approx(camera.to_canvas(mark.position), abs=0.1)
    assert guessed == pytest.approx(player.page.evaluate(DRAWN, mark.entity), abs=0.1)


@pytest.mark.parametrize("way", ["stick", "keys", "finger"])
def test_a_driven_object_and_its_camera_move_before_the_server_hears(player, scene, way):
    ship, post = Sprite(scene, size=(20, 20), position=(200, 200)), Sprite(scene)
    scene.camera = Camera(scene, CameraType.UI)
    scene.camera.follow(ship)
    hud = Scene(player.engine)
    player.player.add_layer(hud)
    driver = (TouchArea if way == "finger" else Joystick)(hud, position=(160, 220), size=(200, 200))
    driver.drive(ship, speed=600, bounds=(0, 200, 260, 20))
    player.step()
    player.lag(ROUND_TRIP)
    player.key_down(Key.D) if way == "keys" else player.press(at=(355, 320))
    player.page.wait_for_function(f"({DRAWN})({post.entity})[0] === -60")
    assert ship.x == 200 and player.page.evaluate(DRAWN, ship.entity) == [180, 320]
    answer(player)
    player.wait(0.2)
    assert ship.x == 240 and player.page.evaluate(DRAWN, post.entity)[0] == -60
