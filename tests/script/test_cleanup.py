"""Which subscriptions end with a script, an entity or a scene, and which stay."""

import copy
import gc
import weakref
from pathlib import Path

import pytest

from tests.listening import listen
from tests.room.test_link import run
from tickwire import (
    Action,
    Button,
    Component,
    Container,
    Engine,
    Entity,
    Event,
    Game,
    Joystick,
    Panel,
    Room,
    Scene,
    Script,
    Scrollbar,
    Sound,
    TextEdit,
    tween,
)
from tickwire.events.delegate import Subscriber
from tickwire.protocol import driver

SOUNDS = Path(__file__).parents[1] / "actions" / "assets"


class Thumb(Script):
    heard = []  # noqa: RUF012 (each instance gets its own)

    def on_touch_cancel(self, pointer, x, y):
        self.heard.append((pointer, x, y))

    def hear(self):
        self.heard.append(())


@pytest.fixture
def engine():
    return Engine(crash_guard=False)


def component_events(scene):
    return [
        Button(scene).on_press,
        Button(scene).on_click,
        Scrollbar(scene).on_change,
        Panel(scene).on_resize,
        TextEdit(scene).on_submit,
        Joystick(scene).on_change,
        Action(scene).on_step,
        Sound(scene).on_stop,
    ]


def test_a_script_hears_cancels_from_registering_until_unregistering(engine):
    script = Thumb(engine.scene)
    for pointer, change in enumerate(
        [script.register_engine_event, script.unregister_engine_event]
    ):
        change("on_touch_cancel")
        engine.system_touch_start(pointer, 3, 4)
        engine.system_touch_cancel()
    assert script.heard == [(0, 3, 4)]


def test_a_custom_tag_is_used_as_given_so_it_can_be_replaced_or_removed_by_hand(engine):
    first, second = Thumb(engine.scene), Thumb(engine.scene)
    for script in (first, second):
        script.register_event(engine.on_update, script.hear, "player1_update")
    engine.system_update(0)
    assert engine.on_update.remove("player1_update")
    engine.system_update(0)
    assert (first.heard, second.heard) == ([], [()])


@pytest.mark.parametrize(
    "end",
    [
        lambda engine, root: engine.destroy_bundle(root),
        lambda engine, root: (engine.load_scene("next"), engine.system_update(0)),
    ],
    ids=["destroy_bundle", "load_scene"],
)
def test_what_a_script_registered_goes_with_it_and_what_it_added_stays(engine, end):
    engine.scene_manager.register_scene("next", lambda scene: None)
    engine.bundle_manager.register_bundle("hero", lambda scene, root: Thumb(root))
    root, elsewhere = engine.create_bundle("hero"), Button(Scene(engine))
    script = Thumb.of(root)
    script.register_engine_event("on_touch_cancel")
    script.register_event(elsewhere.on_press, script.hear, "registered")
    elsewhere.on_press.add("pressed", script.hear)
    twin = copy.copy(elsewhere.on_press)
    end(engine, root)
    assert len(engine.on_touch_cancel) == 0
    assert elsewhere.on_press.tags == twin.tags == ("pressed",)


def test_clearing_a_scenes_components_spares_other_scenes_and_the_engine(engine):
    cleared, spared = component_events(engine.scene), component_events(Scene(engine))
    spared.append(engine.on_update)
    for event in (*cleared, *spared):
        event.add("ship_1", print)
        event.add("rock_1", print)
    assert engine.scene.remove_subscriptions_by_tag("ship") == len(cleared)
    engine.clear_component_subscriptions(None)
    assert {event.tags for event in cleared} == {("rock_1",)}
    engine.clear_component_subscriptions(engine.scene)
    assert {event.tags for event in cleared} == {()}
    assert {event.tags for event in spared} == {("ship_1", "rock_1")}


@pytest.mark.parametrize(
    "clear", [Scene.destroy, lambda scene: scene.engine.clear_component_subscriptions(scene)]
)
def test_a_systems_subscribers_go_with_the_scenes_others(engine, clear):
    event = engine.scene.physics.begin_contact_2d
    event.add("umbrella", print)
    clear(engine.scene)
    assert len(event) == 0


def test_unregistering_from_one_event_leaves_the_method_on_another(engine):
    script = Thumb(engine.scene)
    for event in (engine.on_update, engine.on_draw):
        script.register_event(event, script.hear)
    script.unregister_event(engine.on_update, script.hear)
    assert (len(engine.on_update), len(engine.on_draw)) == (0, 1)


def test_a_living_script_forgets_the_subscriptions_that_have_ended(engine):
    script, button = Thumb(engine.scene), Button(engine.scene)
    script.register_event(button.on_press, script.hear)
    subscriber = weakref.ref(button.on_press._by_tag[button.on_press.tags[0]])
    button.destroy()
    assert subscriber() is None


def test_shutdown_drops_every_subscriber_of_the_engine(engine):
    events = [engine.on_init, engine.on_pause, engine.on_update]
    for event in events:
        event.add("mine", print)
    engine.system_shutdown()
    assert [len(event) for event in events] == [0, 0, 0]


@pytest.mark.parametrize("doomed", [lambda button: button, lambda button: button.scene])
def test_a_callback_may_destroy_its_events_owner_and_the_rest_are_skipped(engine, doomed):
    button = Button(engine.scene)
    before = listen(button, "on_click", tag="before")
    button.on_click.add("destroy", lambda x, y: doomed(button).destroy())
    after = listen(button, "on_click", "on_double_click", tag="after")
    engine.system_touch_start(0, 5, 5)
    engine.system_touch_end(0, 5, 5)
    assert (before, after, button.alive) == ([("click", 5, 5)], [], False)


@pytest.mark.parametrize("unit", ["scene", "bundle"])
def test_a_thousand_rounds_of_widgets_in_use_leave_nothing_behind(unit):
    # A bare room, since the watchdog of `play` may be holding the last handler that it saw.
    room = Room(Game(lambda engine: engine.scene, assets=SOUNDS))
    room.receive(0, driver.Join())
    engine, outsider = room.engine, Event()
    engine.crash_guard = False

    def menu(scene, root=None):
        rows = Container(scene, parent=root)
        button, field = Button(scene, parent=rows), TextEdit(scene, parent=rows)
        script = Thumb(button)
        script.register_engine_event("on_touch_cancel")
        script.register_event(outsider, script.hear)
        script.register_button_event("on_press", script.hear)
        field.focused = True
        tween(button, 5, alpha=0)
        Sound(scene, "pickup.ogg", looping=True).play()

    def census_after(rounds):
        for _ in range(rounds):
            engine.load_scene("menu") if unit == "scene" else engine.create_bundle("menu")
            run(room, 1)
            engine.system_mouse_move(5, 60)
            engine.system_touch_cancel()
            engine.system_touch_start(0, 5, 5)
            assert len(outsider) == engine.input.num_touches() == 1
            engine.bundle_manager.destroy_all_instances(engine.scene)
        gc.collect()
        kinds = (Entity, Component, Scene, Script, Subscriber)
        return sum(issubclass(type(each), kinds) for each in gc.get_objects())

    engine.scene_manager.register_scene("menu", menu)
    engine.bundle_manager.register_bundle("menu", menu)
    assert census_after(3) == census_after(1000)
