import pytest
from pytest import approx


@pytest.mark.parametrize(
    ("source", "kind"),
    [
        ("camera = Camera(scene) Sprite(scene)", "ORTHO"),
        ("camera = Camera(scene) Shape(scene)", "PERSPECTIVE"),
        ("Shape(scene) camera = Camera(scene)", "PERSPECTIVE"),
        ("camera = Camera(scene) Shape(Scene())", "ORTHO"),
        ("camera = Camera(scene) camera.type = CameraType.CAMERA_ORTHO Shape(scene)", "ORTHO"),
        ("Camera(scene):destroy() camera = Camera(scene) Shape(scene)", "PERSPECTIVE"),
    ],
)
def test_a_camera_with_no_type_is_in_perspective_where_there_are_shapes(lua, source, kind):
    assert lua(f"{source} return camera.type == CameraType.CAMERA_{kind}")


@pytest.fixture
def steer(lua):
    """Moves a camera that is at (0, 3, 4) and faces the origin."""
    lua("""camera = Camera(scene)
        camera.type = CameraType.CAMERA_PERSPECTIVE
        camera:setPosition(0, 3, 4)""")
    return lambda move: lua(f"camera:{move}")


@pytest.mark.parametrize(
    ("move", "position", "target"),
    [
        ("slide(2)", (2, 3, 4), (2, 0, 0)),
        ("slideUp(5)", (0, 7, 1), (0, 4, -3)),
        ("slideForward(5)", (0, 0, 0), (0, -3, -4)),
        ("walkForward(5)", (0, 3, -1), (0, 0, -5)),
        ("zoom(2.5)", (0, 1.5, 2), (0, 0, 0)),
        ("rotateView(90)", (0, 3, 4), (-4, 0, 4)),
        ("elevateView(90)", (0, 3, 4), (0, 7, 1)),
    ],
)
def test_steering_moves_the_camera_and_its_target(lua, steer, move, position, target):
    steer(move)
    assert lua("return camera.position") == approx(position, abs=1e-6)
    assert lua("return camera.target") == approx(target, abs=1e-6)


def test_a_cameras_direction_points_away_from_its_target(lua, steer):
    assert lua("return camera:getWorldDirection()") == approx((0, 0.6, 0.8))
    assert lua("return camera:getWorldUp()") == approx((0, 0.8, -0.6))
    assert lua("return camera:getRight()") == approx((1, 0, 0))


def test_with_no_target_the_camera_itself_turns(lua, steer):
    lua("local _ = camera.rotation")
    steer("disableTarget()")
    steer("rotateView(90)")
    steer("walkForward(1)")
    assert lua("return camera.rotation") == approx((0.5**0.5, 0, 0.5**0.5, 0))
    assert lua("return camera.position") == approx((-1, 3, 4))


def test_a_flat_camera_slides_along_x_and_y(lua):
    lua("camera = Camera(scene) camera:slide(3) camera:slideUp(4)")
    assert lua("return camera.position") == (3, 4, 0)
