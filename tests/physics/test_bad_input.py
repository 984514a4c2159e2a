import math

import pytest

from tests.physics.yard import Yard
from tickwire import Body2D, BodyType, Circle, DestroyedError, Object, Sprite

SIZED = {
    "width": lambda body, n: body.create_box_shape(n, 5),
    "height": lambda body, n: body.create_centered_box_shape(5, n),
    "box's width": lambda body, n: body.create_rounded_box_shape(n, 5, 1),
    "circle's radius": lambda body, n: body.create_circle_shape((0, 0), n),
    "capsule's radius": lambda body, n: body.create_capsule_shape((0, 0), (0, 5), n),
    "points_to_meter": lambda body, n: setattr(body.scene.physics, "points_to_meter_scale_2d", n),
}
NUMBERED = {
    "position": lambda body, n: setattr(body, "position", (0, n)),
    "angle": lambda body, n: setattr(body, "angle", n),
    "linear_velocity": lambda body, n: setattr(body, "linear_velocity", (n, 0)),
    "angular_velocity": lambda body, n: setattr(body, "angular_velocity", n),
    "linear_damping": lambda body, n: setattr(body, "linear_damping", n),
    "gravity_scale": lambda body, n: setattr(body, "gravity_scale", n),
    "force": lambda body, n: body.apply_force_to_center((n, 0)),
    "point": lambda body, n: body.apply_linear_impulse((1, 0), (n, 0)),
    "torque": lambda body, n: body.apply_torque(n),
    "density": lambda body, n: body.create_box_shape(5, 5, density=n),
    "restitution": lambda body, n: setattr(body.shapes[0], "restitution", n),
    "mask_bits": lambda body, n: setattr(body.shapes[0], "mask_bits", n),
    "vertices": lambda body, n: body.create_polygon_shape([(0, 0), (5, 0), (n, 5)]),
    "gravity_2d": lambda body, n: setattr(body.scene.physics, "gravity_2d", (0, n)),
    "ray's end": lambda body, n: body.scene.physics.ray_cast_2d((0, 0), (n, 0)),
}


@pytest.fixture
def ball():
    """A ball that must still land normally, whatever the test has tried."""
    yard = Yard()
    yard.floor()
    ball = yard.ball()
    yield ball
    yard.step(40)
    assert len(ball.shapes) == 1
    assert ball.position == pytest.approx((0, 8), abs=0.4)


@pytest.mark.parametrize("named", SIZED)
def test_a_bad_size_is_refused_by_name(ball, named):
    for size in (0, -1, 1e-12, math.nan, math.inf, 1e300, "5", None):
        with pytest.raises((TypeError, ValueError), match=named):
            SIZED[named](ball, size)


@pytest.mark.parametrize("named", NUMBERED)
def test_a_bad_number_is_refused_by_name(ball, named):
    for number in (math.nan, -math.inf, 1e300, "5", None):
        with pytest.raises((TypeError, ValueError), match=named):
            NUMBERED[named](ball, number)


@pytest.mark.parametrize(
    ("maker", "arguments", "message"),
    [
        ("polygon", ([],), "three vertices"),
        ("polygon", ([(0, 0), (5, 5)],), "three vertices"),
        ("polygon", ([(0, 0), (5, 5), (9, 9)],), "not on one line"),
        ("polygon", ([(0, 0), (9, 0), (5, 1e-9)],), "not on one line"),
        ("polygon", ([(1, 1)] * 4,), "not on one line"),
        ("segment", ((1, 1), (1, 1)), "must be apart"),
        ("capsule", ((1, 1), (1, 1), 5), "must be apart"),
        ("chain", ([(0, 0)],), "two vertices"),
        ("chain", ([(0, 0), (5, 0)], True), "three vertices"),
        ("chain", ([(0, 0), (5, 0), (5, 0)],), "must be apart"),
        ("rounded_box", (5, 5, -1), "radius"),
    ],
)
def test_a_degenerate_shape_is_refused(ball, maker, arguments, message):
    with pytest.raises(ValueError, match=message):
        getattr(ball, f"create_{maker}_shape")(*arguments)


def test_a_refused_body_leaves_its_object_free(ball):
    scene = ball.scene
    sprite = Sprite(scene, position=(-16, 0))
    with pytest.raises(TypeError, match="Did you mean 'restitution'"):
        Body2D(sprite, restitutoin=1)
    with pytest.raises(ValueError, match=r"BodyType\.STATIC"):
        Body2D(sprite, "dynamic")
    with pytest.raises(ValueError, match=r"shape of <Circle.*radius"):
        Body2D(Circle(scene, 0))
    with pytest.raises(TypeError, match="starts with no shape"):
        Body2D(Object(scene), sensor=True)
    with pytest.raises(TypeError, match="needs a 2D object"):
        Body2D(scene)
    with pytest.raises(ValueError, match="already has a Body2D"):
        Body2D(ball.object)
    assert sprite.find_component(Body2D) is None


def test_too_many_positive_groups_are_refused(ball):
    for group in range(1, 14):
        ball.shapes[0].group_index = group
    with pytest.raises(ValueError, match="13 positive values"):
        ball.shapes[0].group_index = 14


@pytest.mark.parametrize("doomed", ["body", "object", "scene"])
def test_a_destroyed_body_says_so(doomed):
    body = Yard().ball()
    (body if doomed == "body" else getattr(body, doomed)).destroy()
    uses = [
        lambda: body.position,
        lambda: body.linear_velocity,
        lambda: body.mass,
        lambda: body.contacts,
        body.load,
        body.remove_all_shapes,
        lambda: body.create_box_shape(5, 5),
        lambda: body.apply_torque(1),
        lambda: setattr(body, "position", (0, 0)),
        lambda: setattr(body, "type", BodyType.STATIC),
        lambda: setattr(body.shapes[0], "friction", 0),
    ]
    for use in uses:
        with pytest.raises(DestroyedError, match="ball"):
            use()
    body.destroy()
    assert not body.alive


def test_an_object_that_is_being_destroyed_cannot_be_given_a_new_body():
    yard = Yard()
    yard.floor(contact_events=True)
    ball = yard.ball(at=(0, 8)).object
    yard.step(5)
    refused = []

    def replace(*args):
        with pytest.raises(DestroyedError, match="cannot be given a body"):
            Body2D(ball)
        refused.append(ball)

    yard.physics.end_contact_2d.add("replace", replace)
    ball.destroy()
    assert refused == [ball]


def test_extreme_but_legal_values_leave_every_pose_finite():
    yard = Yard(gravity=(1e9, -1e9))
    yard.floor(restitution=10, friction=1e9)
    bodies = [
        yard.ball(radius=1e-3, density=1e-300),
        yard.ball(radius=1e9, density=1e9),
        yard.ball(radius=0.01),
        yard.box("sliver", (0, 0), (1e9, 1e-3)),
        yard.box("flat", (0, 0)),
        yard.box("far", (0, 0), type=BodyType.KINEMATIC),
    ]
    bodies[4].object.scale = (0, -1e300)
    for _ in range(10):
        bodies[5].object.x = -math.copysign(1e300, bodies[5].object.x)
        for body in bodies:
            body.apply_force((1e9, 1e9), (1e9, -1e9))
            body.apply_linear_impulse((1e9, 1e9), (-1e9, 1e9))
        yard.step()
    assert all(math.isfinite(n) for body in bodies for n in (*body.object.position, body.angle))
