"""Joints hold, drive, stop and break, and outlast every change to their bodies."""

import math
from itertools import pairwise
from random import Random

import pytest

from tests.physics.yard import Yard
from tickwire import BodyType, DestroyedError, Joint2D, Joint2DType, Object, Scene, Vector2
from tickwire.lua import eval_lua

G = 9.81


@pytest.fixture
def yard():
    return Yard()


@pytest.fixture
def space():
    return Yard(gravity=(0, 0))


def test_a_pinned_ball_swings_with_a_pendulums_period(yard):
    ball = yard.ball(at=(10, -128), radius=2)
    Joint2D.pin(None, ball, (0, 0))
    xs = []
    for _ in range(400):
        yard.step()
        xs.append(ball.position.x)
    crossings = [n for n, (before, now) in enumerate(pairwise(xs)) if before > 0 >= now]
    period = (crossings[1] - crossings[0]) / 60
    assert period == pytest.approx(math.tau * math.sqrt(2 / G), rel=0.02)


@pytest.mark.parametrize("speed", [90, -90, 2])
def test_a_pins_motor_turns_at_its_speed_until_a_limit(space, speed):
    hinge = Joint2D.pin(None, space.box("door", (0, 0)), (0, 0), motor_speed=speed)
    space.step(120)
    assert hinge.angle == pytest.approx(2 * speed, rel=0.02)
    hinge.limits, hinge.motor_speed, hinge.max_motor_force = (-200, 200), 10 * speed, 1
    space.step(700)
    assert hinge.angle == pytest.approx(math.copysign(200, speed), abs=2)


@pytest.mark.parametrize(("strength", "rises"), [(1.1, True), (0.9, False)])
def test_a_sliders_motor_lifts_no_more_than_its_force(yard, strength, rises):
    lift = yard.box("lift", (5, 0))
    force = strength * lift.mass * G
    rail = Joint2D.slider(None, lift, (0, 3), motor_speed=20, max_motor_force=force)
    rail.limits = (-30, 40)
    yard.step(60)
    if rises:
        assert lift.linear_velocity == pytest.approx((0, 20), abs=0.01)
    yard.step(120)
    assert rail.translation == pytest.approx(40 if rises else -30, abs=0.5)
    assert (lift.position.x, lift.angle) == pytest.approx((5, 0), abs=0.01)


def test_a_rod_keeps_its_length_a_rope_goes_slack_and_a_winch_winds(yard):
    rod = Joint2D.distance(None, yard.ball(at=(50, 0)), (0, 0))
    rope = Joint2D.distance(None, yard.ball(at=(500, -10)), (500, 0), limits=(0, 80))
    yard.step(10)
    assert rod.translation == pytest.approx(50, abs=0.2) and rope.force == 0
    yard.step(120)
    assert rope.translation == pytest.approx(80, abs=0.5)
    assert rope.force == pytest.approx(rope.body_b.mass * G, rel=0.05)
    rope.motor_speed = -30
    yard.step(60)
    assert rope.translation == pytest.approx(50, abs=1)


@pytest.mark.parametrize("density", [0.1, 100])
def test_a_spring_sags_by_its_frequency_whatever_the_mass(yard, density):
    ball = yard.ball(at=(0, -50), density=density)
    spring = Joint2D.spring(None, ball, (0, 0), frequency=1, damping_ratio=1)
    yard.step(180)
    assert spring.translation == pytest.approx(50 + 64 * G / math.tau**2, rel=0.01)


def test_the_stiffest_spring_on_a_long_lever_stays_calm(yard):
    ball = yard.ball(at=(0, 0), radius=2)
    Joint2D.spring(None, ball, (60, 50), (60, 0), frequency=1000, damping_ratio=0)
    yard.step(300)
    assert ball.position.length() < 250


