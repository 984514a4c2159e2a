import threading

import pytest
from pytest import approx

from tickwire import Body3D, BodyType, Game, Limits, Primitive, Ray, Vector3


def test_a_dropped_box_wakes_lands_rests_and_sleeps(yard):
    yard.listen("activated", "added", "persisted", "removed", "deactivated")
    box = yard.box("box", (0, 1, 0))
    yard.step(120)
    first, landed, *resting, parted, slept = yard.log
    assert (first, landed) == ("activated box", "added floor box")
    assert set(resting) == {"persisted floor box"}
    assert (parted, slept) == ("removed floor box", "deactivated box")
    yard.log.clear()
    box.activate()
    yard.step()
    box.deactivate()
    yard.step()
    assert yard.log == [first, landed, parted, slept]


@pytest.mark.parametrize("floor_is_older", [True, False])
def test_a_contact_gives_its_normal_from_a_to_b_and_its_points(yard, floor_is_older):
    heard = []
    yard.physics.on_contact_added_3d.add("keep", lambda *args: heard.append(args))
    if not floor_is_older:
        yard.floor.destroy()
    box = yard.box("box", (3, 0.49, 0), mass=2, linear_velocity=(0, -5, 0), friction=0.8)
    floor = yard.floor if floor_is_older else yard.box("floor", (3, -1, 0), 0, size=(4, 2, 4))
    yard.step()
    box.object.destroy()
    [(a, b, contact)] = heard
    assert (a, b) == ((floor, box) if floor_is_older else (box, floor))
    assert contact.normal == approx((0, 1 if floor_is_older else -1, 0))
    assert contact.penetration_depth == approx(0.01, abs=1e-3)
    assert contact.impulse == approx(10, rel=0.15)
    assert (contact.combined_friction, contact.sensor) == (approx(0.4), False)
    corners = {(x, 0, z) for x in (2.5, 3.5) for z in (-0.5, 0.5)}
    for points in (contact.points_on_a, contact.points_on_b):
        assert {tuple(round(n, 1) for n in point) for point in points} == corners


def test_each_pair_of_shapes_is_its_own_contact(yard):
    parted = []
    yard.physics.on_contact_removed_3d.add("keep", lambda a, b, *shapes: parted.append(shapes))
    table = yard.box("table", (0, 0.5, 0))
    table.create_box_shape(1, 1, 1, position=(3, 0, 0))
    yard.step(3)
    table.position = (0, 9, 0)
    yard.step()
    assert sorted(parted) == [(0, 0), (0, 1)]


def test_a_sensor_reports_and_pushes_nothing(yard):
    flags = []
    yard.physics.on_contact_added_3d.add("flag", lambda a, b, contact: flags.append(contact.sensor))
    yard.listen("added", "removed")
    yard.box("gate", (0, 3, 0), BodyType.STATIC, sensor=True)
    yard.box("box", (0, 5, 0))
    yard.step(65)
    assert yard.log == ["added gate box", "removed gate box", "added floor box"]
    assert flags == [True, False]


@pytest.mark.parametrize(("type", "sees"), [(BodyType.STATIC, False), (BodyType.KINEMATIC, True)])
def test_only_a_sensor_that_can_move_sees_a_sleeper(yard, type, sees):
    yard.listen("added", "removed")
    yard.box("zone", (0, 1, 0), type, sensor=True)
    yard.box("box", (0, 0.5, 0))
    yard.step(120)
    assert "added zone box" in yard.log and "removed floor box" in yard.log
    assert ("removed zone box" not in yard.log) is sees


def test_a_kinematic_body_meets_sensors_and_if_asked_walls(yard):
    yard.listen("added")
    yard.box("gate", (2, 3, 0), BodyType.STATIC, sensor=True)
    yard.box("wall", (4, 3, 0), BodyType.STATIC)
    cart = yard.box("cart", (0, 3, 0), BodyType.KINEMATIC, linear_velocity=(4, 0, 0))
    yard.step(55)
    assert yard.log == ["added gate cart"]
    cart.collide_kinematic_vs_non_dynamic = True
    yard.step(2)
    assert yard.log[1:] == ["added wall cart"]


