import gc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tickwire import Engine, Entity, Game, Scene, Script, Sprite, tween
from tickwire.events import Subscriber

FRAME = 0.1


class Diary(Script):
    log = None

    def init(self):
        self.log.append(f"start {self.scene.name}")
        self.register_engine_event("on_update", f"update {self.entity}")

    def on_update(self):
        pass

    def teardown(self):
        self.log.append(f"end {self.scene.name}")


@pytest.fixture
def log():
    return []


def make_engine(log):
    engine = Engine(crash_guard=False)
    for name in "menu", "level", "pause", "curtain":
        engine.scene_manager.register_scene(name, lambda scene: Diary(Sprite(scene), log=log))
    engine.on_scene_loaded.add("log", lambda: log.append("loaded"))
    engine.scene_manager.load_scene("menu")
    engine.system_draw(FRAME)
    return engine


@pytest.fixture
def engine(log):
    engine = make_engine(log)
    assert log == ["start menu", "loaded"]
    log.clear()
    return engine


@pytest.fixture
def manager(engine):
    return engine.scene_manager


def names(engine):
    return [scene.name for scene in engine.scenes]


def test_lookups_go_both_ways_and_are_empty_for_the_unknown(manager):
    assert (manager.scene_names[:2], manager.scene_count) == (("menu", "level"), 4)
    assert (manager.get_scene_id("level"), manager.get_scene_name(2)) == (2, "level")
    assert (manager.get_scene_id("x"), manager.get_scene_name(9)) == (0, "")
    manager.clear_all()
    assert (manager.scene_count, manager.current_scene_id) == (0, 0)


def test_a_load_waits_for_the_next_frame_and_the_last_request_wins(engine, manager, log):
    engine.on_fixed_update.add("log", lambda: log.append("fixed"))
    engine.on_draw.add("log", lambda: log.append("draw"))
    assert manager.load_scene("pause")
    assert manager.load_scene(2)
    assert (manager.load_pending, manager.loading, manager.loading_progress) == (True, True, 0)
    assert (manager.current_scene_name, log) == ("menu", [])
    engine.system_draw(1 / 60)
    assert log == ["end menu", "start level", "fixed", "draw", "loaded"]
    assert (manager.current_scene_id, manager.loading, manager.loading_progress) == (2, False, 1)


def test_a_load_is_applied_while_paused(engine, manager):
    engine.system_pause()
    manager.load_scene("level")
    engine.system_draw(FRAME)
    assert names(engine) == ["level"]


def test_a_load_that_a_factory_asks_for_waits_another_frame(engine, manager, log):
    manager.register_scene("splash", lambda scene: manager.load_scene("level"))
    manager.load_scene("splash")
    engine.system_draw(FRAME)
    assert names(engine) == ["splash"]
    engine.system_draw(FRAME)
    assert log == ["end menu", "loaded", "start level", "loaded"]


def test_what_setup_builds_is_announced_once_and_is_replaced_by_a_load(play, log):
    def setup(engine):
        engine.scene.name = "setup"
        Diary(engine.scene, log=log)
        engine.on_scene_loaded.add("log", lambda: log.append("loaded"))
        engine.scene_manager.register_scene("level", Sprite)

    player = play(Game(setup))
    player.step(3)
    player.engine.scene_manager.load_scene("level")
    player.step(3)
    assert log == ["start setup", "loaded", "end setup", "loaded"]


def test_an_unknown_scene_is_refused_with_a_hint_and_the_authors_line(engine, manager, caplog):
    assert not manager.load_scene("Level")
    assert not manager.add_child_scene(9)
    assert not manager.set_loading_scene("nowhere")
    assert "No scene is registered as 'Level'. Did you mean 'level'?" in caplog.messages[0]
    assert __file__ in caplog.messages[0]
    assert not manager.load_pending


def test_a_failing_factory_is_reported_and_the_old_scenes_run_on(engine, manager, log):
    made = []

    def broken(scene):
        made.append(Diary(scene, log=log))
        raise ValueError("no floor")

    engine.crash_guard, engine.crash_handler = True, lambda tag, trace: log.append(tag)
    manager.register_scene("broken", broken)
    manager.add_child_scene("pause")
    manager.load_scene("broken")
    engine.system_draw(FRAME)
    assert log == ["start pause", "broken"]
    assert (names(engine), manager.current_scene_name) == (["menu", "pause"], "menu")
    assert not made[0].scene.alive
    assert not manager.loading


def test_a_child_scene_comes_at_once_and_keeps_its_state_until_a_load(engine, manager, log):
    assert manager.add_child_scene("pause")
    assert (names(engine), log) == (["menu", "pause"], ["start pause"])
    assert not manager.add_child_scene("pause")
    assert manager.remove_child_scene("pause")
    assert not manager.remove_child_scene("pause")
    assert not manager.remove_child_scene("menu")
    manager.add_child_scene("pause")
    manager.remove_child_scene("pause")
    assert log == ["start pause"]
    manager.load_scene("level")
    engine.system_draw(FRAME)
    assert "end pause" in log
    assert manager.get_scene_ptr("pause") is None


