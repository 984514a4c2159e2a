"""What an emitter costs, and what it accepts. `tests/browser/test_particles.py` looks at it."""

import math

import pytest

from tickwire import DestroyedError, Emitter, Engine, Game, Object
from tickwire.lua import eval_lua
from tickwire.protocol.driver import Send


@pytest.fixture
def engine():
    return Engine(crash_guard=False)


def run(engine, frames):
    for _ in range(frames):
        engine.system_update(1 / 60)


def sent_during(player, action):
    """The size of each frame that the room sends."""
    sizes, drain = [], player.room.drain

    def counted():
        outputs = drain()
        sizes.extend(len(output.data) for output in outputs if isinstance(output, Send))
        return outputs

    player.room.drain = counted
    action()
    del player.room.drain
    return sizes


def test_a_stream_of_2000_particles_sends_what_an_empty_scene_does(play):
    def traffic(setup):
        player = play(Game(setup))
        player.step(30)
        return sent_during(player, lambda: player.step(120))

    empty = traffic(lambda engine: None)
    busy = traffic(lambda engine: Emitter(engine.scene, rate=1000, lifetime=2, size_curve=[1, 0]))
    assert 0 < sum(busy) <= sum(empty) + max(empty)


def test_a_cleared_emitter_does_not_wait_for_the_particles_that_it_removed(engine):
    sparks = Emitter(engine.scene, rate=0, lifetime=10)
    sparks.burst(5)
    assert sparks.active
    sparks.clear()
    assert not sparks.active
    sparks.finish()
    run(engine, 1)
    assert not sparks.alive


def test_each_burst_is_sent_once_and_a_late_page_gets_only_the_living(play):
    player = play(Game(lambda engine: Emitter(engine.scene, rate=0, name="sparks")))
    sparks = player.find("sparks")
    player.step()

    def fire():
        for frame in range(120):
            sparks.burst(2000, at=(frame, 0))
            player.step()

    assert max(sent_during(player, fire)) < 150
    crowded = max(sent_during(player, player.reload))
    player.step(70)
    assert max(sent_during(player, player.reload)) < crowded / 4


def test_an_emitter_that_nobody_watches_does_not_grow(engine):
    emitter = Emitter(engine.scene, lifetime=3600)
    for frame in range(1500):
        emitter.direction = frame
        emitter.burst(1)
        run(engine, 1)
    assert len(emitter.__core__.record()) < 1100


def test_finish_waits_for_the_last_particle_and_for_a_pause(engine):
    emitter = Emitter(engine.scene, lifetime=(0.5, 1))
    run(engine, 10)
    emitter.lifetime = 0.1
    emitter.finish()
    run(engine, 55)
    engine.system_pause()
    run(engine, 60)
    assert emitter.active
    engine.system_resume()
    run(engine, 10)
    assert not emitter.alive and not emitter.active
    with pytest.raises(DestroyedError):
        emitter.burst(1)


def test_particles_replay_and_leave_the_games_random_numbers_alone(play, tmp_path):
    def setup(engine):
        before = engine.random.getstate()
        emitter = Emitter(engine.scene, color_curve=["red", "blue"], burst=5, rate=9)
        engine.on_touch_start.add("pop", lambda _, x, y: emitter.burst(30, at=(x, y)))
        assert engine.random.getstate() == before

    game = Game(setup)
    player = play(game)
    player.tap(at=(40, 50))
    player.step(90)
    player.background()
    player.step(5)
    replayed = play.replay(game, player.room.save(tmp_path / "sparks.tickwire"))
    assert [type(entity) for entity in replayed.engine.scene.entities] == [Emitter]


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"rate": -1}, "rate of .* 0 to 100,000"),
        ({"burst": 10**9}, "burst of .* 0 to 20,000"),
        ({"lifetime": (1, math.inf)}, "lifetime of .* finite"),
        ({"speed": "fast"}, r"a number or \(lowest, highest\)"),
        ({"gravity": 9.8}, r"\(x, y\) pair"),
        ({"color": ["red", "lime", "blue"]}, "use palette"),
        ({"size_curve": []}, "1 to 256 values"),
        ({"size_curve": [1e300]}, "within"),
        ({"alpha_curve": {0: 1, 2: 0}}, "from 0 to 1"),
        ({"color_curve": "red"}, "a list of values"),
        ({"rotation_curve": lambda share: None}, "rotation_curve of .* a number"),
        ({"sheet": (0, 2)}, "columns, rows"),
        ({"liftime": 1}, "lifetime"),
    ],
)
def test_a_bad_setting_is_named_and_leaves_no_emitter(engine, options, complaint):
    with pytest.raises((TypeError, ValueError), match=complaint):
        Emitter(engine.scene, **options)
    run(engine, 1)
    assert not engine.scene.entities


def test_lua_takes_settings_in_a_table_and_as_properties(engine):
    parent = Object(engine.scene)
    source = """
        local it = Emitter(Engine.scene, {
          parent = ..., position = Vector3(5, 6, 0), burst = 3, lifetime = {1, 2},
          localSpace = true,
          color = {"red", Vector3(0, 0, 1)}, alphaCurve = {[0] = 0, [0.5] = 1},
        })
        it.velocity = {Vector3(1, 2, 0), Vector2(3, 4)}
        it.sizeCurve = function(share) return 1 - share end
        it:setSpin(90)
        return {Emitter(Engine.scene, it.entity), it.lifetime[2]}
    """
    emitter, longest = eval_lua(engine, source, parent)
    assert (emitter.parent, emitter.position, emitter.rate, longest) == (parent, (5, 6), 0, 2)
    assert emitter.color == ((1, 0, 0, 1), (0, 0, 1, 1)) and emitter.local and emitter.active
    assert (emitter.velocity, emitter.spin) == (((1, 2), (3, 4)), 90)
