"""Small games. Each of `FAULTY` sticks unless it is `mended`, and none of `SOUND` ever does."""

import random
from functools import partial

from tickwire import (
    Button,
    Camera,
    Circle,
    Emitter,
    Game,
    Joystick,
    Line,
    Scaling,
    ScrollView,
    Text,
    tween,
)


def make(setup, **options):
    players = 2 if setup is guest_only else 1
    return Game(
        partial(setup, **options), canvas=(360, 640), scaling=Scaling.LETTERBOX, max_players=players
    )


def disc(engine, name="ship"):
    return Circle(engine.scene, 20, position=(180, 320), name=name)


def holding(engine, mended, on=lambda held: None):
    """The pointers that a game which listens for events believes to be down."""
    held = set()

    def press(pointer, x, y):
        held.add(pointer)
        on(True)

    def let_go(pointer, x, y):
        held.discard(pointer)
        on(bool(held))

    engine.on_touch_start.add("press", press)
    engine.on_touch_end.add("lift", let_go)
    if mended:
        engine.on_touch_cancel.add("cancel", let_go)
    return held


def each_frame(engine, action):
    engine.on_update.add("update", action)


def runner(engine, mended):
    ship, held = disc(engine), holding(engine, mended)
    each_frame(engine, lambda: setattr(ship, "x", ship.x + 3 * bool(held)))


def wall(engine, mended):
    ship, held = disc(engine), holding(engine, mended)
    each_frame(engine, lambda: setattr(ship, "x", min(340, ship.x + 7 * bool(held))))


def thrust(engine, mended):
    ship, held, speed = disc(engine), holding(engine, mended), [2.0]

    def fly():
        speed[0] += 0.1 * bool(held)
        ship.y += speed[0]

    each_frame(engine, fly)


def gun(engine, mended):
    held, shots = holding(engine, mended), []

    def fire():
        if held and engine.frame_count % 5 == 0:
            shots.append(disc(engine, "shot"))
        for shot in shots:
            shot.y -= 10 + engine.random.random()
        while shots and shots[0].y < 0:
            shots.pop(0).destroy()

    each_frame(engine, fire)


def highlight(engine, mended):
    lamp = disc(engine, "lamp")
    holding(engine, mended, lambda held: tween(lamp, 0.2, color="red" if held else "white"))


def label(engine, mended):
    status = Text(engine.scene, "idle", name="status")
    holding(engine, mended, lambda held: setattr(status, "text", "held" if held else "released"))


def bullet_time(engine, mended):
    rock, held = disc(engine, "rock"), holding(engine, mended)
    each_frame(engine, lambda: setattr(rock, "rotation", rock.rotation + (0 if held else 1)))


def locked_out(engine, mended):
    """Nothing shows that the first finger is still counted, until the next is ignored."""
    ship, owners = disc(engine), []

    def press(pointer, x, y):
        if not owners:
            owners.append(pointer)
            ship.x += 10

    def let_go(pointer, x, y):
        if pointer in owners:
            owners.clear()

    engine.on_touch_start.add("press", press)
    engine.on_touch_end.add("lift", let_go)
    if mended:
        engine.on_touch_cancel.add("cancel", let_go)


def behind_menus(engine, mended):
    def screen(labels, then):
        buttons = [
            Button(engine.scene, text, position=(100, 100 + 80 * n), size=(160, 60))
            for n, text in enumerate(labels)
        ]

        def go(x, y):
            for button in buttons:
                button.destroy()
            then()

        buttons[-1].on_click.add("go", go)

    def level():
        ship, firing = disc(engine), set()
        gas = Button(engine.scene, "Gas", position=(20, 540), size=(90, 80), name="gas")
        gas.on_press.add("on", lambda: firing.add(1))
        gas.on_release.add("off", firing.clear)
        if mended:
            gas.on_cancel.add("off", firing.clear)
        each_frame(engine, lambda: setattr(ship, "y", ship.y - len(firing)))

    screen(["Help", "Credits", "Play"], lambda: screen(["Easy", "Hard"], level))


def after_a_splash(engine, mended):
    def begin():
        if engine.frame_count == 200:
            runner(engine, mended)

    engine.on_post_update.add("begin", begin)


