"""`shake` tells stuck games from sound ones. Seeds and trials are fixed, so nothing is timed."""

from pathlib import Path

import pytest

import tickwire
from tests.maps.editors import draw_art, layer, tileset, tmx
from tests.shaker import zoo
from tickwire import Game, TileMap
from tickwire.testing import ShakeFailed, shake
from tickwire.testing.shaker.shrinking import shrink, simpler_scripts
from tickwire.testing.shaker.steps import wait

DEMOS = sorted(
    entry.parent
    for pattern in ("*/game.py", "*/main.lua")
    for entry in (Path(tickwire.__file__).parent / "examples").glob(pattern)
)


def name(setup):
    return setup.__name__


SLOW = (
    zoo.wall,
    zoo.bullet_time,
    zoo.behind_menus,
    zoo.second_finger,
    zoo.after_a_splash,
    zoo.thrust,
    zoo.gun,
    zoo.deaf_while_paused,
    zoo.tooltip,
)
FAULTY = [pytest.param(setup, marks=[pytest.mark.optin] * (setup in SLOW)) for setup in zoo.FAULTY]


@pytest.mark.parametrize("setup", FAULTY, ids=name)
def test_a_stuck_game_is_caught_and_its_object_and_field_are_named(setup):
    label, field, trials = zoo.FAULTY[setup]
    [finding] = shake(zoo.make(setup, mended=False), trials=trials, check=False).findings
    assert (finding.kind, finding.label, finding.field) == ("stuck", label, field)
    assert not shake(zoo.make(setup, mended=True), trials=trials).findings


@pytest.mark.parametrize("setup", zoo.SOUND, ids=name)
def test_a_sound_game_raises_no_alarm(setup):
    report = shake(zoo.make(setup), trials=zoo.SOUND[setup])
    assert (report.findings, report.unrepeatable) == ([], [])


def test_a_finding_keeps_only_the_steps_that_it_needs():
    with pytest.raises(ShakeFailed, match="y of 'ship' keeps changing") as caught:
        shake(zoo.make(zoo.behind_menus, mended=False), trials=zoo.FAULTY[zoo.behind_menus][2])
    assert caught.value.report.findings[0].steps == [
        'player.tap(text="Play")',
        'player.tap(text="Hard")',
        'finger = player.press("gas")',
        "finger.cancel()",
    ]


def test_a_handler_that_raises_is_one_finding_with_its_line():
    def setup(engine):
        engine.on_touch_cancel.add("forget", lambda pointer, x, y: {}.pop(pointer))

    [finding] = shake(Game(setup), trials=4, check=False).findings
    assert finding.message == "'forget' failed in on_touch_cancel: KeyError: 0"
    assert finding.steps[1:] == ["finger.cancel()"]
    assert "{}.pop(pointer)" in finding.trace
    assert finding.trace.count("Traceback") == 1


def test_a_handler_of_double_taps_is_reached():
    game = Game(lambda engine: engine.on_double_tap.add("zoom", lambda tap: 1 / 0))
    [finding] = shake(game, trials=13, check=False).findings
    assert finding.message.startswith("'zoom' failed in on_double_tap")


def test_a_drill_that_only_changes_tiles_is_caught(tmp_path):
    draw_art(tmp_path)
    (tmp_path / "rock.tmx").write_text(tmx(tileset(), layer([[1] * 200])))

    def setup(engine):
        ground, held = TileMap(engine.scene, "rock.tmx").layers[0], zoo.holding(engine, False)
        zoo.each_frame(engine, lambda: held and ground.set_tile(engine.frame_count, 0, 0))

    [finding] = shake(Game(setup, assets=tmp_path), trials=1, check=False).findings
    assert "tiles of 'ground' keeps changing" in finding.message


def test_a_game_whose_state_outlives_its_room_is_told_so():
    taps = []

    def setup(engine):
        ship = zoo.disc(engine)
        engine.on_touch_start.add("count", lambda *touch: taps.append(touch))
        zoo.each_frame(engine, lambda: setattr(ship, "x", len(taps)))

    report = shake(Game(setup), trials=1)
    assert "The same input gave different results for ship" in str(report)


def test_a_file_that_keeps_its_state_in_globals_is_still_judged(tmp_path):
    (tmp_path / "game.py").write_text(
        "from tickwire import Circle, Game\n"
        "held = set()\n"
        "def setup(engine):\n"
        "    ship = Circle(engine.scene, name='ship')\n"
        "    engine.on_touch_start.add('press', lambda n, x, y: held.add(n))\n"
        "    engine.on_touch_end.add('lift', lambda n, x, y: held.discard(n))\n"
        "    engine.on_update.add('run', lambda: setattr(ship, 'x', ship.x + len(held)))\n"
        "game = Game(setup)\n"
    )
    report = shake(tmp_path, trials=1, check=False)
    assert ([f.label for f in report.findings], report.unrepeatable) == (["ship"], [])


def test_lua_chance_that_both_edges_draw_from_raises_no_alarm(tmp_path):
    (tmp_path / "main.lua").write_text(
        "local scene, cars, frames = Scene(), {}, 0\n"
        "Engine.setScene(scene)\n"
        "for n = 1, 12 do cars[n] = Circle(scene) end\n"
        "Engine.onTouchStart = function() math.random() end\n"
        "Engine.onTouchEnd = function() math.random() end\n"
        "Engine.onUpdate = function()\n"
        "  frames = frames + 1\n"
        "  if frames ~= 30 then return end\n"
        "  for _, car in ipairs(cars) do car:setPosition(100 * math.random(2), 0) end\n"
        "end\n"
    )
    assert shake(tmp_path, trials=1).trials == 1


@pytest.mark.optin
@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("demo", DEMOS, ids=lambda path: path.name)
def test_every_demo_passes(demo, seed):
    report = shake(demo, trials=40, seed=seed)
    assert (report.trials, report.unrepeatable) == (40, [])


@pytest.mark.optin
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("setup", zoo.SOUND, ids=name)
def test_a_sound_game_raises_no_alarm_in_a_long_search(setup, seed):
    assert shake(zoo.make(setup), trials=40, seed=seed).trials == 40


def test_a_wait_that_a_finding_needs_is_halved_while_it_is_still_long_enough():
    def still_fails(steps):
        return sum(step.frames for step in steps) >= 90

    assert shrink(wait(400), simpler_scripts, still_fails) == wait(100)
