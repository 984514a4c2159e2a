import math
import subprocess
import sys

import pytest
from pytest import approx

from tests.physics.yard import Yard
from tickwire import Body2D, BodyType, Engine, Line, Object, Polygon, Shape2DType, Sprite, Vector2

STATIC, KINEMATIC, DYNAMIC = BodyType


def test_pymunk_loads_with_the_first_body_and_no_sooner():
    program = """
import sys, tickwire
engine = tickwire.Engine()
physics = engine.scene.physics
physics.gravity_2d = (0, 5)
physics.begin_contact_2d.add("listener", print)
assert physics.ray_cast_2d((0, 0), (9, 9)) is None
engine.system_update(1 / 60)
assert "pymunk" not in sys.modules
for _ in range(2):
    tickwire.Body2D(tickwire.Circle(engine.scene), tickwire.BodyType.DYNAMIC, sensor=bool(_))
engine.system_update(1 / 60)
assert "pymunk" in sys.modules and "rapier3d" not in sys.modules
"""
    # It exits with a contact still open, which must be quiet too.
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_new_body_has_doriaxs_defaults():
    sprite = Sprite(Engine().scene)
    body = sprite.get_body_2d()
    assert (body.type, body.shapes, body.entity) == (STATIC, (), sprite.entity)
    shape = body.shapes[0] if body.create_box_shape(10, 10) == 0 else None
    assert (shape.density, shape.friction, shape.restitution) == (1, 0.6, 0)
    assert (shape.category_bits, shape.mask_bits, shape.group_index) == (1, 0xFFFF, 0)
    assert not (shape.sensor or shape.contact_events or shape.enable_hit_events)
    assert not (shape.pre_solve_events or shape.sensor_events)
    assert sprite.get_body_2d() is body
    assert sprite.scene.physics.gravity_2d == (0, -9.81)


@pytest.mark.parametrize("scale", [64, 10])
def test_gravity_and_mass_are_in_metres(scale):
    yard = Yard()
    box = yard.box("box", (0, 0), (128, 64), density=3)
    yard.physics.points_to_meter_scale_2d = scale
    yard.step(60)
    assert box.mass == approx(3 * 128 * 64 / scale**2)
    assert box.rotational_inertia == approx(box.mass * (128**2 + 64**2) / 12 / scale**2)
    assert box.linear_velocity == approx((0, -9.81 * scale))
    assert box.position.y == approx(-9.81 * scale / 2, rel=0.01)


@pytest.mark.parametrize(
    ("maker", "arguments", "kind", "top", "area"),
    [
        ("box", (40, 20), Shape2DType.POLYGON, 20, 800),
        ("centered_box", (40, 20), Shape2DType.POLYGON, 10, 800),
        ("centered_box", (40, 20, (0, 5), 90), Shape2DType.POLYGON, 25, 800),
        ("rounded_box", (40, 20, 3), Shape2DType.POLYGON, 13, 800 + 360 + 9 * math.pi),
        ("circle", ((1, 5), 10), Shape2DType.CIRCLE, 15, 100 * math.pi),
        ("capsule", ((-9, 0), (9, 0), 4), Shape2DType.CAPSULE, 4, 144 + 16 * math.pi),
        ("polygon", ([(1, 30), (9, 0), (1, 5), (-7, 0)],), Shape2DType.POLYGON, 30, 240),
        ("segment", ((-9, 7), (9, 7)), Shape2DType.SEGMENT, 7, 64**2),
        ("chain", ([(9, 6), (0, 0), (-9, 6)], True), Shape2DType.CHAIN, 6, 64**2),
    ],
)
def test_each_maker_gives_its_shape(maker, arguments, kind, top, area):
    yard = Yard()
    body = Body2D(Object(yard.scene, position=(100, 100)), DYNAMIC)
    assert getattr(body, f"create_{maker}_shape")(*arguments) == 0
    assert body.shapes[0].type is kind
    assert body.mass == approx(area / 64**2)
    hit = yard.physics.ray_cast_2d((101, 200), (101, 0))
    assert hit.point == approx((101, 100 + top))