def remembered_stick(engine, mended):
    ship, heading = disc(engine), [0.0]
    stick = Joystick(engine.scene, position=(120, 480), size=(120, 120), name="stick")
    stick.ui.on_pointer_move.add("steer", lambda x, y: heading.__setitem__(0, x - 60))
    for event in (stick.ui.on_pointer_up, *[stick.ui.on_pointer_cancel] * mended):
        event.add("stop", lambda x, y: heading.__setitem__(0, 0))
    each_frame(engine, lambda: setattr(ship, "x", ship.x + heading[0] / 20))


def second_finger(engine, mended):
    """It handles the cancel of the first finger alone."""
    ship, held = disc(engine), holding(engine, mended=False)
    engine.on_touch_cancel.add("cancel", lambda n, x, y: held.discard(n if mended else 0))
    each_frame(engine, lambda: setattr(ship, "x", ship.x + len(held)))


def deaf_while_paused(engine, mended):
    """It handles a cancel, but forgets it whenever the page comes back."""
    ship, held, remembered = disc(engine), holding(engine, mended=True), set()
    engine.on_touch_start.add("remember", lambda n, x, y: remembered.add(n))
    engine.on_touch_end.add("forget", lambda n, x, y: remembered.discard(n))
    if not mended:
        engine.on_resume.add("restore", lambda: held.update(remembered))
    each_frame(engine, lambda: setattr(ship, "x", ship.x + len(held)))


def guest_only(engine, mended):
    ship, held = disc(engine), holding(engine, mended=False)

    def cancel(pointer, x, y):
        if mended or engine.current_player.index == 0:
            held.discard(pointer)

    engine.on_touch_cancel.add("cancel", cancel)
    each_frame(engine, lambda: setattr(ship, "x", ship.x + len(held)))


def exhaust(engine, mended):
    flame = Emitter(engine.scene, emitting=False, size_curve=lambda share: share, name="flame")
    holding(engine, mended, lambda held: setattr(flame, "emitting", held))


def trace(engine, mended):
    line, held = Line(engine.scene, [(0, 0), (1, 1)], name="trace"), holding(engine, mended)
    each_frame(engine, lambda: held and line.append((engine.frame_count, 0)))


def tooltip(engine, mended):
    tip = Text(engine.scene, "Drag to move", name="tip", visible=False)
    holding(engine, mended, lambda held: setattr(tip, "visible", False))
    engine.on_long_press.add("show", lambda tap: setattr(tip, "visible", True))


def last_row(engine, mended):
    gold, buying = Text(engine.scene, "0", name="gold"), set()
    shop = ScrollView(engine.scene, position=(20, 80), size=(320, 200))
    buy = Button(engine.scene, "Hold to buy", parent=shop, y=400, size=(300, 50))
    buy.on_press.add("on", lambda: buying.add(1))
    for event in (buy.on_release, *[buy.on_cancel] * mended):
        event.add("off", buying.clear)
    each_frame(engine, lambda: setattr(gold, "text", str(int(gold.text) + len(buying))))


def spinner(engine):
    """A slide catches it and a lift flings it, so one fling is as good as two."""
    wheel, speed = disc(engine, "wheel"), [0.0]

    def pan(pan):
        speed[0] = pan.velocity.length() / 1000 if pan.phase == "end" else 0

    engine.on_pan.add("fling", pan)
    each_frame(engine, lambda: setattr(wheel, "x", wheel.x + speed[0]))


def waits_for_its_player(engine):
    """A press sets it going, and a lost link stops it for a while."""
    ship, state = disc(engine), {"speed": 0, "from": 0}
    engine.on_touch_start.add("go", lambda *_: state.update(speed=1))
    for event in (engine.on_player_dropped, engine.on_player_away):
        event.add("wait", lambda player: state.update({"from": engine.frame_count + 120}))

    def fly():
        ship.x += state["speed"] * (engine.frame_count > state["from"])

    each_frame(engine, fly)


def followed(engine):
    engine.scene.camera = Camera(engine.scene)
    engine.scene.camera.follow(disc(engine))


def toggle(engine):
    ship, on = disc(engine), []
    engine.on_touch_start.add("flip", lambda *_: on.pop() if on else on.append(1))
    each_frame(engine, lambda: setattr(ship, "x", ship.x + len(on)))


