import os
import subprocess
import sys
from pathlib import Path

import pytest

from tickwire import Engine
from tickwire.examples import tower
from tickwire.examples.tower.game import game
from tickwire.lua import eval_lua

MEDDLER = Path(__file__).with_name("meddler.lua").read_text(encoding="utf-8")
CALLBACKS = {"added", "persisted", "removed", "activated", "deactivated", "filter"}


def meddle(seed, frames):
    engine = Engine(seed=seed, crash_guard=False)
    eval_lua(engine, MEDDLER)
    for _ in range(frames):
        engine.system_draw(1 / 60)
    return engine


@pytest.mark.parametrize("seed", [1, 2])
def test_lua_may_create_destroy_and_teleport_from_every_callback(seed):
    engine = meddle(seed, 20)
    assert eval_lua(engine, "return deeds").keys() == CALLBACKS
    assert eval_lua(engine, "return open") > 200
    assert eval_lua(engine, "stop() return open") == 0
    engine.system_draw(1 / 60)


def test_the_same_seed_gives_the_same_pile():
    first, second = (
        [(thing.entity, thing.position, thing.rotation) for thing in meddle(3, 6).scene.entities]
        for _ in range(2)
    )
    assert first == second


def test_a_recorded_game_replays_exactly_in_another_process(play, tmp_path):
    player = play(game, settings={"level": 4})
    for dt in (0.011, 0.02, 0.04):
        player.tap(player.find_all("brick")[10])
        player.step(40, dt=dt)
    assert player.find("count").text != "0 of 37 bricks"
    (tmp_path / "run.tickwire").write_bytes(player.room.recording())
    replay = ["replay", str(Path(tower.__file__).parent), str(tmp_path / "run.tickwire")]
    subprocess.run(
        [sys.executable, "-m", "tickwire", *replay],
        env=os.environ | {"PYTHONHASHSEED": "5", "RAYON_NUM_THREADS": "3"},
        check=True,
        timeout=120,
    )
