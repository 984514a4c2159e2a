from itertools import pairwise, product

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.maps.editors import X, layer, ldtk, ldtk_level, plan, shaped, tag, tileset, tmx
from tickwire import Body2D, BodyType, Camera, Circle, Sprite

TILES = tileset(shaped(1, "0,16 16,0 16,16") + shaped(2, "0,8 16,8 16,16 0,16"))
LEGEND = {"/": 2, "\\": 2 | X, "_": 3}


@pytest.fixture
def solid(load):
    def solid(drawing, **options):
        level = load(tmx(TILES, layer(plan(drawing, **LEGEND))), solid="ground", **options)
        level.scene.physics.gravity_2d = (0, 9.81)
        return level

    return solid


def run(level, frames):
    for _ in range(frames):
        level.scene.engine.system_draw(1 / 60)


def crate(level, x, y, **options):
    box = Sprite(level.scene, position=(x, y), size=(12, 12), pivot=(0.5, 0.5))
    return Body2D(box, BodyType.DYNAMIC, **{"fixed_rotation": True, "friction": 0} | options)


def floor_under(level, x, top=-100):
    hit = level.scene.physics.ray_cast_2d((x, top), (x, -top * 5))
    return hit and pytest.approx(hit.point.y, abs=0.02)


def edges(level):
    return len(level.layer("ground").get_body_2d().shapes)


def test_touching_tiles_and_their_own_shapes_merge_into_one_outline(solid):
    level = solid("../#\\.__ ########")
    assert [floor_under(level, x) for x in (8, 36, 56, 68, 100)] == [16, 12, 0, 4, 8]
    assert edges(level) == 10


@pytest.mark.parametrize("speed", [40, -150, 900])
@pytest.mark.parametrize("floor", ["#", "_"])
def test_a_box_slides_over_a_floor_without_catching(solid, speed, floor):
    level = solid("." * 140 + " " + floor * 140)
    box = crate(level, 1100, 8)
    run(level, 20)
    height, box.linear_velocity = box.position.y, (speed, 0)
    run(level, 60)
    assert box.linear_velocity == pytest.approx((speed, 0), abs=0.1)
    assert box.position.y == pytest.approx(height, abs=0.3)


@pytest.mark.parametrize("way", [1, -1])
def test_a_box_that_is_pushed_over_a_hill_never_stops(solid, way):
    level = solid(".../###\\... ../#####\\.. ###########")
    box, places = crate(level, 88 - 76 * way, 25), []
    for _ in range(220):
        box.linear_velocity = (60 * way, box.linear_velocity.y)
        run(level, 1)
        places.append(box.position.x * way)
        if way * (box.position.x - 88) > 72:
            break
    assert way * (box.position.x - 88) > 72
    assert min(after - before for before, after in pairwise(places)) > 0.2


@pytest.mark.parametrize("speed", [300, 1500, 5000])
def test_a_fast_ball_does_not_pass_into_the_ground(solid, speed):
    level = solid("#### #### ####")
    ball = Body2D(Circle(level.scene, 4, position=(30, -203)), BodyType.DYNAMIC)
    ball.linear_velocity = (0, speed)
    run(level, 60)
    assert ball.position.y == pytest.approx(-4, abs=0.5)


def test_digging_under_a_sleeping_box_drops_it_and_digging_elsewhere_keeps_its_contact(solid):
    level, ended = solid("##.## #####"), []
    box = crate(level, 8, -7, contact_events=True)
    level.scene.physics.end_contact_2d.add("note", lambda *shapes: ended.append(shapes))
    run(level, 60)
    level.layer("ground").set_tile(4, 0, 0)
    run(level, 5)
    assert not box.awake and not ended
    level.layer("ground").set_tile(0, 0, 0)
    run(level, 60)
    assert box.position.y == pytest.approx(10, abs=0.5) and ended


def test_a_contact_handler_may_break_the_tile_that_was_hit(solid):
    level = solid("## ##")
    box = crate(level, 8, -20, contact_events=True)
    level.scene.physics.begin_contact_2d.add("dig", lambda *_: level.layers[0].set_tile(0, 0, 0))
    run(level, 90)
    assert box.position.y == pytest.approx(10, abs=0.5)


def test_the_outline_follows_the_maps_pose_and_a_camera_with_y_up(solid):
    level = solid(".. ##", position=(100, 50), scale=2)
    assert floor_under(level, 150) == 82
    level.x = 0
    level.scene.camera = Camera(level.scene)
    level.scene.physics.gravity_2d = (0, -9.81)
    box = crate(level, 20, 60)
    run(level, 60)
    assert box.position.y == pytest.approx(24, abs=0.5)


def test_objects_and_chosen_int_grid_values_can_be_solid(load):
    boxes = "".join(tag("object", id=x, x=x, y=20, width=30, height=9) for x in (1, 21))
    level = load(tmx(tag("objectgroup", boxes, name="ground")), solid="ground")
    assert (edges(level), floor_under(level, 45)) == (4, 20)
    level.find_object(21).remove()
    run(level, 1)
    assert floor_under(level, 45) is None

    cave = load(ldtk(ldtk_level()), "world.ldtk")
    cave.layer("Walls").make_solid("rock")
    assert [floor_under(cave, x) for x in (24, 40)] == [16, None]
    cave.layer("Walls").set_value(2, 0, 1)
    run(cave, 1)
    assert floor_under(cave, 40) == 0


def test_chosen_tiles_can_be_a_sensor(solid):
    level, felt = solid("#_"), []
    pool = level.layers[0].make_solid(only=[3], sensor=True)
    level.scene.physics.begin_sensor_contact_2d.add("note", lambda *told: felt.append(told[::2]))
    _, wet = crate(level, 6, -20), crate(level, 24, -20)
    run(level, 40)
    assert set(felt) == {(pool, wet)} and wet.position.y > 30


CELLS = list(product(range(4), repeat=2))


@settings(max_examples=15)
@example(changes=[((2, 1), "/"), ((2, 0), "\\")])
@given(changes=st.lists(st.tuples(st.sampled_from(CELLS), st.sampled_from(".##/\\_")), max_size=25))
def test_an_outline_changed_tile_by_tile_is_the_one_that_a_fresh_map_gets(solid, changes):
    level, marks = solid("#... #... #.## ####"), [*map(list, ["#...", "#...", "#.##", "####"])]
    for (column, row), mark in changes:
        marks[row][column], cell = mark, plan(mark, **LEGEND)[0][0]
        level.layers[0].set_tile(column, row, cell & ~X, flip_x=cell & X)
        run(level, row % 2)
    run(level, 1)
    fresh = solid(" ".join(map("".join, marks)))
    changed, wanted = (
        sorted(shape._figure for shape in each.layers[0].get_body_2d().shapes)
        for each in (level, fresh)
    )
    assert changed == wanted