def test_welded_bodies_move_as_one_and_a_whole_turn_does_not_wind_them(space):
    a, b = space.box("a", (0, 0)), space.box("b", (20, 0))
    weld = Joint2D.weld(a.object, b.object)
    heard = space.listen()
    a.shapes[0].contact_events = True
    space.step()
    b.angle = 360
    space.step(10)
    assert a.angular_velocity == pytest.approx(0, abs=1e-6)
    b.apply_linear_impulse_to_center((0, 1))
    space.step(30)
    assert abs(a.angle) > 30 and weld.translation < 0.2 and heard == []
    assert b.angle - a.angle == pytest.approx(360, abs=0.1)
    weld.collide_connected = True
    space.step()
    assert heard == ["begin a b"]


def test_a_car_drives_on_sprung_wheels(yard):
    yard.floor()
    car = yard.box("car", (0, 30), (80, 10))
    for x in (-30, 30):
        Joint2D.wheel(car, yard.ball(at=(x, 10), radius=10), (0, 1), motor_speed=-360, frequency=8)
    yard.step(120)
    assert car.linear_velocity.x == pytest.approx(math.tau * 10, rel=0.05)
    assert 20 < car.position.y < 30


def test_a_mouse_joint_carries_a_body_to_its_target(yard):
    grip = Joint2D.mouse(yard.ball(at=(0, 0)), (0, 0))
    grip.target = (100, 200)
    yard.step(60)
    assert grip.body_b.position == pytest.approx((100, 200), abs=1)


@pytest.mark.parametrize("sag", [0, 10, 50])
def test_a_bridge_bears_a_heavy_crate_and_comes_to_rest(yard, sag):
    knots = [Vector2(32 * n, -sag * math.sin(math.pi * n / 12)) for n in range(13)]
    planks = []
    for a, b in pairwise(knots):
        planks.append(yard.box("plank", (a + b) / 2, (a.distance(b), 8), linear_damping=1))
        planks[-1].angle = (b - a).angle()
    ends = pairwise([None, *planks, None])
    pins = [Joint2D.pin(a, b, knot) for (a, b), knot in zip(ends, knots, strict=True)]
    crate = yard.box("crate", (180, 50 - sag), density=3)
    yard.step(720)
    assert max(pin.translation for pin in pins) < 0.5
    depth = math.hypot(sag, 22)  # The pins' slack alone lets a level bridge sink this far.
    assert crate.position.y == pytest.approx(20 - depth, abs=6) and not crate.awake
    pins[6].destroy()
    yard.step(120)
    assert crate.position.y < -200


def test_a_joint_breaks_once_under_a_blow_that_is_over_within_a_step(yard):
    ball, heard = yard.ball(at=(0, -50)), []
    rod = Joint2D.distance(None, ball, (0, 0), break_force=3 * ball.mass * G)
    rod.on_break.add("snap", lambda joint: heard.append((joint.force, joint.anchor_a)))
    yard.step(60)
    assert rod.alive and heard == []
    ball.linear_velocity = (0, -100)
    yard.step(60)
    [(force, anchor)] = heard
    assert force > 3 * ball.mass * G and anchor == (0, 0)
    assert not rod.alive and ball.joints == [] and ball.position.y < -200


@pytest.mark.parametrize(("share", "holds"), [(3, True), (0.9, False)])
def test_a_weld_breaks_by_torque(yard, share, holds):
    beam = yard.box("beam", (64, 0), (128, 8))
    weld = Joint2D.weld(None, beam, (0, 0), break_torque=share * beam.mass * G)
    yard.step(60)
    assert weld.alive is holds


@pytest.mark.parametrize(
    "change",
    [
        lambda yard, body: body.create_circle_shape((0, 0), 20),
        lambda yard, body: body.load(),
        lambda yard, body: setattr(body, "fixed_rotation", True),
        lambda yard, body: setattr(yard.physics, "points_to_meter_scale_2d", 32),
        lambda yard, body: (setattr(body, "type", 0), yard.step(), setattr(body, "type", 2)),
        lambda yard, body: (setattr(body, "enabled", 0), yard.step(), setattr(body, "enabled", 1)),
    ],
)
def test_a_joint_outlasts_a_change_to_its_body(yard, change):
    ball = yard.ball(at=(0, -50))
    Joint2D.pin(yard.box("hook", (0, 0), type=BodyType.STATIC), ball, (0, 0), limits=(-5, 5))
    yard.step(5)
    change(yard, ball)
    yard.step(60)
    assert ball.position == pytest.approx((0, -50), abs=0.5)


