import math
import subprocess
import sys

import pytest
from pytest import approx

from tickwire import (
    Body3D,
    Body3DMotionQuality,
    BodyType,
    DestroyedError,
    Object,
    Object3D,
    Primitive,
    Ray,
    Vector3,
)

PYRAMID = [(-1, -0.25, -1), (1, -0.25, -1), (-1, -0.25, 1), (1, -0.25, 1), (0, 0.5, 0)]


def down_from(x, y=10, reach=20):
    return Ray(Vector3(x, y, 0), Vector3(0, -reach, 0))


def test_rapier_is_imported_only_when_a_3d_body_is_made():
    code = """if True:
        import sys, tickwire as t
        engine = t.Engine()
        box = t.Primitive(engine.scene)
        engine.scene.physics.on_contact_added_3d.add("tag", print)
        engine.scene.physics.ray_cast_3d(t.Camera3D(engine.scene).screen_to_ray(0, 0))
        engine.system_draw(0.1)
        assert "rapier3d" not in sys.modules
        t.Body3D(box)
        assert "rapier3d" in sys.modules and "pymunk" not in sys.modules
    """
    subprocess.run([sys.executable, "-c", code], check=True, timeout=120)


@pytest.mark.parametrize(
    ("maker", "args", "height", "volume"),
    [
        ("box", (1, 2, 3), 1, 6),
        ("sphere", (0.5,), 0.5, math.pi / 6),
        ("capsule", (0.2, 0.5), 0.7, math.pi * (0.1 + 1 / 6)),
        ("cylinder", (0.3, 1), 0.3, math.pi * 0.6),
        ("convex_hull", (PYRAMID,), 0.25, 1),
    ],
)
def test_each_shape_has_its_mass_and_rests_at_its_height(yard, maker, args, height, volume):
    thing = Object3D(yard.scene, position=(0, 2, 0))
    body = thing.get_body_3d()
    assert getattr(body, f"create_{maker}_shape")(*args) == 0
    body.type = BodyType.DYNAMIC
    yard.step(120)
    assert thing.position == approx((0, height, 0), abs=0.02)
    assert body.mass == approx(1000 * volume, rel=1e-3)
    assert thing.get_body_3d() is body and not body.active


def test_a_body_fits_its_primitive_and_follows_its_scale(yard):
    cone = Primitive(yard.scene, position=(0, 1, 0)).create_cylinder(1, 2, top_radius=0)
    Body3D(cone)
    assert yard.physics.ray_cast_3d(down_from(0.5)).point.y == approx(1, abs=0.01)
    cone.scale = (1, 4, 1)
    assert yard.physics.ray_cast_3d(down_from(0.25)).point.y == approx(3, abs=0.01)
    cone.scale = 0
    assert yard.physics.ray_cast_3d(down_from(0.25)).body is yard.floor


def test_offset_shapes_shift_the_centre_of_mass_and_keep_their_indices(yard):
    body = Body3D(Object3D(yard.scene, position=(0, 5, 0)), BodyType.DYNAMIC)
    body.create_box_shape(1, 1, 1)
    body.create_box_shape(1, 1, 1, position=(4, 0, 0), density=3000)
    assert body.center_of_mass == approx((3, 5, 0))
    assert yard.physics.ray_cast_3d(down_from(4)).shape == 1


def test_an_impulse_acts_at_once_and_a_force_for_one_step(yard):
    body = yard.box("box", (0, 5, 0), mass=2, gravity_factor=0, linear_damping=0)
    body.apply_impulse((4, 0, 0))
    assert body.linear_velocity == approx((2, 0, 0))
    body.apply_force((0, 120, 0))
    yard.step(3)
    assert body.linear_velocity == approx((2, 1, 0))
    body.apply_impulse((0, 0, -1), body.position + Vector3(0.5, 0, 0))
    assert body.angular_velocity == approx((0, 1.5, 0), abs=1e-4)


def test_locked_axes_do_not_move(yard):
    body = yard.box("box", (0, 5, 0), linear_velocity=(1, 1, 1), angular_velocity=(1, 1, 1))
    body.set_allowed_dofs(True, False, False, False, False, False)
    yard.step(60)
    assert (*body.position, *body.rotation) == approx((1, 5, 0, 1, 0, 0, 0), abs=0.05)


def test_materials_decide_the_bounce_and_the_slide(yard):
    bouncy = yard.box("bouncy", (0, 3, -5), restitution=0.8)
    icy = yard.box("icy", (0, 0.5, 0), friction=0, linear_velocity=(2, 0, 0))
    rough = yard.box("rough", (0, 0.5, 5), friction=2, linear_velocity=(2, 0, 0))
    yard.step(70)
    assert bouncy.position.y > 1.5
    assert icy.position.x > 2 and rough.position.x < 0.5