def test_a_body_fits_what_its_object_draws():
    yard = Yard()
    Body2D(Sprite(yard.scene, position=(0, 0), size=(20, 30)))
    Body2D(Sprite(yard.scene, position=(100, 0), size=(20, 30), pivot=(0.5, 1)))
    Body2D(Polygon(yard.scene, [(-9, 0), (9, 0), (1, 12)], position=(200, 0)))
    Body2D(Line(yard.scene, [(-9, 4), (9, 4), (20, 30)], position=(300, 0)))
    Body2D(Sprite(yard.scene, position=(400, 0), size=(20, 30), scale=2))
    tops = [yard.physics.ray_cast_2d((x, 99), (x, -99)).point.y for x in range(1, 500, 100)]
    assert tops == approx([30, 0, 12, 4, 60])


def test_a_body_comes_to_rest_on_the_floor_sleeps_and_is_woken():
    yard = Yard()
    floor = yard.floor()
    box, restless = yard.box("box", (0, 60)), yard.box("restless", (100, 60))
    restless.enable_sleep = False
    box.linear_damping = 0.5
    yard.step(120)
    assert box.object.position == box.position == approx((0, 16), abs=0.4)
    assert (box.awake, restless.awake) == (False, True)
    (contact,) = box.contacts
    assert (contact.body_a, contact.body_b) == (box, floor)
    assert contact.manifold.normal == approx((0, -1))
    weight = sum(point.normal_impulse for point in contact.manifold.points) * 60
    assert weight == approx(box.mass * 9.81, rel=0.02)
    box.apply_linear_impulse_to_center((0, 1), wake=False)
    assert not box.awake
    floor.destroy()
    yard.step(30)
    assert box.position.y < -30


def test_a_body_put_to_sleep_hangs_in_the_air_until_woken():
    yard = Yard()
    ball = yard.ball()
    ball.awake = False
    yard.step(10)
    assert ball.position == (0, 50)
    ball.awake = True
    yard.step(10)
    assert ball.position.y < 45


def test_forces_last_one_step_and_impulses_act_at_once():
    yard = Yard(gravity=(0, 0))
    box = yard.box("box", (0, 0), (64, 64), density=2)
    box.apply_linear_impulse_to_center((4, 0))
    assert box.linear_velocity == approx((128, 0))
    box.apply_force_to_center((0, 60))
    box.apply_force_to_center((0, 60))
    box.apply_torque(20)
    yard.step(5)
    assert box.linear_velocity == approx((128, 64))
    assert box.angular_velocity == approx(math.degrees(1))
    box.apply_angular_impulse(-1 / 3)
    assert box.angular_velocity == approx(0, abs=1e-9)
    box.apply_linear_impulse((0, 2), box.position + Vector2(32, 0))
    assert box.angular_velocity == approx(math.degrees(3))
    box.apply_force((0, -120), box.position + Vector2(32, 0))
    yard.step()
    assert box.angular_velocity == approx(0, abs=1e-9)


def test_damping_and_gravity_scale_belong_to_each_body():
    yard = Yard()
    damped, balloon = yard.ball(at=(0, 0)), yard.ball(at=(500, 0))
    damped.gravity_scale, damped.linear_damping, damped.angular_damping = 0, 1, 2
    damped.linear_velocity, damped.angular_velocity = (100, 0), 100
    balloon.gravity_scale = -0.5
    yard.step(60)
    assert damped.linear_velocity == approx((100 / math.e, 0))
    assert damped.angular_velocity == approx(100 / math.e**2)
    assert balloon.linear_velocity.y == approx(9.81 * 32)


def test_fixed_rotation_keeps_a_body_upright_on_an_edge():
    yard = Yard()
    yard.box("post", (0, -16), type=STATIC)
    upright = yard.box("upright", (24, 16), fixed_rotation=True)
    yard.step(60)
    assert upright.angle == 0
    upright.fixed_rotation = False
    yard.step(60)
    assert upright.angle < -45


def test_friction_is_the_geometric_mean_of_the_pair():
    yard = Yard()
    yard.floor(friction=0.9)
    box = yard.box("box", (0, 15.8), friction=0.1)
    box.linear_velocity = (300, 0)
    yard.step(60)
    assert box.linear_velocity.x == approx(300 - 0.3 * 9.81 * 64, rel=0.03)


@pytest.mark.parametrize("wall_type", [STATIC, DYNAMIC])
@pytest.mark.parametrize("pair", [(0, 0), (0.8, 0), (0, 0.8), (0.8, 0.8), (0.8, 0.3), (0.3, 0.8)])
def test_a_pair_bounces_by_the_larger_restitution(pair, wall_type):
    yard = Yard(gravity=(0, 0))
    wall = yard.box("wall", (50, 0), type=wall_type, restitution=pair[0])
    ball = yard.ball(at=(0, 0), restitution=pair[1])
    ball.linear_velocity = (200, 0)
    yard.step(30)
    assert (wall.linear_velocity - ball.linear_velocity).x == approx(200 * max(pair), abs=0.5)


