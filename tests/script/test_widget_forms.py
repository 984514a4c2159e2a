import pytest

from tickwire import Button, Game, Panel, Script, Scrollbar, Sprite


class Listener(Script):
    heard = []  # noqa: RUF012 (each instance gets its own)

    def hear(self, *arguments):
        self.heard.append(arguments)

    on_press = on_cancel = hear


@pytest.fixture
def player(play):
    return play(Game(lambda engine: engine.scene, canvas=(360, 640)))


@pytest.mark.parametrize(
    ("widget", "form", "event", "slide", "arguments"),
    [
        (Button, "ui", "on_click", 0, (20, 20)),
        (Button, "button", "on_press", 0, ()),
        (Scrollbar, "scrollbar", "on_change", 10, (0.1,)),
        (Panel, "panel", "on_move", 10, ()),
    ],
)
def test_each_form_hears_its_component_until_its_twin_undoes_it(
    player, widget, form, event, slide, arguments
):
    script = Listener(widget(player.engine.scene))
    for change in (f"register_{form}_event", f"unregister_{form}_event"):
        getattr(script, change)(event, "hear")
        player.drag(at=(20, 20), by=(0, slide), steps=1)
    assert script.heard == [arguments]


def test_a_missing_component_is_a_warning_on_registering_and_silent_on_unregistering(
    player, caplog
):
    script = Listener(Sprite(player.engine.scene, name="rock"))
    script.unregister_button_event("on_press")
    assert caplog.messages == []
    script.register_button_event("on_press")
    assert "its entity has no ButtonComponent" in caplog.messages[0]
    with pytest.raises(LookupError, match="ButtonComponent has no event 'on_click'"):
        script.register_button_event("on_click", "hear")


def test_a_script_hears_the_cancel_of_its_button_being_destroyed_while_held(player):
    button = Button(player.engine.scene, "Fire", position=(50, 50))
    script = Listener(button)
    script.register_button_event("on_press")
    script.register_button_event("on_cancel")
    player.press(button)
    button.destroy()
    assert script.heard == [(), ()]


def test_a_widget_under_the_loading_scene_takes_no_new_press(player):
    manager = player.engine.scene_manager
    script = Listener(Button(player.engine.scene, "Go", position=(50, 50)))
    script.register_button_event("on_press")
    for name in "curtain", "level":
        manager.register_scene(name, lambda scene: None)
    manager.set_loading_scene("curtain")
    player.tap(script.object)
    manager.load_scene("level")
    player.tap(script.object)
    assert script.heard == [()]