def test_a_sleeping_body_follows_a_hook_that_is_moved(yard):
    hook, ball = yard.box("hook", (0, 0), type=BodyType.STATIC), yard.ball(at=(0, -50))
    Joint2D.weld(hook, ball)
    yard.step(60)
    assert not ball.awake
    hook.object.x = 40
    yard.step(60)
    assert ball.position == pytest.approx((40, -50), abs=0.5)


@pytest.mark.parametrize("whole", ["body", "object", "scene"])
def test_a_joint_goes_with_its_body_and_does_not_count_as_broken(yard, whole):
    hook, ball, heard = yard.ball(type=BodyType.STATIC), yard.ball(at=(0, 0)), []
    joint = Joint2D.distance(hook, ball)
    joint.on_break = heard.append
    yard.step(60)
    {"body": hook, "object": hook.object, "scene": yard.scene}[whole].destroy()
    yard.step(60)
    assert not joint.alive and heard == []
    assert whole == "scene" or ball.position.y < -200
    with pytest.raises(DestroyedError):
        joint.length = 5


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda a, b: Joint2D.pin(a, a, (0, 0)), "two different bodies"),
        (lambda a, b: Joint2D.pin(a, "wall", (0, 0)), "not 'wall'"),
        (lambda a, b: Joint2D.pin(a, b, (0, math.nan)), "anchor: expected a finite"),
        (lambda a, b: Joint2D.pin(a, b, (0, 0), limits=(5, 1)), r"\(lowest, highest\)"),
        (lambda a, b: Joint2D.pin(a, b, (0, 0), motorspeed=1), "motor_speed"),
        (lambda a, b: Joint2D.weld(a, b, motor_speed=1), "WELD joint has no motor_speed"),
        (lambda a, b: Joint2D.slider(a, b, (0, 0)), "needs a direction"),
        (lambda a, b: Joint2D.distance(None, b), "the point that it hangs from"),
        (lambda a, b: Joint2D.distance(a, b, limits=(-1, 1)), "0 or more"),
        (lambda a, b: Joint2D.spring(a, b, break_force=0), "above 0"),
    ],
)
def test_a_bad_joint_is_refused_and_leaves_nothing(yard, make, complaint):
    a, b = yard.ball(), yard.ball()
    before = yard.scene.entities
    with pytest.raises((TypeError, ValueError), match=complaint):
        make(a, b)
    yard.step()
    assert yard.scene.entities == before and a.joints == b.joints == []


def test_bodies_of_two_scenes_cannot_be_joined(yard):
    with pytest.raises(ValueError, match="its own scene"):
        Joint2D.weld(yard.ball(), Object(Scene(yard.engine)).get_body_2d())