def test_changing_gravity_type_or_bits_wakes_what_was_resting(yard):
    body = yard.box("box", (0, 0.5, 0))
    for change, moved in (
        (lambda: setattr(yard.physics, "gravity_3d", (0, 9, 0)), lambda y: y > 1),
        (lambda: setattr(yard.floor, "mask_bits_filter", 0), lambda y: y < 0),
        (lambda: setattr(yard.floor, "sensor", True), lambda y: y < 0),
        (yard.floor.destroy, lambda y: y < 0),
    ):
        yard.physics.gravity_3d = (0, -9, 0)
        yard.floor.mask_bits_filter, yard.floor.sensor = 1, False
        body.position, body.linear_velocity = (0, 0.5, 0), (0, 0, 0)
        yard.step(60)
        assert not body.active
        change()
        yard.step(30)
        assert moved(body.position.y)


@pytest.mark.parametrize("wall", [BodyType.STATIC, BodyType.DYNAMIC])
def test_a_fast_ball_does_not_pass_through_a_thin_wall(yard, wall):
    pane = yard.box("pane", (5.5, 5, 0), wall, size=(0.05, 4, 4), gravity_factor=0)
    ball = Body3D(
        Primitive(yard.scene, position=(0, 5, 0)).create_sphere(0.1),
        BodyType.DYNAMIC,
        linear_velocity=(200, 0, 0),
        motion_quality=Body3DMotionQuality(wall is BodyType.DYNAMIC),
    )
    yard.step(10)
    assert ball.position.x < pane.position.x


def test_a_ray_reports_the_nearest_body_that_it_may_hit(yard):
    cast = yard.physics.ray_cast_3d
    yard.box("sensor", (0, 6, 0), BodyType.STATIC, sensor=True)
    crate = yard.box("crate", (0, 3, 0), category_bits_filter=2)
    assert cast(down_from(0)) == (crate, 0, (0, 3.5, 0), (0, 1, 0), 6.5)
    for options in ({"ignore": [crate.object]}, {"only_static": True}, {"mask_bits": 1}):
        assert cast(down_from(0), **options).body is yard.floor
    assert cast(down_from(0, reach=6)) is None
    crate.object.position = (3, 3, 0)
    assert cast(down_from(3)).body is crate


def test_in_fixed_update_the_body_moves_and_the_object_does_not(guarded_yard, caplog):
    yard = guarded_yard
    moved, ignored = (yard.box(name, (x, 0.5, 0)) for name, x in (("moved", 0), ("ignored", 3)))
    yard.step(60)

    def write():
        moved.position = (-5, 0.5, 0)
        ignored.object.position = (9, 9, 9)

    yard.engine.on_fixed_update.add("write", write)
    yard.step(3)
    assert moved.object.position == approx((-5, 0.5, 0), abs=0.01)
    assert ignored.object.position == ignored.position == approx((3, 0.5, 0), abs=0.01)
    assert caplog.text.count("discarded") == 1 and "'ignored'" in caplog.text


def test_an_object_moved_between_steps_takes_its_body_along(yard):
    body = yard.box("box", (0, 5, 0), linear_velocity=(1, 0, 0))
    yard.step(5)
    body.object.position = (7, 8, 9)
    yard.step(1, dt=0.001)
    assert body.position == body.object.position == (7, 8, 9)


@pytest.mark.parametrize("rate", [30, 60, 144])
def test_a_kinematic_object_moved_in_update_carries_its_load(yard, rate):
    lift = yard.box("lift", (0, 1, 0), BodyType.KINEMATIC, size=(6, 0.2, 6), friction=5)
    load = yard.box("load", (0, 1.2, 0), size=(1, 0.2, 1), friction=5)
    yard.step(60)

    def slide():
        lift.object.position += (yard.engine.deltatime, 0, 0)

    yard.engine.on_update.add("slide", slide)
    yard.step(rate, dt=1 / rate)
    yard.engine.on_update.clear()
    yard.step(30)
    assert lift.position == approx((1, 1, 0), abs=1e-3)
    assert load.position.x == approx(1, abs=0.1)
    assert lift.linear_velocity == (0, 0, 0)


def test_the_object_blends_the_last_two_poses_unless_told_not_to(yard):
    options = {"gravity_factor": 0, "linear_damping": 0, "linear_velocity": (60, 0, 0)}
    body = yard.box("box", (0, 5, 0), **options)
    yard.step(1, dt=2.25 / 60)
    assert (body.position.x, body.object.position.x) == approx((2, 1.25))
    yard.physics.interpolation = False
    yard.step()
    assert body.object.position == body.position


