import pytest

from tickwire import (
    Component,
    DestroyedError,
    Engine,
    Event,
    Filter,
    Game,
    Object,
    Reference,
    Scene,
    Script,
    Sprite,
)
from tickwire.events import EventField


class Counter(Script):
    step = 1
    seen = []  # noqa: RUF012 (each instance gets its own)

    def init(self):
        self.register_engine_event("on_update")

    def on_update(self):
        self.seen.append(self.step)


class Follower(Script):
    leader = Reference(Counter)
    body = Reference(Sprite, "hero")

    def init(self):
        self.found = self.leader, self.body


@pytest.fixture
def engine():
    return Engine(crash_guard=False)


@pytest.fixture
def hero(engine):
    return Sprite(engine.scene, name="hero")


def test_a_script_attaches_by_object_by_id_or_to_an_entity_of_its_own(engine, hero):
    for script in Counter(hero), Counter(engine.scene, hero), Counter(engine.scene, hero.entity):
        assert (script.engine, script.scene) == (engine, engine.scene)
        assert (script.object, script.entity) == (hero, hero.entity)
    assert Counter(engine.scene).object is engine.scene.find("Counter")


def test_properties_are_class_attributes_that_no_two_instances_share(engine, hero):
    slow, fast = Counter(hero), Counter(hero, step=5)
    engine.system_update(0.1)
    assert (slow.seen, fast.seen, Counter.seen) == ([1], [5], [])


def test_a_misspelt_property_is_named_and_leaves_no_script(engine, hero):
    with pytest.raises(TypeError, match=r"no property 'stpe'\. Did you mean 'step'"):
        Counter(hero, stpe=2)
    assert Counter.of(hero) is None


def test_a_methods_name_alone_subscribes_nothing(engine, hero):
    class Silent(Script):
        def on_update(self):
            raise AssertionError

    Silent(hero)
    assert len(engine.on_update) == 0


def test_a_constructor_may_register_and_finishes_before_init(engine, hero):
    calls = []

    class Door(Script):
        def __init__(self, scene, entity, key):
            super().__init__(scene, entity)
            self.register_engine_event("on_touch_cancel")
            self.key = key

        def init(self):
            calls.append(self.key)

        def on_touch_cancel(self, pointer, x, y):
            calls.append(pointer)

    Door(engine.scene, hero.entity, "brass")
    engine.system_touch_start(7, 1, 1)
    engine.system_touch_cancel()
    assert calls == ["brass", 7]


def test_a_constructor_that_raises_leaves_no_subscription(engine, hero):
    class Broken(Counter):
        def __init__(self, owner):
            super().__init__(owner)
            self.register_engine_event("on_update")
            raise KeyError("oops")

    with pytest.raises(KeyError):
        Broken(hero)
    assert len(engine.on_update) == 0


def test_forgetting_the_base_constructor_is_pointed_out(hero):
    class Forgetful(Script):
        def __init__(self, owner):
            pass

    with pytest.raises(TypeError, match=r"must call super\(\).__init__"):
        Forgetful(hero)


def test_scripts_in_setup_start_once_everything_there_exists(play):
    def setup(engine):
        Follower(Object(engine.scene, name="camera"), leader="hero")
        Counter(Sprite(engine.scene, name="hero"))

    scene = play(Game(setup)).engine.scene
    hero = scene.find("hero")
    assert Follower.of(scene.find("camera")).found == (Counter.of(hero), hero)


def test_using_what_init_makes_during_setup_explains_why_it_is_missing(play):
    def setup(engine):
        with pytest.raises(AttributeError, match=r"init\(\) has not run yet"):
            _ = Follower(Sprite(engine.scene, name="hero")).found

    assert Follower.of(play(Game(setup)).find("hero")).found[0] is None


def test_a_reference_may_point_into_another_scene(engine, hero):
    leader = Counter(hero)
    assert Follower(Scene(engine), leader=hero.entity).found == (leader, hero)