def test_a_child_scene_that_a_factory_adds_is_built_afresh_and_kept(engine, manager, log):
    manager.register_scene("world", lambda scene: manager.add_child_scene("pause"))
    huds = []
    for _ in range(2):
        manager.load_scene("world")
        engine.system_draw(FRAME)
        huds.append(engine.scenes[-1])
    assert names(engine) == ["world", "pause"]
    assert [hud.alive for hud in huds] == [False, True]


def test_private_layers_outlast_a_load(engine, manager):
    hand = Scene(engine)
    engine.current_player.add_layer(hand)
    manager.load_scene("level")
    engine.system_draw(FRAME)
    assert engine.is_scene_running(hand)


def test_doriax_factories_may_keep_their_scenes_between_loads(engine, manager):
    made_before, pointed = Scene(engine), []

    def load_pointed():
        if manager.get_scene_ptr(11) is None:
            pointed.append(Scene(engine))
            manager.set_scene_ptr(11, pointed[-1])
        engine.set_scene(manager.get_scene_ptr(11))

    manager.register_scene(10, "borrowed", lambda: engine.set_scene(made_before))
    manager.register_scene(11, "pointed", load_pointed)
    for key in 10, 11, "menu", 10, 11, "menu":
        manager.load_scene(key)
        engine.system_draw(FRAME)
    assert made_before.alive
    assert [scene.alive for scene in pointed] == [True]
    manager.remove_scene_ptr(11)
    manager.load_scene("menu")
    engine.system_draw(FRAME)
    assert not pointed[0].alive


def test_an_add_factory_stacks_its_own_scene_below_the_others(engine, manager, caplog):
    def add():
        manager.set_scene_ptr(21, Scene(engine, name="icons"))
        manager.set_scene_ptr(20, Scene(engine, name="hud"))

    manager.register_scene(20, "hud", add, add, [21, 20])
    manager.register_scene(30, "bare", add)
    assert manager.add_child_scene("hud")
    assert not manager.add_child_scene("bare")
    assert names(engine) == ["menu", "hud", "icons"]
    assert "needs an add_factory" in caplog.text


def test_the_loading_scene_covers_a_load_from_its_delay_to_its_last_hold(engine, manager, log):
    menu = engine.scene
    manager.set_loading_scene("curtain")
    manager.loading_delay = 0.25
    engine.on_scene_loaded.add("fade", manager.hold_loading)
    assert not manager.hold_loading()
    manager.load_scene("level")
    assert manager.is_covered_by_loading(menu)
    for _ in range(3):
        engine.system_draw(FRAME)
        assert names(engine) == ["menu", "curtain"]
    for _ in range(3):
        engine.system_draw(FRAME)
        assert names(engine) == ["level", "curtain"]
    assert (manager.loading, manager.is_covered_by_loading(engine.scene)) == (True, True)
    manager.release_loading()
    engine.system_draw(FRAME)
    assert (names(engine), manager.is_covered_by_loading(engine.scene)) == (["level"], False)
    manager.load_scene("menu")
    assert log == ["start curtain", "end menu", "start level", "loaded"]


STEPS = st.tuples(
    st.sampled_from(["load_scene", "add_child_scene", "remove_child_scene", "set_loading_scene"]),
    st.sampled_from(["menu", "level", "pause", "curtain"]),
    st.booleans(),
)


@given(st.lists(STEPS, max_size=15))
@settings(derandomize=True, deadline=None, max_examples=300)
def test_any_run_of_requests_leaves_only_the_last_scenes_script(steps):
    engine = make_engine([])
    manager = engine.scene_manager
    for verb, name, then_a_frame in steps:
        getattr(manager, verb)(name)
        if then_a_frame:
            engine.system_draw(FRAME)
    manager.set_loading_scene(None)
    for _ in range(2):
        manager.load_scene("level")
        engine.system_draw(FRAME)
        engine.system_draw(FRAME)
    assert (names(engine), len(engine.on_update)) == (["level"], 1)
    assert not manager.loading
    assert not manager.is_covered_by_loading(engine.scene)


def test_a_thousand_loads_leave_no_subscriber_or_object_behind(engine, manager, log):
    def level(scene):
        rock = engine.create_bundle("rock", scene)
        tween(rock, 5, x=10)
        manager.add_child_scene("pause")

    def census():
        gc.collect()
        kinds = (Entity, Scene, Script, Subscriber)
        return len(engine.on_update), sum(issubclass(type(o), kinds) for o in gc.get_objects())

    def load(rounds):
        for _ in range(rounds):
            manager.load_scene("level")
            engine.system_draw(FRAME)

    engine.bundle_manager.register_bundle("rock", lambda scene, root: Diary(root, log=log))
    manager.register_scene("level", level)
    load(2)
    before = census()
    load(1000)
    assert census() == before
