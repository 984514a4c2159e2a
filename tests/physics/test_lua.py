"""2D physics under Doriax's names."""

import math

import pytest
from pytest import approx

from tickwire import Engine
from tickwire.errors import ScriptError
from tickwire.lua import binding, eval_lua
from tickwire.lua.rows import Property

YARD = """
scene = Engine.scene
physics = scene:getPhysicsSystem()

function solid(name, x, y, kind)
  local object = Object(scene)
  object.name, object.position = name, Vector3(x, y, 0)
  local body = object:getBody2D()
  body.type = kind
  return body
end

floor = solid("floor", 0, -10, BodyType.STATIC)
floor:createCenteredBoxShape(2000, 20)
floor:load()
ball = solid("ball", 0, 50, BodyType.DYNAMIC)
ball:createCircleShape(Vector2(0, 0), 8)
ball:load()
heard = {}
"""


@pytest.fixture
def engine(tmp_path):
    engine = Engine(seed=0, crash_guard=False)
    engine.__core__.folder = tmp_path
    eval_lua(engine, YARD)
    return engine


@pytest.fixture
def lua(engine):
    """Runs Lua, and then some frames."""

    def lua(source, frames=0):
        result = eval_lua(engine, source)
        for _ in range(frames):
            engine.system_update(1 / 60)
        return result

    return lua


def test_a_script_hears_contacts_until_its_entity_is_destroyed(lua, tmp_path):
    (tmp_path / "Trap.lua").write_text("""
        local Trap = {}
        function Trap:init()
          local physics = self.scene:getPhysicsSystem()
          RegisterEvent(self, physics.beginContact2D, "onBegin")
          RegisterEvent(self, physics.endContact2D, "onEnd")
          RegisterEvent(self, physics.hitContact2D, "onHit")
          Body2D(self.scene, self.entity):setShapeContactEvents(true)
        end
        function Trap:onBegin(a, shapeA, b, shapeB)
          heard.begin = {a.entity == self.entity, b == ball}
        end
        function Trap:onEnd(a, shapeA, b, shapeB) heard.ended = {b.name, b.alive} end
        function Trap:onHit(a, shapeA, b, shapeB, point, normal, speed)
          heard.hit = {point.x, normal.y, speed}
          b:getAttachedObject():destroy()
        end
        return Trap
    """)
    lua("floor:getAttachedObject():addScript('Trap.lua') ball.shapeEnableHitEvents = true", 40)
    assert lua("return heard") == {
        "begin": [True, True],
        "hit": approx([0, 1, math.sqrt(2 * 9.81 * 64 * 42)], rel=0.02),
        "ended": ["ball", False],
    }
    lua("scene:destroyEntity(floor.entity)")
    assert len(lua("return physics").begin_contact_2d) == 0


@pytest.mark.parametrize("name", ["shouldCollide2D", "preSolve2D"])
@pytest.mark.parametrize(("answer", "lands"), [("true", True), ("false", False), ("", False)])
def test_a_filter_that_returns_nothing_rejects(lua, name, answer, lands):
    lua(f"ball.shapePreSolveEvents = true physics.{name} = function() return {answer} end", 60)
    assert lua("return ball.position.y > 0") == lands


def test_manifolds_and_contacts_have_doriaxs_getters(lua):
    lua(
        """
        floor:setShapePreSolveEvents(0, true)
        physics.preSolve2D = function(a, shapeA, b, shapeB, manifold)
          heard = {
            physics.steppingWorld2D, manifold:isManifoldPointPersisted(0),
            manifold:getPointCount(), manifold:getNormal().y,
            manifold:getManifoldPointPosition(0).y, manifold:getManifoldPointAnchorA(0).y,
            manifold:getManifoldPointAnchorB(0).y, manifold:getManifoldPointSeparation(0),
            manifold:getManifoldPointNormalVelocity(0), manifold:getManifoldPointTangentImpulse(0),
          }
          return true
        end
        """,
        40,
    )
    assert lua("return heard") == approx([True, True, 1, 1, 0, 10, -8, 0, 0, 0], abs=0.3)
    lua("contact = ball:getShapeContacts(0)[1]")
    assert lua("return contact:getBodyB() == floor and contact:getBodyEntityA() == ball.entity")
    impulse = lua("return contact:getManifold():getManifoldPointNormalImpulse(0)")
    assert impulse == approx(lua("return ball:getMass()") * 9.81 / 60, rel=0.01)