@pytest.mark.parametrize(
    ("leader", "message"),
    [("heor", "nothing named 'heor'. Did you mean 'hero'"), ("hero", "nor has a Counter")],
)
def test_a_bad_reference_is_reported_and_drops_only_its_script(engine, hero, leader, message):
    reports = []
    engine.crash_guard, engine.crash_handler = True, lambda tag, trace: reports.append(trace)
    Follower(hero, leader=leader)
    assert Follower.of(hero) is None
    assert "leader of <Follower on <Sprite 'hero'>>" in reports[0]
    assert message in reports[0]


def test_a_failing_init_keeps_its_earlier_subscriptions_and_spares_other_scripts(play):
    class Clumsy(Counter):
        def init(self):
            super().init()
            raise ValueError("tripped")

    scripts = []
    with play.expect_failure("tripped"):
        player = play(Game(lambda e: scripts.extend([Clumsy(e.scene), Counter(e.scene)])))
    player.step()
    assert [script.seen for script in scripts] == [[1], [1]]


def test_the_default_tag_names_the_class_instance_and_method_and_replaces(engine, hero):
    first, _ = Counter(hero), Counter(hero)
    one, two = engine.on_update.tags
    assert one.startswith("Counter_")
    assert one.endswith("_on_update")
    first.register_event(engine.on_update, first.on_update)
    assert engine.on_update.tags == (two, one)


def test_two_lambdas_do_not_replace_each_other(hero):
    script, event, calls = Counter(hero), Event(), []
    script.register_event(event, lambda: calls.append(1))
    script.register_event(event, lambda: calls.append(2))
    event()
    assert calls == [1, 2]


def test_subscriptions_end_by_owner_whatever_their_tag_or_event(engine, hero):
    script, event, allows = Counter(hero), Event(), Filter()
    script.register_event(event, "on_update", tag="custom")
    script.register_event(allows, lambda: False)
    lookalike = engine.on_update.tags[0] + "_not_mine"
    engine.on_update.add(lookalike, script.on_update)
    assert not allows()
    hero.destroy()
    assert (len(event), allows(), engine.on_update.tags) == (0, True, (lookalike,))


def test_a_script_that_lost_its_tag_does_not_take_the_winner_with_it(engine, hero):
    loser, winner, event = Counter(hero), Counter(hero), Event()
    loser.register_event(event, "on_update", "shared")
    winner.register_event(event, "on_update", "shared")
    loser.unregister_event(event, "on_update", "shared")
    loser.detach()
    event()
    assert (loser.seen, winner.seen) == ([], [1])


def test_unregistering_finds_a_method_under_a_custom_tag(engine, hero):
    script = Counter(hero)
    script.register_engine_event("on_update", "extra")
    script.register_engine_event(script.on_update, "third")
    script.unregister_engine_event("on_update", "third")
    assert len(engine.on_update) == 2
    script.unregister_engine_event("on_update")
    assert len(engine.on_update) == 0


def test_a_script_hears_its_entitys_last_events_and_then_tears_down_once(engine, hero):
    calls = []

    class Fuse(Component):
        on_cut = EventField[()]()

        def __init__(self, owner):
            super().__init__(owner)
            owner.__core__.on_destroy(self.on_cut.call)

    class Listener(Script):
        def init(self):
            self.register_component_event(Fuse, "on_cut")

        def on_cut(self):
            calls.append("cut")

        def teardown(self):
            calls.append(self.object.alive)

    Fuse(hero)
    script = Listener(hero)
    hero.destroy()
    script.detach()
    assert calls == ["cut", True]
    with pytest.raises(DestroyedError, match="has ended"):
        script.register_event(Event(), print)
    with pytest.raises(DestroyedError, match="'hero'> was destroyed"):
        Counter(hero)


@pytest.mark.parametrize(
    ("register", "error", "message"),
    [
        (lambda s: s.register_engine_event("onUpdate"), LookupError, "Did you mean 'on_update'"),
        (lambda s: s.register_engine_event("on_draw"), AttributeError, "no method 'on_draw'"),
        (lambda s: s.register_event("on_update", s.on_update), TypeError, "Expected an event"),
        (lambda s: s.register_event(Event(), s.on_update()), TypeError, "without calling it"),
    ],
)
def test_a_bad_registration_names_its_cause(hero, register, error, message):
    with pytest.raises(error, match=message):
        register(Counter(hero))
