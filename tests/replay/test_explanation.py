"""A replay that differs names the frame, the object and the field."""

from functools import partial

import msgspec
import pytest

from tests.maps.editors import draw_art, layer, tileset, tmx
from tickwire import Batch, Circle, Emitter, Game, Line, Primitive, Scene, Text, TileMap
from tickwire.protocol.driver import Join
from tickwire.replay import Divergence, Recording, RecordingRoom, Replay

FRAME = 40


def setup(engine, change, crowd):
    scene = engine.scene
    Circle(scene, 16, name="star", position=(5, 5))
    Text(scene, "Score 0", name="label")
    Batch(scene, 64, name="rain").count = 64
    motes = [Circle(scene, 2, name=f"mote {n}") for n in range(crowd)]

    def update():
        for mote in motes:
            mote.x += engine.random.random()
        if engine.frame_count == FRAME:
            change(scene)

    engine.on_update.add("update", update)


def nothing(scene):
    pass


def put(name, **fields):
    return lambda scene: [setattr(scene.find(name), *field) for field in fields.items()]


def record(game, frames=FRAME + 20):
    room = RecordingRoom(game, seed=1)
    room.receive(1, Join())
    for _ in range(frames):
        room.step(1 / 60)
        room.drain()
    return room.recording()


def difference(recorded, replayed, crowd=1, setup=setup, **options):
    was, now = (
        Game(partial(setup, change=c, crowd=crowd), **options) for c in (recorded, replayed)
    )
    recording = Recording.parse(record(was))
    room = RecordingRoom(now, **recording.options)
    with pytest.raises(Divergence, match=f"^Frame {FRAME} differs") as caught:
        Replay(recording, room).run()
    return "\n".join(line.strip() for line in str(caught.value).splitlines()[1:-1])


def nudge_rain(scene):
    scene.find("rain").positions[20] = (9, 9)


CASES = {
    "both set it": (put("star", radius=20), put("star", radius=24), "radius was 20, and is now 24"),
    "only then": (put("star", radius=20), nothing, "radius was 20, and is now 16"),
    "only now": (nothing, put("star", radius=24), "radius was 16, and is now 24"),
    "from a default": (nothing, put("star", visible=False), "visible was True, and is now False"),
    "colour": (nothing, put("star", color="red"), "color was '#ffffffff', and is now '#ff0000ff'"),
    "pose": (nothing, put("star", y=7.5), "y was 5, and is now 7.5"),
}


@pytest.mark.parametrize("crowd", [1, 100])
@pytest.mark.parametrize("case", CASES)
def test_a_field_that_changes_rarely_is_shown_with_both_values(case, crowd):
    recorded, replayed, words = CASES[case]
    subject, _, change = difference(recorded, replayed, crowd).partition(": ")
    assert (subject.startswith("Circle 'star' (entity "), change) == (True, words)


@pytest.mark.parametrize(
    ("recorded", "replayed", "subject", "words"),
    [
        (nothing, put("label", text="é"), "Text 'label'", "text was 'Score 0', and is now 'é'"),
        (nothing, lambda s: s.find("star").destroy(), "Circle 'star'", "was there, and now is not"),
        (lambda s: s.find("star").destroy(), nothing, "Circle 'star'", "was not there, and now is"),
        (nothing, lambda s: Text(s, name="new"), "Text 'new'", "was not there, and now is"),
        (nothing, nudge_rain, "Batch 'rain'", "positions differ, first in rows 16 to 23"),
        (put("mote 0", x=1), put("mote 0", x=2), "Circle 'mote 0'", "x was 1, and is now 2"),
    ],
    ids=["text", "destroyed", "spared", "added", "batch", "busy pose"],
)
def test_each_kind_of_change_names_its_object(recorded, replayed, subject, words):
    [line] = difference(recorded, replayed).splitlines()
    assert line.startswith(subject)
    assert line.endswith(words)