def test_a_shape_setter_with_no_index_reaches_shape_0_only(lua):
    assert lua("return ball:createPolygonShape({Vector2(0, 0), Vector2(9, 0), Vector2(0, 9)})") == 1
    lua("ball:setShapeSensor(true) ball:setShapeFriction(1, 0.25) ball:setBitsFilter(1, 4, 6)")
    first, second = lua("return ball").shapes
    assert (first.sensor, second.sensor, first.friction, second.friction) == (
        True,
        False,
        0.6,
        0.25,
    )
    assert lua("return {ball.maskBitsFilter, ball:getMaskBitsFilter(1)}") == [0xFFFF, 6]
    assert lua("return ball:getShapeType(1) == Shape2DType.POLYGON")


def test_every_property_of_a_body_and_the_system_takes_its_own_value(lua):
    for it, name in (("ball", "Body2D"), ("physics", "PhysicsSystem")):
        for key, (row, *_) in binding.rows_of(name).items():
            if isinstance(row, Property):
                before = lua(f"return {it}.{key}")
                if row.set:
                    lua(f"{it}.{key} = {it}.{key}")
                assert lua(f"return {it}.{key}") == before, key


def test_the_angle_is_in_degrees_and_the_spin_in_radians(lua):
    lua("scene.gravity2D = Vector2(0, 0) ball.angle = 10 ball.angularVelocity = math.pi", 30)
    assert lua("return ball.angle") == approx(100)


def test_only_the_bodys_setter_moves_it_inside_fixed_update(lua):
    lua("physics:setGravity2D(0, 0)")
    lua("Engine.onFixedUpdate = function() ball:getAttachedObject():setPosition(9, 99) end", 2)
    assert lua("return ball:getAttachedObject().position.y") == 50
    lua("Engine.onFixedUpdate = function() ball:setPosition(Vector2(5, 70)) end", 1)
    assert lua("return ball:getAttachedObject().position.y") == 70
    lua("Engine.onFixedUpdate = nil ball:getAttachedObject():setPosition(9, 99)", 1)
    assert lua("return ball.position") == (9, 99)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("ball:createBoxShape(0 / 0, 5)", "width: expected a finite number"),
        ("ball:createCircleShape(Vector2(0, 0), -1)", "radius: expected a number above 0"),
        ("ball:createPolygonShape({Vector2(0, 0), Vector2(1, 1)})", "three vertices"),
        ("ball.linearVelocity = Vector2(math.huge, 0)", "expected a finite number"),
        ("ball:setShapeSensor(1, true)", "has no shape 1"),
        ("ball:getAttachedObject():removeBody2D() return ball.position", "was destroyed"),
    ],
)
def test_a_mistake_is_named(lua, source, message):
    with pytest.raises(ScriptError, match=message):
        lua(source)


def test_lua_handlers_may_create_destroy_and_teleport_in_a_pile_of_200(lua):
    lua(
        """
        local random = math.random
        calls, open = {}, 0
        local function spawn(x, y)
          local body = solid("debris", x, y, BodyType.DYNAMIC)
          if random(2) == 1 then body:createCenteredBoxShape(18, 18)
          else body:createCircleShape(Vector2(0, 0), 9) end
          body.shapeContactEvents, body.shapeEnableHitEvents = random(4) == 1, random(2) == 1
          body.shapePreSolveEvents, body.shapeSensor = random(20) == 1, random(20) == 1
          body.linearVelocity = Vector2(random(-200, 200), random(-200, 0))
        end
        for n = 0, 199 do spawn(n % 20 * 19, 9 + n // 20 * 19) end

        local changes = {
          beginContact2D = 1, endContact2D = -1, beginSensorContact2D = 1, endSensorContact2D = -1,
          hitContact2D = 0, shouldCollide2D = 0, preSolve2D = 0,
        }
        for name, change in pairs(changes) do
          physics[name] = function(a, shapeA, b, shapeB)
            calls[name], open = (calls[name] or 0) + 1, open + change
            local deed = closing and 0 or random(40)
            if not b.alive or b == floor then return true end
            if deed == 1 then b:getAttachedObject():destroy()
            elseif deed == 2 then b:getAttachedObject():removeBody2D()
            elseif deed == 3 then b.position = Vector2(random(380), random(200))
            elseif deed == 4 then b:getAttachedObject():setPosition(random(380), random(200))
            elseif deed == 5 or deed == 6 then spawn(random(380), random(200)) end
            return deed ~= 7
          end
        end
        """,
        40,
    )
    calls = lua("return calls")
    assert len(calls) == 7 and min(calls.values()) > 5
    assert lua("return open") > 0
    assert lua("closing = true scene:destroy() return open") == 0
