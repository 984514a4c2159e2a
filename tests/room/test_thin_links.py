"""Whatever a page misses or is spared, what it holds near its camera ends up right."""

import struct
from random import Random

import msgspec
import pytest

from tickwire import Camera, CameraType, Circle, Game, Room, Scaling, Sprite
from tickwire.protocol import client, driver, server


class Page:
    """Applies patches as the client does."""

    def __init__(self):
        self.nodes, self.kinds, self.ids, self.bytes, self.resets, self.frame = (
            {},
            set(),
            (),
            0,
            0,
            0,
        )

    def take(self, data):
        self.bytes += len(data)
        frame = msgspec.msgpack.decode(data, type=server.Frame)
        self.frame = frame.number
        for raw in frame.patches:
            self._apply(msgspec.msgpack.decode(raw, type=server.Patch))

    def _apply(self, patch):
        self.kinds |= patch.kinds.keys()
        if patch.reset:
            self.nodes, self.resets = {}, self.resets + 1
        for id in patch.gone:
            self.nodes.pop(id, None)
        for record, rows in patch.alike:
            for id, *pose in struct.iter_unpack("<Ifff", rows):
                patch.nodes[id] = record | {"pose": pose}
        for id, record in patch.nodes.items():
            assert record["kind"] in self.kinds if "kind" in record else id in self.nodes
            self.nodes[id] = record if "kind" in record else self.nodes[id] | record
        self.ids = memoryview(patch.ids).cast("H") if patch.ids else self.ids
        steps = memoryview(patch.packed).cast("h")
        count = len(steps) // 3
        packed = [(self.ids[n], steps[n] / 8, steps[count + n] / 8, 0) for n in range(count)]
        for id, *pose in (*packed, *struct.iter_unpack("<Ifff", patch.exact)):
            self.nodes.get(id, {})["pose"] = pose


def level(engine, count=1200):
    scene = engine.scene
    for n in range(count):
        Sprite(scene, position=(n // 4 * 13, n % 4 * 16), size=(16, 16), color="green")
    scene.camera = Camera(scene, CameraType.UI)


def opened(setup, *versions, **options):
    game = Game(setup, canvas=(360, 360), scaling=Scaling.LETTERBOX, max_players=4, **options)
    room = Room(game)
    for seat, version in enumerate(versions, 1):
        room.receive(seat, driver.Join(version=version))
    return room, {seat: Page() for seat in room.players}


def tick(room, pages, deaf=(), gap=0):
    room.step(1 / 60)
    for output in room.drain():
        pages[output.seat].take(output.data)
    for seat, page in pages.items():
        room.receive(seat, client.Ack(0 if seat in deaf else page.frame, gap))


def test_a_scene_that_is_slow_to_arrive_is_sent_once():
    room, pages = opened(level, 1)
    dot = Circle(room.engine.scene)
    for frame in range(300):
        dot.x = frame
        tick(room, pages, deaf=pages if frame % 60 < 50 else ())
    assert (pages[1].resets, pages[1].nodes[dot.entity]["pose"][0]) == (1, 299)


def test_a_current_page_gets_under_a_quarter_of_an_old_ones_bytes_even_with_all_in_view():
    room, pages = opened(level, 1, 0)
    room.engine.scene.camera.zoom = 0.01
    tick(room, pages)
    assert len(pages[1].nodes) == len(pages[2].nodes) and pages[2].bytes < pages[1].bytes / 4


def test_far_scenery_costs_nothing_until_the_camera_nears_it():
    room, pages = opened(level, 0)
    far = room.engine.scene.entities[1100]
    tick(room, pages)
    far.x += 1
    sent = pages[1].bytes
    tick(room, pages)
    assert far.entity not in pages[1].nodes and pages[1].bytes == sent
    room.engine.scene.camera.x = far.x
    tick(room, pages)
    assert pages[1].nodes[far.entity]["pose"][0] == far.x


def test_far_scenery_is_sent_once_it_has_a_child():
    room, pages = opened(level, 0)
    far = room.engine.scene.entities[1100]
    tick(room, pages)
    assert far.entity not in pages[1].nodes
    child = Circle(room.engine.scene, parent=far, x=-far.x)
    tick(room, pages)
    assert {far.entity, child.entity} <= pages[1].nodes.keys()


@pytest.mark.parametrize(("options", "gap", "frames"), [({"send_rate": 20}, 0, 20), ({}, 95, 10)])
def test_frames_come_no_faster_than_the_game_or_the_page_asks(options, gap, frames):
    room, pages = opened(lambda engine: Circle(engine.scene), 0, **options)
    for frame in range(60):
        room.engine.scene.entities[0].x = frame
        tick(room, pages, gap=gap)
    assert pages[1].frame == frames


def test_a_page_that_asks_for_a_long_gap_still_gets_four_frames_a_second():
    room, pages = opened(lambda engine: Circle(engine.scene), 0)
    for frame in range(60):
        room.engine.scene.entities[0].x = frame
        tick(room, pages, gap=1000)
    assert pages[1].frame == 4


@pytest.mark.parametrize("seed", range(4))
def test_every_page_ends_with_what_is_near_its_camera(seed):
    room, pages = opened(lambda engine: level(engine, 600), 0, 0, 1)
    scene, chance, deaf = room.engine.scene, Random(seed), set()
    for frame in range(300):
        things = [each for each in scene.entities if each is not scene.camera]
        for thing in things[:8] * (frame % 20 < 10) + chance.sample(things, chance.randrange(3)):
            roll = chance.random()
            if not thing.alive or roll < 0.8:
                thing.alive and thing.set_pose(chance.randrange(2500), 0, 0)
            elif roll < 0.85:
                thing.color = (chance.random(), 0, 0)
            elif roll < 0.9:
                thing.destroy()
            else:
                Circle(scene, x=chance.randrange(2500), parent=chance.choice([None, thing]))
        if chance.random() < 0.05:
            scene.camera.x = chance.randrange(2000)
        if chance.random() < 0.04:
            deaf ^= {chance.choice([2, 3])}
        tick(room, pages, deaf)
        near = [e for e in scene.entities if e.parent or -20 < e.x - scene.camera.x < 380]
        assert all(pages[1].nodes[e.entity]["pose"][0] == e.x for e in near)
    for _ in range(2):
        tick(room, pages)
    for page in pages.values():
        assert page.nodes.keys() <= {each.entity for each in scene.entities}
        for each in near:
            held, record = page.nodes[each.entity], each.__core__.record()
            assert (held["pose"][0], held.get("color")) == (each.x, record.get("color"))
            assert each.parent is None or each.parent.entity in page.nodes
