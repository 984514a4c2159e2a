import sys
from collections import Counter

import pytest
from pytest import approx

from tests.physics.yard import Yard
from tickwire import Body2D, BodyType, DestroyedError, Object

STATIC, KINEMATIC, DYNAMIC = BodyType


@pytest.mark.parametrize("flagged", ["floor", "ball", "both"])
def test_a_flag_on_either_shape_gives_one_begin_and_one_end(flagged):
    yard = Yard()
    yard.floor(contact_events=flagged != "ball")
    ball = yard.ball(contact_events=flagged != "floor")
    heard = yard.listen()
    yard.step(90)
    assert heard == ["begin floor ball"]
    assert not ball.awake
    ball.linear_velocity = (0, 300)
    yard.step(5)
    assert heard == ["begin floor ball", "end floor ball"]


@pytest.mark.parametrize("restitution", [0, 0.7])
def test_unflagged_pairs_fire_nothing_and_call_no_python(restitution):
    yard = Yard()
    yard.floor()
    yard.ball("elsewhere", (0, -500), contact_events=True, pre_solve_events=True)
    balls = [yard.ball(at=(n, 10 + 17 * n), restitution=restitution) for n in range(10)]
    heard = yard.listen()
    yard.physics.pre_solve_2d.add("listener", lambda *args: heard.append("pre-solve"))
    yard.step()
    called = Counter()
    sys.setprofile(lambda frame, *_: called.update([frame.f_code.co_name]))
    try:
        yard.step(60)
    finally:
        sys.setprofile(None)
    assert min(ball.position.y for ball in balls) > 0
    assert heard == []
    assert called["step"] and not [name for name in called if "cpCollision" in name]


def test_a_hit_gives_the_point_the_normal_and_the_approach_speed():
    yard = Yard(gravity=(0, 0))
    yard.floor()
    for x, speed in ((100, 200), (200, 60)):
        yard.ball(at=(x, 12), friction=0, enable_hit_events=True).linear_velocity = (0, -speed)
    hits = []
    yard.physics.hit_contact_2d.add("hit", lambda *args: hits.append(args[4:]))
    yard.step(20)
    assert hits == [(approx((100, 0), abs=1), approx((0, 1)), approx(200))]


def test_a_steps_events_come_in_groups():
    yard = Yard(gravity=(0, 0))
    flags = {"contact_events": True, "enable_hit_events": True}
    yard.box("zone", (-200, 100), type=STATIC, sensor=True)
    out, into = yard.ball("out", (-210, 100)), yard.ball("in", (-300, 100))
    yard.floor()
    leaving, landing = yard.ball("up", (0, 7.9), **flags), yard.ball("down", (99, 9), **flags)
    yard.step()
    heard = yard.listen()
    out.position, into.position = (0, 500), (-190, 100)
    leaving.linear_velocity, landing.linear_velocity = (0, 200), (0, -200)
    yard.step()
    assert heard == [
        "begin floor down",
        "end floor up",
        "hit floor down",
        "begin_sensor zone in",
        "end_sensor zone out",
    ]


def test_a_sensor_comes_first_pushes_nothing_and_ignores_other_sensors():
    yard = Yard()
    ball = yard.ball(contact_events=True, enable_hit_events=True)
    free = yard.ball("free", (500, 50))
    yard.ball("ghost", (20, 50), sensor=True)
    yard.box("zone", (0, 0), (100, 20), STATIC, sensor=True)
    heard = yard.listen()
    yard.step(60)
    assert heard == ["begin_sensor zone ball", "end_sensor zone ball"]
    assert ball.position.y == approx(free.position.y)


def test_a_sensor_finds_and_loses_a_sleeping_body():
    yard = Yard()
    yard.floor()
    yard.box("box", (0, 16))
    yard.step(60)
    heard = yard.listen()
    zone = yard.box("zone", (0, 30), type=STATIC, sensor=True)
    yard.step(60)
    zone.object.x = 5
    yard.step(60)
    assert heard == ["begin_sensor zone box"]
    zone.object.x = 500
    yard.step()
    assert heard[1:] == ["end_sensor zone box"]