@pytest.mark.parametrize(
    ("floor", "ball", "lands"),
    [
        ({"category_bits": 2}, {"mask_bits": 2}, True),
        ({"category_bits": 2}, {"mask_bits": 1}, False),
        ({"mask_bits": 2}, {}, False),
        ({"group_index": -3}, {"group_index": -3}, False),
        ({"group_index": -3}, {"group_index": -4}, True),
        ({"group_index": 3, "mask_bits": 0}, {"group_index": 3}, True),
        ({"group_index": 3, "mask_bits": 0}, {"group_index": 4}, False),
    ],
)
def test_bits_and_groups_choose_what_meets(floor, ball, lands):
    yard = Yard()
    yard.floor(**floor)
    body = yard.ball(**ball)
    yard.step(60)
    assert (body.position.y > 0) == lands


def test_type_and_enabled_can_change_in_play():
    yard = Yard()
    floor, ball = yard.floor(), yard.ball(type=STATIC)
    yard.step(10)
    assert ball.position == (0, 50)
    ball.type = DYNAMIC
    yard.step(90)
    assert ball.position.y == approx(8, abs=0.4)
    floor.enabled = False
    yard.step(30)
    ball.enabled = False
    fallen = ball.position
    yard.step(10)
    assert ball.position == ball.object.position == fallen
    assert fallen.y < -30


@pytest.mark.parametrize("speed", [5_000, 25_000])
@pytest.mark.parametrize("radius", [8, 16])
def test_a_fast_ball_does_not_pass_through_a_thin_wall(radius, speed):
    for start in range(0, 90, 7):
        yard = Yard(gravity=(0, 0))
        for x in (-300, 300):
            yard.box("wall", (x, 0), (8, 4000), STATIC)
        ball = yard.ball(at=(start, 0), radius=radius, restitution=start % 2)
        ball.linear_velocity = (speed, 100)
        yard.step(30)
        assert abs(ball.position.x) < 300


def test_a_bullet_does_not_pass_through_a_dynamic_body():
    yard = Yard(gravity=(0, 0))
    plank = yard.box("plank", (305, 0), (4, 200))
    shot = yard.ball(at=(0, 0), radius=2)
    shot.bullet, shot.linear_velocity = True, (5000, 0)
    yard.step(10)
    assert shot.position.x < plank.position.x


def test_a_ray_reports_the_nearest_solid_shape_that_passes_its_filters():
    yard = Yard()
    own = yard.ball("own", (0, 0))
    yard.box("sensor", (50, 0), type=STATIC, sensor=True)
    crate = yard.box("crate", (100, 0), category_bits=2)
    wall = yard.box("wall", (200, 0), type=STATIC)

    def cast(**options):
        return yard.physics.ray_cast_2d((0, 0), (300, 0), **options)

    assert cast() == (crate, 0, approx((84, 0)), approx((-1, 0)), approx(84))
    for options in ({"ignore": [crate.object]}, {"only_static": True}, {"mask_bits": 1}):
        assert cast(**options).body is wall
    crate.position = (100, 500)
    wall.object.y = 500
    assert cast() is None
    assert yard.physics.bodies_at_2d((1, 1)) == [own]


def test_outlines_follow_the_shapes_while_they_are_on():
    yard = Yard()
    yard.floor()
    ball = yard.ball()

    def outlines():
        return [entity for entity in yard.scene.entities if entity.name == "collider"]

    yard.physics.show_colliders = True
    yard.step(5)
    edge, ring = outlines()
    assert set(edge.points) == {(-1000, -10), (1000, -10), (1000, 10), (-1000, 10)}
    assert ring.position == ball.position
    assert [point.length() for point in ring.points] == approx([8] * 48)
    ball.object.destroy()
    yard.step()
    assert outlines() == [edge]
    yard.physics.show_colliders = False
    yard.step()
    assert outlines() == []


@pytest.mark.parametrize("y_up", [True, False])
def test_falling_up_the_screen_gets_a_warning_in_development(caplog, y_up):
    yard = Yard(development=True)
    if not y_up:
        yard.scene.camera = None
    yard.ball()
    yard.step(3)
    assert caplog.text.count("gravity_2d = (0, 9.81)") == (0 if y_up else 1)