@pytest.mark.parametrize(
    ("field", "value", "holds"),
    [
        ("combined_friction", 0, lambda box: box.position.x > 1.5),
        ("sensor", True, lambda box: box.position.y < -1),
    ],
)
def test_what_is_written_to_a_contact_holds_while_it_lasts(yard, field, value, holds):
    yard.physics.on_contact_added_3d = lambda a, b, contact: setattr(contact, field, value)
    box = yard.box("box", (0, 0.5, 0), friction=2, linear_velocity=(2, 0, 0))
    yard.step(60)
    assert holds(box)
    yard.physics.on_contact_added_3d = None
    box.position = (0, 3, 0)
    yard.step()
    box.position, box.linear_velocity = (0, 0.5, 0), (2, 0, 0)
    yard.step(60)
    assert not holds(box)


def test_any_filter_can_reject_a_pair_which_then_has_no_events(yard):
    yard.listen("added")
    yard.physics.should_collide_3d.add("allows", lambda a, b, offset, result: True)
    yard.physics.should_collide_3d.add("ghosts", lambda a, b, *_: b.object.name != "ghost")
    ghost, bullet, box = (
        yard.box(name, (x, 2, 0), linear_velocity=(0, -speed, 0))
        for name, x, speed in (("ghost", 0, 0), ("ghost", 3, 150), ("box", 6, 0))
    )
    yard.step(90)
    assert ghost.position.y < -5 and bullet.position.y < -100
    assert box.position.y == approx(0.5, abs=0.01)
    assert yard.log == ["added floor box"]


def test_the_filter_has_the_geometry_for_a_one_way_platform(yard):
    shelf = yard.box("shelf", (0, 2, 0), BodyType.STATIC, size=(4, 0.2, 4))
    box = yard.box("box", (0, 0.5, 0), linear_velocity=(0, 9, 0))

    def from_above(a, b, base_offset, result):
        return a is not shelf or (base_offset + result.contact_point_on_b).y > 2.0

    yard.physics.should_collide_3d.add("one way", from_above)
    yard.physics.should_collide_3d.add("falling", lambda a, b, *_: b.linear_velocity.y < 1)
    yard.step(180)
    assert box.position.y == approx(2.6, abs=0.02)


def test_a_rejected_pair_stays_rejected_while_asleep_and_collides_once_the_filter_goes(yard):
    yard.physics.should_collide_3d.add("never", lambda *_: False)
    box = yard.box("box", (0, 0.2, 0), gravity_factor=0)
    yard.step(60)
    assert not box.active
    box.activate()
    yard.step(10)
    assert box.position.y == approx(0.2)
    yard.physics.should_collide_3d.clear()
    yard.step(20)
    assert box.position.y > 0.45


def test_a_filter_that_raises_is_retired_and_allows_the_contact(guarded_yard, caplog):
    yard = guarded_yard
    yard.physics.should_collide_3d.add("broken", lambda *_: 1 / 0)
    box = yard.box("box", (0, 1, 0))
    yard.step(60)
    assert "broken" not in yard.physics.should_collide_3d and "ZeroDivisionError" in caplog.text
    assert box.position.y == approx(0.5, abs=0.01)


def test_with_the_guard_off_the_error_comes_out_and_the_world_goes_on(yard):
    yard.physics.should_collide_3d.add("broken", lambda *_: 1 / 0)
    box = yard.box("box", (0, 1, 0))
    with pytest.raises(ZeroDivisionError):
        yard.step(60)
    yard.physics.should_collide_3d.clear()
    yard.step(60)
    assert not yard.physics.stepping_world_3d and box.position.y == approx(0.5, abs=0.01)