def test_events_name_shapes_by_index_and_a_chain_is_one_shape():
    yard = Yard()
    ground = Body2D(Object(yard.scene))
    ground.create_circle_shape((0, -500), 5)
    ground.create_chain_shape([(x, 0) for x in range(-100, 400, 10)], contact_events=True)
    ball = yard.ball(at=(0, 7.8))
    ball.linear_velocity = (200, 0)
    heard = []
    for event in (yard.physics.begin_contact_2d, yard.physics.end_contact_2d):
        event.add("listener", lambda *args: heard.append(args))
    yard.step(60)
    assert heard == [(ground, 1, ball, 0)]
    assert ball.position.x > 100


def test_changing_a_shape_does_not_interrupt_its_contact():
    yard = Yard()
    floor, box = yard.floor(), yard.box("box", (0, 16))
    heard = yard.listen()
    yard.step(60)
    floor.shapes[0].contact_events = True
    yard.step(60)
    box.shapes[0].density = 5
    floor.load()
    yard.step(5)
    assert heard == ["begin floor box"]
    box.shapes[0].mask_bits = 0
    yard.step()
    assert heard[1:] == ["end floor box"]


def test_should_collide_is_asked_once_with_no_flag_and_false_silences_the_pair():
    yard = Yard()
    yard.floor()
    ghost = yard.ball("ghost", contact_events=True, enable_hit_events=True, pre_solve_events=True)
    solid, plain = yard.ball("solid", (50, 50)), yard.ball("plain", (100, 50))
    heard, asked = yard.listen(), []

    def watch(a, shape_a, b, shape_b):
        asked.append((b.object.name, yard.physics.stepping_world_2d))
        return True

    yard.physics.should_collide_2d.add("watch", watch)
    yard.physics.should_collide_2d.add("ghost", lambda a, _, b, __: b is not ghost)
    yard.physics.should_collide_2d.add("plain", lambda a, _, b, __: b is not plain)
    yard.physics.pre_solve_2d.add("listener", lambda *args: heard.append("pre-solve"))
    yard.step(60)
    assert sorted(asked) == [("ghost", True), ("plain", True), ("solid", True)]
    assert [body.position.y > 0 for body in (ghost, solid, plain)] == [False, True, False]
    assert heard == []
    assert not yard.physics.stepping_world_2d


def test_pre_solve_is_asked_once_a_step_with_the_manifold():
    yard = Yard()
    yard.floor(pre_solve_events=True)
    yard.box("box", (0, 15.8)).linear_velocity = (0, -30)
    manifolds = []
    yard.physics.pre_solve_2d.add("listener", lambda *args: manifolds.append(args[4]) or True)
    yard.step(10)
    assert len(manifolds) == 10
    first, last = manifolds[0], manifolds[-1]
    assert first.normal == approx((0, 1))
    assert sorted(point.position.x for point in first.points) == approx([-16, 16])
    point = first.points[0]
    assert (point.normal_velocity, point.separation) == approx((-30, -0.325))
    assert (point.anchor_a.y, point.anchor_b.y) == approx((10, -16), abs=0.2)
    assert (point.persisted, last.points[0].persisted) == (False, True)


def test_a_one_way_platform_lets_a_body_up_and_holds_it_on_top():
    yard = Yard()
    yard.box("ledge", (0, 50), (200, 10), STATIC, pre_solve_events=True, contact_events=True)
    ball = yard.ball(at=(0, 0))
    ball.linear_velocity = (0, 400)
    dropping = []

    def from_above(a, shape_a, b, shape_b, manifold):
        return not dropping and manifold.normal.y > 0.7 and b.linear_velocity.y <= 1

    yard.physics.pre_solve_2d.add("one way", from_above)
    heard = yard.listen()
    yard.step(80)
    assert ball.position.y == approx(63, abs=0.5)
    assert heard == ["begin ledge ball"]
    dropping.append(True)
    ball.awake = True
    yard.step(40)
    assert ball.position.y < 0
    assert heard[1:] == ["end ledge ball"]


@pytest.mark.parametrize("name", ["should_collide_2d", "pre_solve_2d"])
def test_a_filter_that_raises_is_retired_and_allows_the_contact(name, caplog):
    yard = Yard(crash_guard=True)
    yard.floor(pre_solve_events=True)
    ball = yard.ball()
    getattr(yard.physics, name).add("broken", lambda *args: 1 / 0)
    yard.step(60)
    assert "broken" not in getattr(yard.physics, name)
    assert caplog.text.count("ZeroDivisionError") == 1
    assert ball.position.y == approx(8, abs=0.4)


