import math
import random

import pytest
from pytest import approx

from tickwire import (
    Camera3D,
    DestroyedError,
    Engine,
    Light,
    Object,
    Object3D,
    Primitive,
    Quaternion,
    Ray,
    Vector3,
    tween,
)
from tickwire.geometry.forms import convex_hull


@pytest.fixture
def scene():
    return Engine(canvas=(400, 400), crash_guard=False).scene


def test_turns_are_right_handed_and_compose_from_the_right():
    about_y, about_z = Quaternion.from_euler(0, 90, 0), Quaternion.from_angle_axis(90, (0, 0, 2))
    assert about_y.rotate((1, 0, 0)) == approx((0, 0, -1))
    assert (about_z * about_y).rotate((0, 0, 1)) == approx((0, 1, 0))
    assert Quaternion.from_euler(10, -20, 130).euler() == approx((10, -20, 130))


def test_slerp_takes_the_shorter_arc_at_an_even_pace():
    start, end = Quaternion.from_euler(0, 0, 20), Quaternion.from_euler(0, 0, 280)
    assert start.slerp(end, 0.25).euler() == approx((0, 0, -5))


def test_a_ray_meets_a_plane_only_within_its_reach():
    origin = Vector3(0, 4, 0)
    assert Ray(origin, Vector3(8, -8, 0)).hit_plane() == (4, 0, 0)
    assert Ray(origin, Vector3(2, -2, 0)).hit_plane() is None
    assert Ray(origin, Vector3(9, 0, 0)).hit_plane() is None


@pytest.mark.parametrize("seed", range(8))
def test_a_hull_is_closed_and_encloses_every_point(seed):
    chance = random.Random(seed)
    # Whole numbers give many repeated, collinear and coplanar points.
    draw = chance.randint if seed % 2 else chance.uniform
    points = [Vector3(draw(-2, 2), draw(-2, 2), draw(-2, 2)) for _ in range(60)]
    corners = convex_hull(points).points()
    faces = list(zip(corners[::3], corners[1::3], corners[2::3], strict=True))
    edges = [(face[i - 1], face[i]) for face in faces for i in range(3)]
    assert sorted(edges) == sorted((b, a) for a, b in edges)
    for a, b, c in faces:
        assert max((b - a).cross(c - a).dot(point - a) for point in points) < 1e-6


def test_children_follow_3d_and_2d_parents(scene):
    flat = Object(scene, position=(10, 0), z=1)
    arm = Object3D(scene, parent=flat, rotation=(0, 90, 0), scale=2)
    assert Object3D(scene, parent=arm, position=(1, 1, 0)).world_position == approx((10, 2, -1))


def test_tweens_move_and_turn_3d_objects(scene):
    box = Primitive(scene)
    tween(box, 0.4, position=(2, 4, 6), rotation=(0, 80, 0))
    for _ in range(3):  # An action starts in its first frame, and moves from the next.
        scene.engine.system_draw(0.1)
    assert (*box.position, *box.rotation.euler()) == approx((1, 2, 3, 0, 40, 0))


def test_the_ray_of_a_canvas_point_passes_through_what_is_drawn_there(scene):
    camera = Camera3D(scene, position=(3, 4, 5), target=(1, 0, -2), yfov=40)
    point = Vector3(2, 1, -1)
    ray = camera.screen_to_ray(*camera.to_canvas(point))
    assert ray.get_point(point.distance(camera.position)) == approx(point)
    assert camera.to_canvas(camera.target) == approx(scene.engine.canvas_size / 2)
    assert camera.to_canvas((5, 8, 12)) is None


def test_an_orbit_keeps_its_distance_and_stops_short_of_the_pole(scene):
    camera = Camera3D(scene, position=(1, 0, 5), target=(1, 0, 0))
    camera.orbit(90)
    assert camera.position == approx((6, 0, 0))
    camera.orbit(0, 500)
    assert camera.position.y == approx(5 * math.sin(math.radians(89)))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda s: Object3D(s, position=(1, 2)), r"position.*\(x, y, z\)"),
        (lambda s: Object3D(s, position=(0, math.nan, 0)), "position.*finite"),
        (lambda s: Object3D(s, position=(1e39, 0, 0)), "position.*between"),
        (lambda s: Object3D(s, rotation=45), "rotation.*Quaternion or degrees"),
        (lambda s: Object3D(s, rotation=(0, 0, 0, 0)), "four zeros"),
        (lambda s: Primitive(s, size=2), "no argument 'size'"),
        (lambda s: Light(s, direction=(0, 0, 0)), "direction"),
        (lambda s: Camera3D(s, yfov=180), "yfov.*below 180"),
    ],
)
def test_a_refused_object_names_the_cause_and_is_not_left_behind(scene, make, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        make(scene)
    assert scene.entities == ()


def test_a_destroyed_object_cannot_be_moved(scene):
    box = Primitive(scene)
    box.destroy()
    with pytest.raises(DestroyedError):
        box.position = (0, 0, 0)


@pytest.mark.parametrize("has_camera", [False, True])
def test_development_says_why_shapes_with_no_camera_are_not_drawn(caplog, has_camera):
    engine = Engine(development=True)
    Primitive(engine.scene)
    engine.scene.camera = Camera3D(engine.scene) if has_camera else None
    engine.system_draw(1 / 60)
    assert ("no perspective camera" in caplog.text) is not has_camera
