"""A pose is checked when it is set, and drawn within a pixel at any scale."""

import numpy as np
import pytest

from tickwire import Batch, Camera, CameraType, Circle, Engine, Game, Object, Scaling, Sprite
from tickwire.lua import eval_lua

RED = (255, 0, 0)
WRITES = {
    "position": lambda ship, bad: setattr(ship, "position", (bad, -bad)),
    "set_pose": lambda ship, bad: ship.set_pose(0, 0, bad),
    **{
        name: lambda ship, bad, name=name: setattr(ship, name, bad)
        for name in ("x", "y", "z", "rotation", "scale", "width")
    },
}


@pytest.mark.parametrize("bad", [np.array([1.0]), 10**400, float("nan"), 1j], ids=type)
@pytest.mark.parametrize("write", WRITES.values(), ids=WRITES)
def test_what_cannot_be_sent_is_refused_by_its_setter(write, bad):
    ship = Sprite(Engine().scene, name="ship", position=(1, 2))
    with pytest.raises((TypeError, ValueError), match="ship"):
        write(ship, bad)
    assert (ship.position, ship.rotation) == ((1, 2), 0)


def dots(scene, x):
    """Enough moving objects for their poses to be packed."""
    for dot in scene.entities:
        if isinstance(dot, Circle):
            dot.position = (x, 1)


def test_a_small_canvas_is_drawn_within_a_pixel(phone):
    def setup(engine):
        for _ in range(8):
            Circle(engine.scene, 0.03, color="red")

    player = phone(Game(setup, canvas=(16, 9), scaling=Scaling.LETTERBOX), device="desktop")
    dots(player.engine.scene, 1.06)
    player.step()
    assert player.pixel(1.06, 1) == RED


def test_zooming_in_corrects_the_positions_that_were_sent_rounded(phone):
    def setup(engine):
        for _ in range(8):
            Circle(engine.scene, 0.02, color="red")
        Batch(engine.scene, 1, size=(0.04, 0.04), color="red").positions = [(0.56, 1)]

    player = phone(Game(setup, canvas=(360, 640)))
    scene = player.engine.scene
    dots(scene, 1.06)
    player.step()
    scene.camera = Camera(scene, CameraType.UI, parent=Object(scene, scale=1 / 200))
    player.step()
    assert player.pixel(212, 200) == player.pixel(112, 200) == RED


def test_scaling_a_batch_corrects_its_rounded_positions(phone):
    player = phone(Game(lambda engine: None, canvas=(360, 640)))
    batch = Batch(player.engine.scene, 1, size=(0.01, 0.01), color="red")
    batch.positions = [(0.06, 0.1)]
    player.step()
    batch.scale = 1000
    player.step()
    assert player.pixel(62, 102) == RED


def test_luas_world_pose_counts_all_three_dimensions():
    source = """
        local parent, child = Object(Engine.scene), Object(Engine.scene)
        parent:addChild(child)
        parent.scale, child.scale, child.position = 2, Vector3(1, 1, 3), Vector3(1, 0, 0)
        parent:setRotation(0, 90, 0)
        local at = child:getWorldPosition()
        return { child:getWorldScale().z, child:getWorldRotation().y, at.x, at.z }
    """
    assert eval_lua(Engine(), source) == pytest.approx([6, 0.5**0.5, 0, -2], abs=1e-6)
