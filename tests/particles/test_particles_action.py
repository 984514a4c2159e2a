"""When Doriax's `Particles` runs and stops, and what it and `Points` accept."""

import pytest

from tickwire import Engine
from tickwire.lua import eval_lua


@pytest.fixture
def engine():
    return Engine(crash_guard=False)


@pytest.fixture
def lua(engine):
    def run(source, frames=0):
        result = eval_lua(engine, source)
        for _ in range(frames):
            engine.system_update(1 / 60)
        return result

    run("scene = Engine.scene points = Points(scene) p = Particles(scene) p.target = points")
    run("p:setLifeInitializer(0.5)")
    return run


@pytest.mark.parametrize(
    ("setup", "frames"),
    [
        ("p.loop = false p.maxParticles = 10 p.rate = 10", 90),
        ("p.loop = false p.rate = 0 p:addBurst(1, 5, 9)", 90),
        ("p.loop = false p.rate = 0 p:addBurst(0, 5) p.speed = 0.5", 60),
        ("p.onStep = function() p.emitter = p.timeCount < 1 and p.emitter end", 90),
    ],
)
def test_it_stops_once_its_last_particle_has_died_and_can_start_again(lua, setup, frames):
    lua(setup)
    for _ in range(2):
        lua("p:start()", frames - 3)
        assert lua("return p:isRunning()", 6)
        assert lua("return p:isStopped()")


def test_it_stops_with_its_target_and_takes_its_particles_along(lua, engine):
    lua("p:start() other = Particles(scene) other.target = points other:start()", 5)
    before = len(engine.scene.entities)
    lua("other:destroy()", 1)
    assert len(engine.scene.entities) == before - 2
    lua("points:destroy()", 1)
    assert lua("return p:isStopped()")


def test_points_are_kept_in_order_and_changed_through_their_data(lua):
    lua("""
        points:addPoint(1, 2, 0)
        points:addPoint(Vector3(3, 4, 0), Vector4(1, 0, 0, 1), 9, math.pi)
        points:addPoint(points:getPoint(1))
        points:updatePoint(2, Vector3(7, 8, 0))
        points:getPoint(2).size = 5
        points:removePoint(0)
    """)
    read = "local it = points:getPoint(N) return {it.position.x, it.size, it.color.y, it.rotation}"
    assert lua(read.replace("N", "0")) == pytest.approx((3, 9, 0, 3.14159), abs=1e-5)
    assert lua(read.replace("N", "1")) == pytest.approx((7, 5, 0, 3.14159), abs=1e-5)
    assert lua("return points:getNumPoints()") == 2


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("p.target = Circle(scene)", "a Points or a Sprite"),
        ("p.maxParticles = 1e9", "maxParticles: expected 0 to 20,000"),
        ("p:setLifeInitializer(-1)", "setLifeInitializer: expected 0 to"),
        ("p:setVelocityModifier(0, 1, Vector3(0/0, 0, 0), Vector3())", "finite"),
        ("p:setSizeModifier(0, 1, 1, 2, function() end)", "ease: expected a number"),
        ("p:setSpriteIntializer(0, 1e12)", "at most 1024 frames"),
        ("p:setBursts({{at = 1}})", "time, minCount, maxCount"),
        ("points:getPoint(0)", "the first is 0"),
        ("points:addPoint(1e300, 0, 0)", "within"),
    ],
)
def test_a_mistake_is_named_at_the_call(lua, source, complaint):
    with pytest.raises(Exception, match=complaint):
        lua(source)
    lua("p:start()", 2)
    assert lua("return p:isRunning() and points:getNumPoints() == 0")