def test_a_static_child_rides_its_parent_and_a_dynamic_one_does_not(yard):
    cart = yard.box("cart", (0, 5, 0), BodyType.KINEMATIC, linear_velocity=(3, 0, 0))
    rider, crate = yard.box("rider", (0, 2, 0), BodyType.STATIC), yard.box("crate", (0, -4.5, 5))
    rider.object.parent = crate.object.parent = cart.object
    yard.step(60)
    assert rider.position == approx((3, 7, 0), abs=0.1)
    assert crate.object.world_position == approx((0, 0.5, 5), abs=0.01)


def test_a_flat_object_can_have_a_3d_body(yard):
    thing = Object(yard.scene, position=(1, 3), z=2)
    Body3D(thing, BodyType.DYNAMIC).create_sphere_shape(0.5)
    yard.step(120)
    assert (thing.x, thing.y, thing.z) == approx((1, 0.5, 2), abs=0.01)


@pytest.mark.parametrize("size", [math.nan, math.inf, 0, -1, 1e-9, 1e20, "big"])
def test_a_bad_size_is_refused_at_the_call(yard, size):
    body, solid = yard.box("box", (0, 3, 0)), Primitive(yard.scene)
    for cause, call in {
        "depth of a box": lambda: body.create_box_shape(1, 1, size),
        "radius of a sphere": lambda: body.create_sphere_shape(size),
        "half_height of a capsule": lambda: body.create_capsule_shape(size, 1),
        "radius of a cylinder": lambda: body.create_cylinder_shape(1, size),
        "density": lambda: body.create_sphere_shape(1, density=size),
        "mass": lambda: setattr(body, "mass", size),
        "tube_radius of a torus": lambda: solid.create_torus(1, size),
    }.items():
        with pytest.raises((TypeError, ValueError), match=cause):
            call()
    yard.step(90)
    assert body.num_shapes == 1 and body.position.y == approx(0.5, abs=0.01)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda b: b.create_convex_hull_shape(PYRAMID[:3]), "4 to 256 points, not 3"),
        (lambda b: b.create_convex_hull_shape(PYRAMID * 60), "4 to 256 points, not more"),
        (lambda b: b.create_convex_hull_shape(PYRAMID[:4]), "no volume"),
        (lambda b: b.create_convex_hull_shape([(1, 1, 1)] * 5), "no volume"),
        (lambda b: b.create_convex_hull_shape([*PYRAMID, (math.nan, 0, 0)]), "hull.*finite"),
        (lambda b: b.create_sphere_shape(1, friction=1), "no argument 'friction'"),
        (lambda b: b.set_shape_density(1, 5), "no shape 1"),
        (lambda b: b.apply_impulse((math.inf, 0, 0)), "impulse.*finite"),
        (lambda b: setattr(b, "position", (1, 2)), "position.*triple"),
        (lambda b: setattr(b, "restitution", 2), "restitution.*0 to 1"),
        (lambda b: setattr(b, "type", "dynamic"), "BodyType"),
        (lambda b: Body3D(b.object), "already has"),
        (lambda b: Body3D(b.scene), "needs an object"),
        (lambda b: Body3D(Object3D(b.scene)).load(), "no shape"),
        (lambda b: b.scene.physics.ray_cast_3d(down_from(math.nan)), "origin.*finite"),
    ],
)
def test_other_bad_input_names_its_cause(yard, call, cause):
    with pytest.raises((TypeError, ValueError, IndexError), match=cause):
        call(yard.box("box", (0, 3, 0)))
    yard.step()


@pytest.mark.parametrize("part", ["body", "object", "scene"])
def test_a_destroyed_body_says_so(yard, part):
    body = yard.box("box", (0, 3, 0))
    yard.step()
    getattr(body, part, body).destroy()
    for use in (
        lambda: body.position,
        lambda: body.mass,
        lambda: body.apply_force((0, 1, 0)),
        lambda: body.create_sphere_shape(1),
        lambda: setattr(body, "friction", 1),
        body.load,
    ):
        with pytest.raises(DestroyedError, match="'box'"):
            use()
    body.destroy()
    yard.step()


def test_the_most_extreme_numbers_allowed_leave_the_world_usable(yard):
    yard.listen()
    yard.physics.should_collide_3d.add("all", lambda a, b, offset, result: len(result.normal))
    for size, mass in ((0.001, 1e-6), (0.001, 1e9), (100_000, 1e-6), (100_000, 1e9)):
        body = yard.box("wild", (0, 0, 0), size=(size, 0.001, size), mass=mass, friction=1e9)
        body.create_sphere_shape(size, position=(1e9, 0, 0))
        body.apply_impulse((1e9, 1e9, 1e9), (-1e9, 1e9, 0))
        body.apply_torque((1e9, 0, 0))
        yard.step(5)
        assert all(map(math.isfinite, (*body.object.position, *body.object.rotation)))
    for wild in [entity for entity in yard.scene.entities if entity.name == "wild"]:
        wild.destroy()
    crate = yard.box("crate", (0, 1, 0))
    yard.step(60)
    assert crate.position.y == approx(0.5, abs=0.01)