def tangle(seed):
    """Joins, changes and destroys at random, from inside every callback."""
    yard, random, bodies, joints = Yard(), Random(seed), [], []
    yard.floor()

    def spot():
        return random.uniform(-60, 60), random.uniform(0, 90)

    def meddle(*_):
        bodies[:] = [body for body in bodies if body.alive]
        while len(bodies) < 8:
            bodies.append(yard.box("box", spot(), contact_events=True))
        a, b = random.sample(bodies, 2)
        kind = random.choice(["pin", "weld", "distance", "spring", "slider", "wheel"])
        match random.randrange(10):
            case 0:
                a.object.destroy()
            case 1:
                a.type = random.choice(list(BodyType))
            case 2:
                a.enabled, b.fixed_rotation = random.random() < 0.8, random.random() < 0.5
            case 3:
                a.position, b.awake = spot(), False
            case 4 if a.joints:
                a.joints[0].destroy()
            case 5 | 6:
                joints.append(joint := getattr(Joint2D, kind)(random.choice([a, None]), b, spot()))
                joint.break_force, joint.on_break = random.choice([50, math.inf]), meddle
                if kind not in ("weld", "spring"):
                    joint.motor_speed = random.choice([None, 0, 50])
                    joint.limits = random.choice([None, (0, 0), (0, 40)])
        return True

    yard.physics.should_collide_2d = lambda *_: random.random() < 0.7 or meddle()
    yard.physics.begin_contact_2d = yard.engine.on_update = meddle
    yard.step(200)
    assert all(j.body_b.alive for j in joints if j.alive) and len(joints) > 20
    return [number for body in bodies if body.alive for number in (*body.position, body.angle)]


@pytest.mark.parametrize("seed", range(4))
def test_any_meddling_with_joints_stays_finite_and_repeats_exactly(seed):
    numbers = tangle(seed)
    assert all(map(math.isfinite, numbers)) and numbers == tangle(seed)


@pytest.mark.parametrize(
    ("call", "kind", "y"),
    [
        ("setDistanceJoint(hook.entity, ball.entity)", "DISTANCE", -50),
        ("setDistanceJoint(hook, ball, Vector2(0, -90), Vector2(0, -50), true)", "DISTANCE", -130),
        ("setRevoluteJoint(nil, ball:getBody2D(), Vector2(0, 0))", "REVOLUTE", -50),
        ("setWeldJoint(hook, ball, Vector2(9, 9))", "WELD", -50),
        ("setPrismaticJoint(hook, ball, Vector2(0, 0), Vector2(1, 0))", "PRISMATIC", -50),
        ("setWheelJoint(hook, ball, Vector2(0, -50), Vector2(0, 1))", "WHEEL", -65.9),
        ("setSpringJoint(hook, ball)", "SPRING", -54),
        ("setMouseJoint(hook, ball, Vector2(0, -50)) j.target = Vector2(0, -90)", "MOUSE", -90),
        ("setMotorJoint(hook, ball) j.maxMotorForce = 100", "MOTOR", 0),
    ],
)
def test_lua_makes_each_of_doriaxs_joints(yard, call, kind, y):
    hook, ball = yard.box("hook", (0, 0), (2, 2), BodyType.STATIC), yard.ball(at=(0, -50))
    source = f"hook, ball = ... j = Joint2D(Engine.scene) j:{call} return j:getType()"
    assert eval_lua(yard.engine, source, hook.object, ball.object) == Joint2DType[kind]
    yard.step(240)
    assert ball.position == pytest.approx((0, y), abs=1)


def test_lua_hears_a_joint_break(yard):
    source = """
        j = Joint2D(Engine.scene)
        j:setPrismaticJoint(nil, ..., Vector2(0, 50), Vector2(0, 1))
        j:setLimits(-20, 0)
        j.breakForce = 1
        j.onBreak = function(joint) travelled = joint:getTranslation() end
    """
    eval_lua(yard.engine, source, yard.ball().object)
    yard.step(60)
    assert eval_lua(yard.engine, "return not j.alive and travelled") == pytest.approx(-20, abs=4)


def test_a_joint_that_its_break_handler_joins_anew_lives_on(yard):
    source = """
        local ball = ...
        j = Joint2D(Engine.scene)
        j:setWeldJoint(nil, ball, Vector2(0, -50))
        j.breakForce = 0.001
        j.onBreak = function(joint) joint:setRevoluteJoint(nil, ball, Vector2(0, 0)) end
    """
    ball = yard.ball(at=(0, -50))
    eval_lua(yard.engine, source, ball.object)
    yard.step(60)
    assert [joint.type for joint in ball.joints] == [Joint2DType.REVOLUTE]
    assert ball.position == pytest.approx((0, -50), abs=1)