def on_lift(engine):
    ship = disc(engine)
    engine.on_touch_end.add("go", lambda n, x, y: tween(ship, 3, position=(x, y)))


def both_edges(engine):
    score, ship = Text(engine.scene, "0", name="score"), disc(engine)

    def add(points):
        score.text = str(int(score.text) + points)
        ship.x += points

    engine.on_touch_start.add("press", lambda *_: add(1))
    engine.on_touch_end.add("lift", lambda *_: add(10))


def starts_then_flaps(engine):
    bird, speed = disc(engine, "bird"), []

    def fall():
        if speed:
            speed[0] += 0.1
            bird.y += speed[0]

    engine.on_touch_start.add("start", lambda *_: speed or speed.append(0))
    engine.on_touch_end.add("flap", lambda *_: speed.__setitem__(0, -5))
    each_frame(engine, fall)


def polls(engine):
    ship = disc(engine)
    each_frame(engine, lambda: setattr(ship, "x", ship.x + len(engine.input.get_touches())))


def flash_that_fades(engine):
    lamp = disc(engine, "lamp")

    def flash(*_):
        lamp.alpha = 0.1
        tween(lamp, 0.7, alpha=1)

    engine.on_touch_start.add("flash", flash)
    engine.on_touch_end.add("cut", lambda *_: tween(lamp, 0.01, alpha=1))


def chaos(engine):
    """Both edges draw from the generator that also shakes thirty objects."""
    motes = [disc(engine, "mote") for _ in range(30)]
    engine.on_touch_start.add("press", lambda *_: engine.random.random())
    engine.on_touch_end.add("lift", lambda *_: engine.random.random())

    def jitter():
        if engine.frame_count % 3 == 0:
            for mote in motes:
                mote.x = engine.random.uniform(0, 360)

    each_frame(engine, jitter)


def one_draw_decides(engine):
    """Both edges draw from the generator that then chooses each car's lane, once and for all."""
    cars = [disc(engine, "car") for _ in range(12)]
    engine.on_touch_start.add("press", lambda *_: engine.random.random())
    engine.on_touch_end.add("lift", lambda *_: engine.random.random())

    def choose():
        if engine.frame_count == 30:
            for car in cars:
                car.x = engine.random.choice([100, 200])

    each_frame(engine, choose)


def collects_coins(engine):
    """A stalled link leaves the finger down for two seconds, and what it does then lasts."""
    coin, frames = disc(engine, "coin"), []

    def collect():
        frames.extend(engine.input.get_touches())
        coin.visible = len(frames) < 100

    each_frame(engine, collect)


def pythons_own_chance(engine):
    ship = disc(engine)
    each_frame(engine, lambda: setattr(ship, "x", random.uniform(0, 360)))


FAULTY = {
    runner: ("ship", "x", 1),
    wall: ("ship", "x", 1),
    thrust: ("ship", "y", 1),
    gun: ("shot", "count", 1),
    highlight: ("lamp", "color", 1),
    label: ("status", "text", 1),
    bullet_time: ("rock", "rotation", 1),
    locked_out: ("ship", "x", 6),
    behind_menus: ("ship", "y", 8),
    after_a_splash: ("ship", "x", 6),
    remembered_stick: ("ship", "x", 1),
    second_finger: ("ship", "x", 4),
    deaf_while_paused: ("ship", "x", 8),
    guest_only: ("ship", "x", 2),
    exhaust: ("flame", "births", 1),
    trace: ("trace", "length of points", 1),
    tooltip: ("tip", "count", 17),
    last_row: ("gold", "text", 3),
}
"""Each with the label and the field that stick, and the trials that seed 0 needs to find them."""

SOUND = {
    toggle: 4,
    on_lift: 4,
    both_edges: 4,
    starts_then_flaps: 8,
    polls: 4,
    flash_that_fades: 4,
    chaos: 1,
    one_draw_decides: 1,
    collects_coins: 12,
    pythons_own_chance: 1,
    spinner: 8,
    followed: 1,
    waits_for_its_player: 26,
}
"""Each with the trials that it is given in a quick run."""
