"""An atlas gives sprites named frames and animations, from the files that art tools export."""

import json
import unicodedata
from itertools import groupby

import pytest

from tests.atlases import flag, pack, pack_hero, tag
from tickwire import AssetError, Atlas, Batch, Circle, Engine, Game, Room, Sprite
from tickwire.lua import eval_lua
from tickwire.protocol.driver import Join


@pytest.fixture
def load(tmp_path):
    """Opens an atlas in a new engine, which sees the files as they are now."""

    def load(name="hero.json"):
        load.engine = Engine(assets=tmp_path, crash_guard=False)
        return Atlas(load.engine.scene, name)

    return load


def watch(engine, sprite, ticks):
    """The frames shown over that many ticks of 50 ms, each with the ticks that it lasted."""
    shown = []
    for _ in range(ticks):
        engine.system_draw(0.05)
        shown.append(sprite.frame)
    return [(frame, len(list(run))) for frame, run in groupby(shown)]


def order(engine, sprite):
    return "".join(frame for frame, _ in watch(engine, sprite, 18))


@pytest.mark.parametrize("form", ["hash", "array", "phaser"])
def test_a_trimmed_and_rotated_frame_has_the_size_of_the_artists_picture(tmp_path, load, form):
    pack_hero(tmp_path / "my art", form=form, trim=True, rotate=True)
    atlas = load("my art/hero.json")
    hero = atlas.sprite("b", position=(5, 5))
    assert (atlas.frames, atlas.animations) == (tuple("abcd"), ("idle", "run", "jump"))
    assert (hero.texture, hero.size, hero.region) == ("my art/hero.png", (40, 60), (33, 1, 32, 24))
    hero.size, hero.frame = (80, 120), 2
    assert (hero.size, hero.region.x) == ((80, 120), 65)


def test_each_frame_lasts_its_own_time_and_asking_again_does_not_restart(tmp_path, load):
    pack_hero(tmp_path)
    atlas = load()
    hero = atlas.sprite("d")
    run = atlas.play(hero, "run")
    assert (hero.frame, atlas.duration("run")) == ("a", 0.35)
    load.engine.on_update.add("ask", lambda: atlas.play(hero, "run"))
    assert watch(load.engine, hero, 9) == [("a", 2), ("b", 4), ("c", 1), ("a", 2)]
    assert hero.children == (run,)


@pytest.mark.parametrize(
    ("direction", "repeat", "loop", "expected"),
    [
        ("forward", None, None, "abcabcabc"),
        ("forward", None, False, "abc"),
        ("forward", "2", None, "abcabc"),
        ("forward", "1", True, "abcabcabc"),
        ("reverse", "1", None, "cba"),
        ("pingpong", None, None, "abcbabcba"),
        ("pingpong", None, False, "abcba"),
        ("pingpong", "1", None, "abc"),
        ("pingpong", "3", None, "abcbabc"),
        ("pingpong_reverse", "2", None, "cbabc"),
    ],
)
def test_a_tag_plays_in_its_direction_as_often_as_it_says(
    tmp_path, load, direction, repeat, loop, expected
):
    pack_hero(tmp_path, tags=[tag("go", 0, 2, direction, repeat=repeat)])
    atlas = load()
    hero = atlas.sprite()
    atlas.play(hero, "go", loop=loop, fps=10)
    assert order(load.engine, hero) == expected


def test_one_animation_can_start_the_next_as_it_ends_and_show_holds_a_frame(tmp_path, load):
    pack_hero(tmp_path)
    atlas = load()
    hero = atlas.sprite()
    atlas.play(hero, "jump").on_stop = lambda: atlas.play(hero, "run")
    assert order(load.engine, hero).startswith("cdabca")
    atlas.show(hero, "d")
    assert (order(load.engine, hero), hero.children) == ("d", ())


def test_numbered_names_are_animations_in_the_order_of_their_numbers(tmp_path, load):
    names = ["walk_10.png", "walk_9.png", "tree.png", "fly/2.png", "fly/1.png", "rock1.png"]
    pack(tmp_path, [(name, flag()) for name in names])
    atlas = load()
    hero = atlas.sprite()
    atlas.play(hero, "walk")
    assert atlas.animations == ("walk", "fly")
    assert watch(load.engine, hero, 4) == [("walk_9.png", 2), ("walk_10.png", 2)]


def test_a_listed_animation_can_cross_the_sheets_of_a_multipack(tmp_path, load):
    related = {"related_multi_packs": ["more.json"]}
    pack(tmp_path, [("a", flag())], animations={"go": ["b", "a"]}, meta=related)
    pack(tmp_path, [("b", flag())], name="more", meta={"related_multi_packs": ["hero.json"]})
    atlas = load()
    hero = atlas.sprite()
    atlas.play(hero, "go")
    assert hero.texture == "more.png"
    watch(load.engine, hero, 3)
    assert hero.texture == "hero.png"


def test_tags_keep_their_frames_when_a_formatter_has_sorted_the_keys(tmp_path, load):
    pictures = [(f"hero {n}.aseprite", flag()) for n in range(11)]
    path = pack(tmp_path, pictures, tags=[tag("hit", 2, 2)])
    path.write_text(json.dumps(json.loads(path.read_text()), sort_keys=True))
    atlas = load()
    hero = atlas.sprite()
    atlas.play(hero, "hit")
    assert hero.frame == "hero 2.aseprite"


def test_frames_that_share_a_name_still_count_toward_tags(tmp_path, load):
    path = pack_hero(tmp_path)
    path.write_text(path.read_text().replace('"b"', '"a"'))
    atlas = load()
    hero = atlas.sprite()
    atlas.play(hero, "run")
    assert [frame for frame, _ in watch(load.engine, hero, 7)] == ["a", 1, "c"]


