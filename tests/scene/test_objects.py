import math

import pytest

from tickwire import (
    Camera,
    Circle,
    DestroyedError,
    Engine,
    Object,
    Scene,
    Sprite,
    Text,
    Vector2,
)


@pytest.fixture
def scene():
    return Engine(canvas=(200, 100)).scene


def test_a_child_follows_its_parents_transform_visibility_and_end(scene):
    arm = Object(scene, position=(10, 20), rotation=90, scale=2)
    hand = Circle(scene, parent=arm, position=(5, 0), name="hand")
    assert hand.world_position == pytest.approx((10, 30))
    arm.visible = False
    assert hand.visible and not hand.shown
    arm.destroy()
    arm.destroy()
    assert (hand.alive, scene.entities) == (False, ())


def test_parents_form_a_tree_inside_one_scene(scene):
    root = Object(scene)
    leaf = Object(scene, parent=root)
    with pytest.raises(ValueError, match="its own child"):
        root.parent = leaf
    with pytest.raises(ValueError, match="another scene"):
        Object(Scene(scene.engine), parent=root)


@pytest.mark.parametrize(
    ("field", "value", "complaint"),
    [
        ("position", (1, math.nan), "position of <Sprite 'hero'>: expected a finite number"),
        ("position", 5, r"expected an \(x, y\) pair"),
        ("position", ("1", "2"), "expected a number"),
        ("rotation", math.inf, "finite"),
        ("x", None, "x of <Sprite 'hero'>"),
        ("size", (-1, 1), "0 or more"),
        ("color", (255, 0, 0), "expected a colour"),
        ("color", "bleu", "'bleu'"),
    ],
)
def test_a_bad_value_is_refused_by_name_and_changes_nothing(scene, field, value, complaint):
    hero = Sprite(scene, name="hero")
    before = getattr(hero, field)
    with pytest.raises((TypeError, ValueError), match=complaint):
        setattr(hero, field, value)
    assert getattr(hero, field) == before


def test_set_pose_sets_all_three_or_none(scene):
    hero = Sprite(scene, name="hero")
    hero.set_pose(1, 2, 30)
    with pytest.raises(ValueError, match="rotation of <Sprite 'hero'>"):
        hero.set_pose(5, 6, math.nan)
    assert (hero.position, hero.rotation) == ((1, 2), 30)


def test_a_refused_object_is_not_left_in_the_scene(scene):
    with pytest.raises(TypeError, match="no argument 'colour'"):
        Sprite(scene, colour="red")
    with pytest.raises(TypeError, match="use str"):
        Text(scene, 5)
    assert scene.entities == ()


@pytest.mark.parametrize(("field", "value"), [("position", (1, 1)), ("x", 1), ("color", "red")])
def test_changing_a_destroyed_object_says_which(scene, field, value):
    hero = Sprite(scene, name="hero")
    hero.destroy()
    with pytest.raises(DestroyedError, match="'hero'"):
        setattr(hero, field, value)


def test_find_suggests_the_nearest_name(scene):
    hero = Sprite(scene, name="hero")
    assert scene.find("hero") is scene.get(hero.entity) is hero
    with pytest.raises(LookupError, match="Did you mean 'hero'"):
        scene.find("Heor")


def test_an_ortho_camera_has_y_up_and_zooms_about_what_it_looks_at(scene):
    camera = Camera(scene)
    assert camera.to_world((10, 30)) == (10, 70)
    camera.zoom, camera.rotation = 2, 90
    camera.look_at((500, 500))
    assert camera.to_canvas((500, 500)) == pytest.approx((100, 50))
    assert camera.to_canvas((500, 510)) == pytest.approx((120, 50))


def test_vectors_take_any_pair():
    assert (1, 1) + Vector2(2, 3) * 2 - [2, 3] == (3, 4)
    assert Vector2(30, 40).limited(5) == pytest.approx((3, 4))
    assert Vector2().normalized() == (0, 0)


def test_the_stack_keeps_layers_when_the_main_scene_changes(scene):
    engine = scene.engine
    layer, other = Scene(engine), Scene(engine)
    engine.add_scene_layer(layer)
    engine.add_scene_layer(layer)
    engine.set_scene(other)
    assert (engine.scenes, engine.is_scene_running(scene)) == ((other, layer), False)
    layer.destroy()
    assert engine.scenes == (other,)
    with pytest.raises(DestroyedError):
        Sprite(layer)