def test_long_values_are_shown_from_where_they_part():
    line = difference(*(put("label", text="word " * 60 + end) for end in ("win", "lose")))
    lead = "word " * 4
    assert line.endswith(f"text from index 280 was '{lead}win', and is now '{lead}lose'")


def test_an_emitters_setting_is_named():
    line = difference(lambda s: Emitter(s, spin=5), lambda s: Emitter(s, spin=(5, 9)))
    assert line.endswith("spin was [5.0, 5.0], and is now [5.0, 9.0]")


def test_a_point_that_is_no_longer_appended_is_not_confused_with_an_earlier_one():
    def drawing(engine, change, crowd):
        line = Line(engine.scene, [(0, 0), (1, 1)])
        engine.on_update.add("early", lambda: engine.frame_count == 5 and line.append((3, 3)))
        engine.on_update.add("late", lambda: engine.frame_count == FRAME and change(line))

    line = difference(lambda line: line.append((5, 5)), nothing, setup=drawing)
    assert line.endswith("the points appended were [[5.0, 5.0]], and are now none")


def test_an_edited_map_is_told_by_its_rows(tmp_path):
    draw_art(tmp_path)
    for tile in (1, 2):
        (tmp_path / f"{tile}.tmx").write_text(tmx(tileset(), layer([[1]] * 15 + [[tile]])))
    loads = (partial(TileMap, file=f"{tile}.tmx") for tile in (1, 2))
    assert difference(*loads, assets=tmp_path).endswith("cells differ, first in rows 14 to 15")


def test_an_object_that_is_made_first_is_not_taken_for_a_change_to_the_others():
    def make(*radii):
        return lambda scene: [Circle(scene, radius, name=f"r{radius}") for radius in radii]

    lines = difference(make(1, 2), make(9, 1, 2))
    assert "was Circle 'r1', and is now Circle 'r9'" in lines and "radius" not in lines


def test_a_scene_that_no_longer_stops_is_named():
    def layered(engine, change, crowd):
        engine.add_scene_layer(top := Scene(engine))
        engine.on_update.add("u", lambda: engine.frame_count == FRAME and change(top))

    line = difference(lambda top: top.engine.remove_scene(top), nothing, setup=layered)
    assert line.endswith("was not running, and now is")


def test_one_stray_in_a_moving_crowd_is_singled_out():
    [line] = difference(nothing, put("mote 7", x=300), crowd=100).splitlines()
    assert line.startswith("Circle 'mote 7'")
    assert line.endswith("position or rotation differs, and is now (300, 0), 0°")


def test_an_object_in_three_dimensions_is_named():
    def solid(engine, change, crowd):
        box = Primitive(engine.scene, name="box").create_box(1, 1, 1)
        engine.on_update.add("u", lambda: engine.frame_count == FRAME and change(box.scene))

    line = difference(nothing, put("box", position=(0, 2, 0)), setup=solid)
    assert line.startswith("Primitive 'box'")
    assert line.endswith("position was [0.0, 0.0, 0.0], and is now [0.0, 2.0, 0.0]")


def test_a_difference_in_a_later_scene_is_named():
    def later(engine, change, crowd):
        Circle(engine.scene, name="menu")

        def update():
            if engine.frame_count == 10:
                old, scene = engine.scene, Scene(engine)
                engine.set_scene(scene)
                old.destroy()
                Circle(scene, 16, name="star")
            if engine.frame_count == FRAME:
                change(engine.scene)

        engine.on_update.add("update", update)

    assert difference(nothing, put("star", radius=3), setup=later).endswith("was 16, and is now 3")


@pytest.mark.parametrize("crowd", [0, 5, 300])
def test_clues_at_most_double_a_recording(crowd):
    data = record(Game(partial(setup, change=nothing, crowd=crowd)), frames=200)
    clues = len(b"".join(map(str.encode, msgspec.json.decode(data.splitlines()[-1])[3])))
    assert 0 < clues <= len(data) / 2