def test_in_a_large_pile_the_filter_still_runs_on_the_games_thread(yard):
    threads = set()
    yard.physics.should_collide_3d = lambda *_: threads.add(threading.current_thread())
    for i in range(100):
        yard.box("box", (i % 10, 0.5, i // 10))
    yard.step(2)
    assert threads == {threading.current_thread()}


def test_a_filter_that_never_returns_is_retired(play):
    def spin(*_):
        while True:
            pass

    player = play(Game(lambda engine: None), limits=Limits(handler_seconds=0.2))
    physics = player.engine.scene.physics
    for _ in range(2):
        Body3D(Primitive(physics.scene), BodyType.DYNAMIC)
    physics.should_collide_3d.add("spin", spin)
    with play.expect_failure("time limit"):
        player.step()
    assert not physics.should_collide_3d and not physics.stepping_world_3d


def test_a_body_that_becomes_static_is_deactivated(yard):
    yard.listen()
    box = yard.box("box", (0, 5, 0))
    for box.type in (BodyType.DYNAMIC, BodyType.STATIC, BodyType.DYNAMIC):
        yard.step(2)
    assert yard.log == ["activated box", "deactivated box", "activated box"]
    load = yard.box("load", (0, 6, 0))
    yard.step(2)
    box.type = BodyType.STATIC
    yard.step(90)
    assert load.position.y > 5 and not load.active


def test_a_filter_may_read_move_and_cast_but_a_new_body_waits_for_the_step(yard, caplog):
    box, far = yard.box("box", (0, 0.5, 0)), yard.box("far", (9, 9, 0), gravity_factor=0)
    made, seen = [], []

    def under(x):
        return yard.physics.ray_cast_3d(Ray(Vector3(x, 20, 0), Vector3(0, -30, 0))).body

    def meddle(*_):
        far.position, box.linear_velocity = (5, 9, 0), (0, 6, 0)
        made.append(yard.box("new", (-5, 3, 0), mass=1))
        made[0].load()
        made[0].apply_impulse((0, 0, 2))
        seen.extend([yard.physics.stepping_world_3d, under(5), under(-5)])
        return True

    yard.physics.should_collide_3d.add("meddle", meddle)
    yard.step()
    assert seen == [True, far, yard.floor]
    assert box.position.y > 0.55
    assert under(-5) is made[0]
    assert (*made[0].position, *made[0].linear_velocity) == approx((-5, 3, 0, 0, 0, 2))
    assert "joins after the step" in caplog.text


def test_a_body_destroyed_in_the_filter_still_takes_part_in_that_step(yard):
    target = yard.box("target", (0, 5, 0), gravity_factor=0)
    bullet = yard.box("bullet", (-1, 5, 0), gravity_factor=0, linear_velocity=(10, 0, 0))
    yard.physics.should_collide_3d = lambda *_: bullet.object.destroy() or True
    yard.listen("added")
    yard.step()
    assert target.linear_velocity.x == approx(5, abs=0.2)
    assert not bullet.alive and yard.log == []


@pytest.mark.parametrize("part", ["body", "object", "scene"])
@pytest.mark.parametrize(
    "event", ["on_contact_added_3d", "on_contact_persisted_3d", "should_collide_3d", None]
)
def test_begins_and_ends_pair_up_whatever_is_destroyed(yard, event, part):
    box = yard.box("box", (0, 0.5, 0))
    positions = []

    def destroy(*_):
        if yard.log:
            getattr(box, part, box).destroy()
        return True

    if event:
        getattr(yard.physics, event).add("first", destroy)
    yard.listen()
    yard.physics.on_contact_removed_3d.add("read", lambda a, b, *_: positions.append(b.position))
    yard.step(3)
    destroy()
    assert yard.log == ["activated box", "added floor box", "removed floor box", "deactivated box"]
    assert positions == [approx((0, 0.5, 0), abs=0.01)]
    assert bool(yard.physics.on_contact_removed_3d) is yard.scene.alive


def test_an_object_that_is_being_destroyed_cannot_get_another_body(guarded_yard, caplog):
    yard = guarded_yard
    box, child = yard.box("box", (0, 5, 0)), yard.box("child", (0, -4.5, 0))
    child.object.parent = box.object
    box.destroy()
    yard.physics.on_contact_removed_3d = lambda *_: Body3D(box.object, BodyType.DYNAMIC)
    yard.step()
    box.object.destroy()
    yard.step()
    assert "cannot be given a body" in caplog.text
