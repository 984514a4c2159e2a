"""A replay that differs names the frame, the object and the field."""

from functools import partial

import msgspec
import pytest

from tickwire import Batch, Circle, Game, Primitive, Scene, Text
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


def difference(recorded, replayed, crowd=1, setup=setup):
    recording = Recording.parse(record(Game(partial(setup, change=recorded, crowd=crowd))))
    room = RecordingRoom(Game(partial(setup, change=replayed, crowd=crowd)), **recording.options)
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