def test_without_the_guard_a_filters_error_leaves_the_frame_and_the_world_goes_on():
    yard = Yard()
    yard.floor(contact_events=True)
    ball = yard.ball()
    heard = yard.listen()
    yard.physics.should_collide_2d.add("broken", lambda *args: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        yard.step(60)
    yard.step(60)
    assert ball.position.y == approx(8, abs=0.4)
    ball.destroy()
    assert heard == ["begin floor ball", "end floor ball"]


ENDINGS = {
    "body": lambda body: body.destroy(),
    "shapes": lambda body: body.remove_all_shapes(),
    "entity": lambda body: body.object.destroy(),
    "scene": lambda body: body.scene.destroy(),
}


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("sensor", [False, True])
def test_destroying_in_a_begin_handler_ends_the_contact_after_every_begin(ending, sensor):
    yard = Yard()
    yard.floor(sensor=sensor)
    ball = yard.ball(contact_events=True, enable_hit_events=True)
    begin = yard.physics.begin_sensor_contact_2d if sensor else yard.physics.begin_contact_2d
    earlier = yard.listen("earlier")
    begin.add("destroy", lambda *args: ENDINGS[ending](ball))
    later = yard.listen("later")
    yard.step(60)
    kind = "_sensor" * sensor
    assert earlier == later == [f"begin{kind} floor ball", f"end{kind} floor ball"]
    assert len(begin) == (0 if ending == "scene" else 3)


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("inside_filter", [False, True])
def test_destroying_a_resting_body_ends_its_contact(ending, inside_filter):
    yard = Yard()
    yard.floor()
    ball = yard.ball(at=(0, 8), contact_events=True, pre_solve_events=True)
    heard = yard.listen()
    yard.step(5)
    if inside_filter:
        yard.physics.pre_solve_2d.add("destroy", lambda *args: ENDINGS[ending](ball) or True)
        yard.step()
    else:
        ENDINGS[ending](ball)
    assert heard == ["begin floor ball", "end floor ball"]
    yard.step(5)
    assert len(heard) == 2


def test_a_contact_whose_body_is_destroyed_before_its_turn_is_never_reported():
    yard = Yard()
    yard.floor(contact_events=True)
    yard.ball("first")
    second = yard.ball("second", (50, 50))
    yard.physics.begin_contact_2d.add("destroy", lambda *args: second.object.destroy())
    heard = yard.listen()
    yard.step(60)
    assert heard == ["begin floor first"]


def test_an_end_handler_can_read_a_destroyed_body_but_not_change_it():
    yard = Yard()
    yard.floor()
    ball = yard.ball(at=(5, 8), contact_events=True)
    seen = []

    def look(a, shape_a, b, shape_b):
        seen.append((b.alive, b.position.x, b.shapes[shape_b].sensor))
        with pytest.raises(DestroyedError):
            b.linear_velocity = (1, 1)

    yard.physics.end_contact_2d.add("look", look)
    yard.step(5)
    ball.object.destroy()
    assert seen == [(False, approx(5), False)]


@pytest.mark.parametrize("name", ["linear_velocity", "angular_velocity"])
def test_a_filter_can_set_a_sleeping_pile_moving(name):
    yard = Yard()
    yard.floor()
    pile = [yard.box("box", (0, 16 + 32 * n)) for n in range(3)]
    yard.step(90)
    assert not pile[2].awake
    yard.ball(at=(200, 7))

    def stir(*args):
        setattr(pile[2], name, (90, 0) if name == "linear_velocity" else 900)
        return True

    yard.physics.should_collide_2d.add("stir", stir)
    yard.step(5)
    assert abs(pile[2].position.x) > 1


def test_a_body_told_to_sleep_as_its_support_is_destroyed_still_falls():
    yard = Yard()
    yard.floor()
    support, box = yard.box("support", (0, 16), pre_solve_events=True), yard.box("box", (0, 48))
    yard.step(10)

    def pull_away(*args):
        box.awake = False
        support.destroy()
        return True

    yard.physics.pre_solve_2d.add("pull away", pull_away)
    yard.step(40)
    assert box.position.y == approx(16, abs=0.5)