def test_a_sprites_own_frames_region_and_texture_touch_no_other_sprite(tmp_path, load):
    pack_hero(tmp_path, trim=True)
    pack_hero(tmp_path, name="villain", trim=True)
    atlas = load()
    one, other = atlas.sprite(), Batch(load.engine.scene, 3)
    atlas.show(other, "a")
    one.texture, one.frame = "villain.png", "b"
    one.add_frame("corner", (0, 0, 8, 8))
    assert (one.texture, one.size, other.texture) == ("villain.png", (40, 60), "hero.png")
    one.frame = "corner"
    assert one.size == (8, 8)
    with pytest.raises(LookupError, match="no frame 'corner'"):
        other.frame = "corner"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("image", ["hero.png", "C:\\Users\\Zoë\\hero.png", "../out/hero.png", ""])
def test_a_file_loads_as_windows_or_macos_saved_it(tmp_path, load, encoding, image):
    path = pack(tmp_path, [(unicodedata.normalize("NFD", "café"), flag())], image=image)
    path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    assert load().sprite("café").texture == "hero.png"


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda d: d.clear(), "no frames"),
        (lambda d: d["meta"].update(image="Hero.png"), "letter case"),
        (lambda d: d["meta"].update(image="../../secret.png"), "No asset '../../secret.png'"),
        (lambda d: d["frames"]["b"]["frame"].pop("w"), r"missing required field `w`.*frames\[1\]"),
        (lambda d: d["frames"]["b"]["frame"].update(x=250), "'b' lies outside 'hero.png'"),
        (lambda d: d["frames"]["b"]["frame"].update(h=999), "'b' lies outside 'hero.png'"),
        (lambda d: d["frames"]["b"]["frame"].update(y=-1), "'b' lies outside 'hero.png'"),
        (lambda d: d["frames"]["b"].update(duration=float("nan")), "duration"),
        (lambda d: d["frames"]["b"].update(triangles=[[0, 1, 2]] * 3), "'b' is packed as a poly"),
        (lambda d: d["meta"]["frameTags"][1].update(to=4), "'run' runs from frame 0 to 4"),
        (lambda d: d["meta"]["frameTags"][1].update(direction="up"), "'up'"),
        (lambda d: d["meta"]["frameTags"][1].update(repeat="65535"), "over 100,000 frames"),
        (lambda d: d["meta"]["frameTags"][1].update(name="idle"), "two tags are called 'idle'"),
        (lambda d: d.update(animations={"go": ["z"]}), "'go' shows 'z'"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(tmp_path, load, spoil, complaint):
    path = pack_hero(tmp_path)
    spoil(document := json.loads(path.read_text()))
    path.write_text(json.dumps(document))
    with pytest.raises(AssetError, match=f"'hero.json'.*{complaint}"):
        load()


@pytest.mark.parametrize(
    "data",
    [b"", b'{"frames": {', b"[]", b"\x89PNG\xff", b"[" * 100_000, b" " * (17 << 20)],
    ids=["empty", "cut", "list", "picture", "deep", "huge"],
)
def test_what_is_not_an_atlas_is_refused(tmp_path, load, data):
    (tmp_path / "hero.json").write_bytes(data)
    with pytest.raises(AssetError, match=r"atlas 'hero\.json' cannot be used"):
        load()


def test_a_wrong_name_is_met_with_the_right_one_and_leaves_nothing_behind(tmp_path, load):
    pack_hero(tmp_path)
    atlas = load()
    with pytest.raises(LookupError, match="That is an animation"):
        atlas.sprite("run")
    assert not load.engine.scene.__core__.nodes
    with pytest.raises(LookupError, match="Did you mean 'run'"):
        atlas.play(atlas.sprite(), "Run")
    with pytest.raises(TypeError, match="needs a Sprite"):
        atlas.play(Circle(load.engine.scene, 5), "run")
    with pytest.raises(TypeError, match="needs a scene first"):
        Atlas("hero.json", "hero.png")


def test_lua_plays_an_atlas_and_doriaxs_sprite_calls_work_on_it(tmp_path, load):
    pack_hero(tmp_path, trim=True)
    load()
    engine = load.engine
    source = """
        atlas = Atlas(Engine.scene, "hero.json")
        hero = atlas:createSprite("b")
        atlas:play(hero, "run", false, 20)
        return {hero, #atlas.frames, atlas.animations[2], atlas:getDuration("run")}"""
    hero, *facts = eval_lua(engine, source)
    assert isinstance(hero, Sprite) and facts == [4, "run", 0.35]
    assert watch(engine, hero, 2) == [("a", 1), ("b", 1)]
    eval_lua(engine, "hero:stopAnimation()")
    assert order(engine, hero) == "b"
    eval_lua(engine, "hero:setFrame('d')")
    assert (hero.frame, hero.size) == ("d", (40, 60))
    eval_lua(engine, "hero:startAnimation('c', 100, true)")
    assert watch(engine, hero, 2) == [(2, 2)]


@pytest.mark.parametrize("trim", [False, True])
def test_an_old_page_is_turned_away_only_by_frames_that_it_would_draw_wrongly(tmp_path, trim):
    pack_hero(tmp_path, trim=trim)
    room = Room(Game(lambda engine: Atlas(engine.scene, "hero.json").sprite(), assets=tmp_path))
    room.receive(1, Join(version=1))
    room.step(1 / 60)
    assert ("too old" in repr(room.drain())) == trim
