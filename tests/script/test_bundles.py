import pytest

from tickwire import Engine, Object, Reference, Scene, Script, Sprite


class Spin(Script):
    def init(self):
        self.parent_at_start = self.object.parent
        self.register_engine_event("on_update", f"spin {self.entity}")

    def on_update(self):
        self.object.rotation += 1


def rock(scene, root):
    Spin(root)
    Sprite(scene, name="stone", parent=root)
    Sprite(scene, name="shadow")


@pytest.fixture
def engine():
    engine = Engine()
    engine.bundle_manager.register_bundle("rock", rock)
    return engine


def test_lookups_go_both_ways_and_an_id_registered_again_is_replaced(engine):
    bundles = engine.bundle_manager
    bundles.register_bundle(7, "tree", rock)
    bundles.register_bundle(7, "bush", rock)
    assert (bundles.bundle_names, bundles.bundle_count) == (("rock", "bush"), 2)
    assert (bundles.get_bundle_id("bush"), bundles.get_bundle_name(7)) == (7, "bush")
    assert (bundles.get_bundle_id("tree"), bundles.get_bundle_name(9)) == (0, "")
    assert engine.create_bundle(7).name == "bush"
    bundles.clear_all()
    assert bundles.bundle_count == 0


def test_an_instance_is_under_its_parent_by_the_time_its_scripts_start(engine):
    scene = Scene(engine)
    field = Object(scene, name="field")
    for place in (field,), (scene, field), (scene, field.entity), (scene, "field"):
        assert Spin.of(engine.create_bundle("rock", *place)).parent_at_start is field


def test_a_reference_by_name_finds_the_part_of_its_own_instance(engine):
    class Turret(Script):
        barrel = Reference(Sprite, "barrel")

    def turret(scene, root):
        Turret(root)
        Sprite(scene, name="barrel", parent=root)

    engine.bundle_manager.register_bundle("turret", turret)
    for root in engine.create_bundle("turret"), engine.create_bundle("turret"):
        assert Turret.of(root).barrel.parent is root


@pytest.mark.parametrize(
    "destroy",
    [
        lambda engine, root: engine.destroy_bundle(root),
        lambda engine, root: engine.destroy_bundle(engine.scene, root.entity),
        lambda engine, root: engine.bundle_manager.destroy_all_instances(engine.scene),
        lambda engine, root: root.destroy(),
    ],
)
def test_destroying_takes_all_that_was_made_or_added_and_spares_the_parent(engine, destroy):
    field = Object(engine.scene)
    root = engine.create_bundle("rock", field)
    engine.create_bundle("rock", root)
    Sprite(engine.scene, parent=root)
    destroy(engine, root)
    assert (engine.scene.entities, len(engine.on_update)) == ((field,), 0)


def test_only_a_living_root_in_that_scene_can_be_destroyed(engine):
    root = engine.create_bundle("rock")
    assert not engine.destroy_bundle(engine.scene.find("stone"))
    assert not engine.destroy_bundle(Scene(engine), root)
    assert engine.destroy_bundle(root)
    assert not engine.destroy_bundle(root)


def test_a_script_may_destroy_its_own_bundle_in_a_handler(engine):
    class Pop(Spin):
        def on_update(self):
            assert self.engine.destroy_bundle(self.scene, self.entity)

    engine.crash_guard = False
    engine.bundle_manager.register_bundle("bubble", lambda scene, root: Pop(root))
    engine.create_bundle("bubble")
    engine.system_update(0.1)
    assert engine.scene.entities == ()


def test_a_destroyer_runs_once_the_scripts_have_stopped_and_replaces_deletion(engine):
    seen = []
    engine.bundle_manager.register_bundle(
        "pooled", rock, lambda scene, root: seen.append(len(engine.on_update))
    )
    root = engine.create_bundle("pooled")
    assert engine.destroy_bundle(root)
    assert not engine.destroy_bundle(root)
    assert (seen, root.alive) == ([0], True)


@pytest.mark.parametrize(
    ("outcome", "message"), [(lambda: 1 / 0, "ZeroDivisionError"), (bool, "returned False")]
)
def test_a_failing_factory_is_reported_and_leaves_nothing(engine, caplog, outcome, message):
    def broken(scene, root):
        rock(scene, root)
        engine.create_bundle("rock")
        return outcome()

    engine.bundle_manager.register_bundle("broken", broken)
    assert engine.create_bundle("broken") is None
    assert (engine.scene.entities, len(engine.on_update)) == ((), 0)
    assert message in caplog.text


def test_an_unknown_bundle_or_parent_is_named_and_leaves_nothing(engine, caplog):
    assert engine.create_bundle("rokc") is None
    assert engine.create_bundle("rock", engine.scene, "field") is None
    assert "Did you mean 'rock'?" in caplog.messages[0]
    assert "nothing named 'field'" in caplog.messages[1]
    assert engine.scene.entities == ()
