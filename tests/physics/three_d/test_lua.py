import pytest
from pytest import approx

from tickwire import Engine, TickwireError
from tickwire.lua import eval_lua

WORLD = """
scene, physics = Engine.scene, Engine.scene:getPhysicsSystem()

function solid(kind, name, y, type)
    local object = kind(scene)
    object.name, object.position = name, Vector3(0, y, 0)
    local body = object:getBody3D()
    body.type = type
    return body, object
end

floor = solid(Object, "floor", -0.5, BodyType.STATIC)
floor:createBoxShape(20, 1, 20)
floor:load()
"""


@pytest.fixture
def engine():
    return Engine(canvas=(400, 400), crash_guard=False)


@pytest.fixture
def lua(engine):
    eval_lua(engine, WORLD)

    def run(source, frames=0):
        result = eval_lua(engine, source)
        for _ in range(frames):
            engine.system_draw(1 / 60)
        return result

    return run


@pytest.mark.parametrize("kind", ["Shape", "Object"])
def test_a_script_in_doriaxs_names_hears_a_ball_land(lua, kind):
    lua(
        f"""
        body, ball = solid({kind}, "ball", 1, BodyType.DYNAMIC)
        body:createSphereShape(0.5)
        body:load()
        Listener = {{ heard = {{}} }}
        local function note(...) table.insert(Listener.heard, {{ ... }}) end
        function Listener:added(a, b, contact)
            local point = contact:getBaseOffset() + contact:getRelativeContactPointsOnA(0)
            note(a == floor, b.entity == ball.entity, contact:getWorldSpaceNormal().y, point.y)
        end
        RegisterEvent(Listener, physics.onContactAdded3D, "added")
        physics.onBodyActivated3D = function(it) note("woke", it:getAttachedObject().name) end
        physics.onContactRemoved3D = function(a, b, shapeA, shapeB) note(shapeA, shapeB) end
        physics.onBodyDeactivated3D = function(it) note("slept", it.name) end
        """,
        frames=120,
    )
    landed = [True, True, approx(1), approx(0, abs=0.01)]
    assert lua("return Listener.heard") == [["woke", "ball"], landed, [0, 0], ["slept", "ball"]]
    assert lua("return ball.position") == approx((0, 0.5, 0), abs=0.01)


@pytest.mark.parametrize(("answer", "lands"), [("return true", True), ("", False)])
def test_a_filter_that_returns_nothing_rejects(lua, answer, lands):
    lua(
        f"""
        body = solid(Shape, "box", 1, BodyType.DYNAMIC)
        body:createConvexHullShape()
        physics.shouldCollide3D = function(a, b, baseOffset, result)
            assert(physics.steppingWorld3D and result:getPenetrationAxis():length() > 0.99)
            assert((baseOffset + result:getContactPointOnA()).y < 0.1)
            {answer}
        end
        """,
        frames=60,
    )
    assert lua("return body.position.y > 0") is lands


def test_a_plain_object_tumbles_with_its_body_and_carries_its_shapes(lua):
    lua(
        """
        body, group = solid(Object, "group", 5, BodyType.DYNAMIC)
        body:createCapsuleShape(Vector3(), Quaternion(), 0.5, 0.5)
        body.gravityFactor, body.angularDamping, physics.interpolation = 0, 0, false
        body.angularVelocity = Vector3(0, math.pi / 2, 0)
        tip = Shape(scene)
        tip:setPosition(1, 0, 0)
        group:addChild(tip)
        """,
        frames=60,
    )
    assert lua("return tip:getWorldPosition()") == approx((0, 5, -1), abs=1e-3)
    assert lua("return group.rotation") == approx((0.5**0.5, 0, 0.5**0.5, 0), abs=1e-3)


def test_a_touch_becomes_a_ray_that_finds_a_body(lua):
    lua("""
        camera = Camera(scene)
        camera:setPerspective(60, 1, 0.1, 100)
        camera.position, camera.target = Vector3(0, 2, 10), Vector3(0, 2, 0)
        body, box = solid(Shape, "box", 2, BodyType.STATIC)
        body:createBoxShape(1, 1, 1)
        body:setBitsFilter(2, 0xFFFF)
        camera:rotatePosition(90)
        camera:zoom(4)
        ray = camera:screenToRay(200, 200)
        function cast(...) return ray:intersects(scene, RayFilter.BODY_3D, ...) end
    """)
    assert lua("return camera.type == CameraType.CAMERA_PERSPECTIVE and cast().body == box.entity")
    assert lua("return cast().point") == approx((0.5, 2, 0), abs=1e-4)
    assert lua("return ray:intersects(body).distance * ray.direction:length()") == approx(5.5)
    assert lua("return cast(true).hit and cast(2, 2).hit")
    for skipping in ("box.entity", "{ box }", "1, 1", "true, box", "2, 2, box", "false, 2, 2, box"):
        assert not lua(f"return cast({skipping}).hit")
    lua("camera:setOrtho(0, 400, 0, 400)")
    assert lua("return camera.type == CameraType.CAMERA_ORTHO")


def test_a_ray_finds_2d_bodies_too(lua):
    lua("""
        wall = Object(scene)
        wall:setPosition(100, -10, 0)
        wall:getBody2D():createBoxShape(20, 20)
        ray = Ray(Vector3(), Vector3(200, 0, 0))
    """)
    assert lua("return ray:intersects(scene, RayFilter.BODY_2D).point") == approx((100, 0, 0))
    assert lua("return ray:intersects(wall:getBody2D(), 0).distance") == approx(0.5)
    assert lua("return ray:getPoint(0.5)") == approx((100, 0, 0))


def test_a_rotation_action_turns_a_shape_about_any_axis(lua):
    lua(
        """
        box = Shape(scene)
        local action = RotationAction(scene)
        action:setAction(Quaternion(), Quaternion(90, 0, 0), 0.2, false)
        action.target = box
        action:start()
        """,
        frames=20,
    )
    assert lua("return box.rotation") == approx((0.5**0.5, 0.5**0.5, 0, 0))


def test_each_overload_of_a_shape_maker_reads_its_sizes(lua, engine):
    calls = {
        "createCylinder(1, 2)": (1, 1, 2),
        "createCylinder(1, 0, 2)": (1, 0, 2),
        "createCylinder(1, 2, 36, 18)": (1, 1, 2),
        "createCylinder(1, 3, 2, 36, 18)": (1, 3, 2),
        "createCapsule(1, 2, 36, 18)": (1, 2),
        "createBox(1, 2, 3, 4)": (1, 2, 3),
        "createTorus(2, 1)": (2, 1),
    }
    for call, numbers in calls.items():
        lua(f"Shape(scene):{call}")
        assert engine.scene.entities[-1].__core__.form.numbers == numbers


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("floor:createSphereShape(0 / 0)", "radius of a sphere.*finite"),
        ("floor:createBoxShape(1, -1, 1)", "height of a box.*above 0"),
        ("floor:createConvexHullShape({ Vector3(), Vector3(), Vector3(), Vector3() })", "volume"),
        ("floor:destroy() floor.friction = 1", "destroyed"),
        ("Camera(scene):setPerspective(60, 1, 0, 10)", "near_clip.*above 0"),
        ("Camera(scene):zoom(1)", "setPerspective first"),
    ],
)
def test_bad_input_is_a_lua_error_that_names_its_cause(lua, call, cause):
    with pytest.raises(TickwireError, match=cause):
        lua(call)
