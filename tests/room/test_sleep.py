"""A room that puts its steps off ends up exactly where a ticking one does."""

import itertools
import random
import threading

import pytest

from tickwire import (
    Body2D,
    BodyType,
    Button,
    Camera,
    Emitter,
    Game,
    Joint2D,
    Joystick,
    Key,
    Limits,
    PositionAction,
    Room,
    Scene,
    ScrollView,
    Sprite,
    Text,
)
from tickwire.protocol import client, driver

TICK = 1 / 60


def board(engine):
    piece = Sprite(engine.scene, size=(20, 20), name="piece")
    label = Text(engine.scene, "", name="label")
    engine.update_time = 1 / 50
    button = Button(engine.scene, "Go", position=(100, 100), size=(50, 50))

    rows = ScrollView(engine.scene, position=(200, 0), size=(100, 200), name="rows")
    Sprite(engine.scene, parent=rows, size=(100, 5000))

    def tell(*_):
        label.text += f"{engine.time!r} {engine.frame_count} {engine.interpolation_alpha!r};"

    def slide():
        PositionAction(engine.scene, piece, (0, 0), (engine.time, 9), 0.2).start()

    for event in ("touch_start", "touch_cancel", "long_press", "player_away", "player_left"):
        getattr(engine, f"on_{event}").add("tell", tell)
    button.on_press.add("slide", slide)


class Driver:
    """Steps a room as the server does, sleeping if it is allowed to."""

    def __init__(self, setup, *, sleeps):
        self.room = Room(Game(setup, max_players=2), seed=1, limits=Limits(seat_seconds=4))
        self.sleeps, self.sleep, self.skipped, self.stepped = sleeps, None, 0, 0
        self.heard = {1: [], 2: []}
        self.now = 0

    def catch_up(self):
        self.room.skip(self.skipped, TICK)
        self.sleep, self.skipped = None, 0

    def receive(self, seat, message):
        self.catch_up()
        self.room.receive(seat, message)

    def tick(self, count=1):
        for _ in range(count):
            self.now += TICK
            sleep = self.sleep
            if sleep and (self.skipped + 2) * TICK < sleep.seconds and not any(sleep.alarms):
                self.skipped += 1
                continue
            self.catch_up()
            self.room.step(TICK)
            self.stepped += 1
            for output in self.room.drain():
                if isinstance(output, driver.Send):
                    self.heard[output.seat].append(self.now)
            self.sleep = self.room.may_sleep() if self.sleeps else None

    def ack(self, seat):
        self.receive(seat, client.Ack(len(self.heard[seat])))

    def state(self):
        self.catch_up()
        engine = self.room.engine
        clock = self.room.time, engine.time, engine.frame_count, engine.interpolation_alpha
        scene = engine.scene.find("label").text, engine.scene.find("piece").position
        return clock, scene, [(seat, self.room.silence(seat)) for seat in self.room.players]


def seated(setup=board, **options):
    one = Driver(setup, **{"sleeps": True} | options)
    one.receive(1, driver.Join())
    one.tick(3)
    one.ack(1)
    one.tick(2)
    return one


def play_at_random(each, dice):
    each.receive(2, driver.Join())
    for turn in range(18):
        seats = [1, 2] if turn < 6 else [1]  # The second goes silent, and then loses its seat.
        seat, spot = dice.choice(seats), dice.choice([10, 120])
        tap = client.TouchStart(1, spot, spot), client.TouchEnd(1, spot, spot)
        hiding = client.Visibility(hidden=True), client.Visibility(hidden=False)
        for message in dice.choice([tap, tap, hiding]):
            each.receive(seat, message)
            for _ in range(dice.randrange(1, 6)):
                each.tick(dice.randrange(1, 28))
                for speaking in seats:
                    each.ack(speaking)


@pytest.mark.parametrize("seed", range(8))
def test_clocks_silence_and_seats_come_out_exactly_as_if_it_had_ticked(seed):
    ticking, sleeping = seated(sleeps=False), seated()
    for each in (ticking, sleeping):
        play_at_random(each, random.Random(seed))
    assert sleeping.state() == ticking.state()
    assert list(sleeping.room.players) == [1]
    assert sleeping.stepped < 0.8 * ticking.stepped


@pytest.mark.parametrize("paused", [False, True])
def test_a_flung_list_glides_to_its_end_before_the_room_sleeps(paused):
    offsets = []
    for each in (seated(sleeps=False), seated()):
        each.room.engine.system_pause() if paused else each.tick(20)
        each.receive(1, client.TouchStart(1, 250, 190))
        for y in range(170, 60, -20):
            each.tick()
            each.receive(1, client.TouchMove([(1, 250, y)]))
        each.receive(1, client.TouchEnd(1, 250, 70))
        for _ in range(15):
            each.tick(20)
            each.ack(1)
        offsets.append(each.room.engine.scene.find("rows").offset)
    assert offsets[0] == offsets[1] > 200
    each.tick()
    assert each.sleep


