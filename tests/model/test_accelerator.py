"""The compiled module and its source give the same results."""

import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np

import tickwire
from tickwire import Engine, Object
from tickwire.model.accelerated import motion

EDGES = [0, -0.0, 1 / 16, 3 / 16, -1 / 16, 4095.93, 4095.9375, -4095.9375, 1e12, 1e300, True, 359]
WHIRL = Path(__file__).with_name("whirl.py")
IS_COMPILED = "from tickwire.model.accelerated import COMPILED; print(COMPILED)"


def python(*arguments, **environment):
    unset = {k: v for k, v in os.environ.items() if k != "TICKWIRE_ACCELERATOR"}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.check_output(command, env=unset | environment, text=True).strip()


def test_both_packers_give_the_same_bytes():
    dice, scene, fitted = random.Random(3), Engine().scene, 0
    poses = [Object(scene).__core__.pose for _ in range(7)]
    for _ in range(2000):
        for pose in poses:
            near = [dice.uniform(-4000, 4000), dice.randrange(-9000, 9000) / 16, dice.randrange(99)]
            pose.set(*(dice.choice(EDGES if dice.random() < 0.1 else near) for _ in "xyr"))
        packed = motion._pack_with_numpy(poses)
        assert motion.pack_poses(poses) == packed
        fitted += packed is not None
    assert 500 < fitted < 1900


def test_bodies_are_blended_to_the_very_numbers_that_numpy_gives():
    dice, scene = np.random.default_rng(3), Engine().scene
    poses = dict.fromkeys(Object(scene).__core__.pose for _ in range(50))
    for share in (0.0, 1.0, *dice.random(20).tolist()):
        start, end = dice.uniform(-4000, 4000, (2, 3, 100))[:, :, ::2]
        motion.show_roots(poses, start, end, share)
        shown = [[getattr(pose, name) for pose in poses] for name in ("rotation", "x", "y")]
        assert shown == motion.blend(start, end, share)


def test_both_ways_send_the_same_frames_and_replay_the_others_recording(tmp_path):
    frames = set()
    for mine, other in ("01", "10"):
        file = tmp_path / f"{mine}.tickwire"
        frames.add(python(WHIRL, file, TICKWIRE_ACCELERATOR=mine))
        verdict = python("-m", "tickwire", "replay", WHIRL, file, TICKWIRE_ACCELERATOR=other)
        assert verdict.startswith("Identical: 199 frames")
    assert len(frames) == 1


def test_whole_numbers_stay_whole():
    thing = Object(Engine().scene, position=(3, 4), rotation=90)
    assert repr((*thing.position, thing.rotation)) == "(3, 4, 90)"


def test_a_variable_turns_it_off_and_the_version_says_so():
    assert python("-m", "tickwire", "--version", TICKWIRE_ACCELERATOR="0").endswith(
        "(no accelerator)"
    )


def test_a_binary_is_used_only_with_the_source_that_it_was_built_from(tmp_path):
    package = shutil.copytree(Path(tickwire.__file__).parent, tmp_path / "tickwire")
    assert python("-c", IS_COMPILED, PYTHONPATH=str(tmp_path)) == str(bool(shutil.which("cc")))
    with (package / "model/accelerated/motion.py").open("a") as source:
        source.write("# An edit.\n")
    assert python("-c", IS_COMPILED, PYTHONPATH=str(tmp_path)) == "False"
