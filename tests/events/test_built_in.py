import pytest

from tickwire import Button, Engine, Event


def test_calling_a_built_in_event_with_a_function_says_how_to_subscribe():
    engine, fired = Engine(), []
    button = Button(engine.scene)
    for event in (button.on_click, engine.on_update, engine.scene.physics.should_collide_2d):
        event.add("hear", lambda *args: fired.append(args))
        with pytest.raises(TypeError, match=rf"{event.name}\.add\("):
            event(print)
    button.on_click(1, 2)
    assert fired == [(1, 2)]


def test_a_games_own_event_takes_a_function_as_an_argument():
    event, heard = Event(), []
    event.add("hear", heard.append)
    event(print)
    assert heard == [print]