def crates(engine):
    board(engine)
    scene = engine.scene
    scene.physics.gravity_2d = (0, 9.81)
    Body2D(Sprite(scene, position=(0, 400), size=(900, 20)))
    boxes = [Sprite(scene, position=(400 + n, 379 - 21 * n), size=(20, 20)) for n in range(3)]
    bodies = [Body2D(box, BodyType.DYNAMIC) for box in boxes]

    def kick(*_):
        scene.find("label").text += repr([(*box.position, box.rotation) for box in boxes])
        engine.random.choice(bodies).linear_velocity = (20, -60)

    engine.on_touch_end.add("kick", kick)


def test_bodies_that_have_come_to_rest_let_a_room_sleep_and_wake_as_they_would_have():
    ticking, sleeping = seated(crates, sleeps=False), seated(crates)
    for each in (ticking, sleeping):
        for _ in range(6):
            each.receive(1, client.TouchStart(1, 10, 10))
            each.receive(1, client.TouchEnd(1, 10, 10))
            for _ in range(10):
                each.tick(20)
                each.ack(1)
    assert sleeping.state() == ticking.state()
    assert sleeping.stepped < 0.7 * ticking.stepped


def level(engine):
    """A hero with a stick and a camera, a torch, and a drawbridge on a brake."""
    scene, label = engine.scene, Text(engine.scene, "", name="label")
    hero = Sprite(scene, size=(20, 20), name="piece")
    Joystick(scene).drive(hero, speed=300)
    camera = scene.camera = Camera(scene)
    camera.follow(hero, smoothing=0.05)
    torch = Emitter(scene, rate=50, lifetime=0.3, name="torch")
    plank = Sprite(scene, position=(300, 0), size=(100, 10))
    Body2D(plank, BodyType.DYNAMIC)
    hinge = Joint2D.pin(None, plank, (300, 0), motor_speed=0, name="hinge")

    def start(*_):
        label.text += repr((camera.position, plank.rotation))
        torch.burst(5)
        hinge.motor_speed = 45

    engine.on_key_down.add("start", start)
    engine.on_key_up.add("stop", lambda *_: setattr(hinge, "motor_speed", 0))


def test_a_still_level_sleeps_with_its_stick_camera_particles_and_brake():
    ticking, sleeping = seated(level, sleeps=False), seated(level)
    for each in (ticking, sleeping):
        for key in (Key.D, Key.S, Key.A):
            each.receive(1, client.KeyDown(key))
            each.tick(20)
            each.receive(1, client.KeyUp(key))
            for _ in range(12):
                each.tick(20)
                each.ack(1)
    assert sleeping.state() == ticking.state()
    assert sleeping.room.engine.scene.find("piece").position.length() > 90
    assert sleeping.stepped < 0.5 * ticking.stepped
    # A late joiner is sent everything, the particles' clock and orders too.
    for each in (ticking, sleeping):
        each.room.engine.scene.find("torch").burst(1)
        each.receive(2, driver.Join())
    assert sleeping.room.drain()[-1] == ticking.room.drain()[-1]


@pytest.mark.parametrize(
    ("name", "field"), [("torch", "rate"), ("torch", "time_scale"), ("hinge", "motor_speed")]
)
def test_a_setting_of_an_emitter_or_a_joint_rings_an_alarm(name, field):
    waiting = seated(level)
    for _ in range(4):
        waiting.tick(20)
        waiting.ack(1)
    waiting.tick()
    assert not any(waiting.sleep.alarms)
    setattr(waiting.room.engine.scene.find(name), field, 5)
    assert any(waiting.sleep.alarms)


def test_a_waiting_room_steps_only_for_a_heartbeat_and_sends_it_in_time():
    waiting = seated()
    for _ in range(20):
        waiting.tick(30)
        waiting.ack(1)
    times = waiting.heard[1]
    assert max(later - earlier for earlier, later in itertools.pairwise(times)) <= 1.1
    assert len(times) >= 10
    assert waiting.stepped < 50


@pytest.mark.parametrize("event", ["on_fixed_update", "on_update", "on_post_update", "on_draw"])
def test_a_frame_subscriber_keeps_a_room_awake(event):
    assert seated(lambda engine: getattr(engine, event).add("tick", lambda: None)).sleep is None


def test_a_paused_game_sleeps_whatever_it_subscribes_to():
    def setup(engine):
        engine.on_update.add("tick", lambda: None)
        engine.system_pause()

    assert seated(setup).sleep is not None


def post_from_a_thread(engine):
    thread = threading.Thread(target=engine.post, args=(print,))
    thread.start()
    thread.join()


@pytest.mark.parametrize(
    "change",
    [
        post_from_a_thread,
        lambda engine: setattr(engine.scene.find("label"), "text", "news"),
        lambda engine: setattr(engine.scene.find("piece"), "x", 5),
        lambda engine: setattr(engine.scene, "background", "red"),
        lambda engine: engine.scene.find("piece").destroy(),
        lambda engine: engine.add_scene_layer(Scene(engine)),
        lambda engine: engine.on_update.add("tick", lambda: None),
        lambda engine: engine.system_pause(),
        lambda engine: PositionAction(engine.scene, None, (0, 0), (1, 1), 1).start(),
    ],
)
def test_a_change_from_outside_rings_an_alarm(change):
    waiting = seated()
    assert not any(waiting.sleep.alarms)
    change(waiting.room.engine)
    assert any(waiting.sleep.alarms)
