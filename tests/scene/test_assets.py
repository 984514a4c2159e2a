import unicodedata

import pytest
from PIL import Image

from tickwire import AssetError, Engine, Sprite, Text


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "art").mkdir()
    Image.new("RGB", (40, 20)).save(tmp_path / "art/Hero.png")
    return tmp_path


def test_a_sprite_takes_the_size_of_its_texture_or_frame_until_it_is_given_one(folder):
    hero = Sprite(Engine(assets=folder).scene, "art/Hero.png")
    assert hero.size == (40, 20)
    hero.slice_sheet(4, 2)
    hero.frame = 5
    assert (hero.region, hero.size) == ((10, 10, 10, 10), (10, 10))
    hero.size = (64, 64)
    hero.frame = None
    assert hero.size == (64, 64)
    with pytest.raises(LookupError, match="no frame 'walk'"):
        hero.frame = "walk"


def test_a_name_saved_on_a_mac_or_typed_on_windows_is_found(folder):
    Image.new("RGB", (1, 2)).save(folder / "art" / unicodedata.normalize("NFD", "mon héros.PNG"))
    assert Sprite(Engine(assets=folder).scene, "art\\mon héros.PNG").size == (1, 2)


@pytest.mark.parametrize(("name", "size"), [("photo.jpg", (20, 40)), ("photo.webp", (40, 20))])
def test_a_photo_is_measured_the_way_up_that_browsers_show_it(folder, name, size):
    turned = Image.Exif()
    turned[0x0112] = 6
    Image.new("RGB", (40, 20)).save(folder / name, exif=turned)
    assert Sprite(Engine(assets=folder).scene, name).size == size


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("art/hero.png", "letter case differs from 'art/Hero.png'"),
        ("Hero.png", "Did you mean 'art/Hero.png'"),
        ("../art/Hero.png", "No asset"),
        ("cut.png", "cut.png is damaged"),
        ("notes.png", "not a PNG"),
    ],
)
def test_a_bad_texture_names_the_cause(folder, name, complaint):
    (folder / "cut.png").write_bytes((folder / "art/Hero.png").read_bytes()[:45])
    (folder / "notes.png").write_text("not a picture")
    with pytest.raises(AssetError, match=complaint):
        Sprite(Engine(assets=folder).scene, name)


def test_a_missing_font_is_refused_and_the_old_one_stays():
    text = Text(Engine().scene, font="serif")
    with pytest.raises(AssetError, match=r"gone\.ttf"):
        text.font = "gone.ttf"
    assert text.font == "serif"
