"""Any change of force wakes a sleeping body."""

import pytest

from tickwire import Body2D, Body3D, BodyType, Game, Primitive, Sprite

NONE, DOWN = (0, 0, 0), (0, -9.81, 0)


@pytest.mark.parametrize("cause", ["gravity", "the body's share of it"])
@pytest.mark.parametrize("dimensions", [2, 3])
def test_a_sleeping_body_falls_once_it_has_weight(play, dimensions, cause):
    player = play(Game(lambda engine: None))
    scene = player.engine.scene
    if dimensions == 2:
        body, share = Body2D(Sprite(scene), BodyType.DYNAMIC), "gravity_scale"
    else:
        body, share = Body3D(Primitive(scene), BodyType.DYNAMIC), "gravity_factor"
    switch = (body, share, 0, 1)
    if cause == "gravity":
        switch = (scene.physics, f"gravity_{dimensions}d", NONE[:dimensions], DOWN[:dimensions])
    owner, name, off, on = switch
    setattr(owner, name, off)
    player.wait(3)
    assert not (body.awake if dimensions == 2 else body.active)
    setattr(owner, name, on)
    player.wait(0.5)
    assert body.position.y < -1
