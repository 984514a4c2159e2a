"""A game's own attributes never collide with Tickwire's."""

import inspect

import pytest

import tickwire
from tickwire import Button, Engine, Entity, Game, PositionAction, Scene, Script, Sprite

HANDLES = [
    kind
    for name in tickwire.__all__
    if inspect.isclass(kind := getattr(tickwire, name))
    and issubclass(kind, Entity | Scene | Script | Engine | tickwire.LuaScript | tickwire.Player)
]


def private(names):
    return [name for name in names if name.startswith("_") and not name.endswith("__")]


@pytest.mark.parametrize("kind", HANDLES, ids=lambda kind: kind.__name__)
def test_a_class_that_games_extend_has_no_private_member(kind):
    assert private(set(dir(kind)) - {"_abc_impl", "_is_protocol"}) == []


def test_a_subclass_may_use_any_private_name_and_keep_its_scene(play):
    names = ["_alive", "_dying", "_parent", "_x", "_state", "_owner", "_update", "_look"]
    player, clicks = play(Game(lambda engine: None)), []
    scene = player.engine.scene
    button = type("Mine", (Button,), {})(scene, "Go", name="go")
    slide = type("Mine", (PositionAction,), {})(scene, button, (0, 0), (50, 0), 0.1)
    script = type("Mine", (Script,), {})(button)
    enemy = type("Mine", (Sprite,), {})(scene)
    for handle in (button, slide, script, enemy, player.engine, player.player):
        assert private(vars(handle)) == []
        for name in names:
            setattr(handle, name, "mine")
    enemy.scene = scene
    script.register_event(button.on_click, lambda x, y: clicks.append(button.x))
    slide.start()
    player.wait(0.2)
    player.tap("go")
    enemy.destroy()
    assert clicks == [50] and not enemy.alive
