"""What each widget draws."""

import io

import PIL.Image

from tests.ui.blank import blank
from tickwire import Button, Game, Image, Panel, Progressbar, ProgressbarType, Scaling, Sprite
from tickwire.testing import Device

RED, GREEN, BLUE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0)


def picture(player):
    return PIL.Image.open(io.BytesIO(player.screenshot())).convert("RGB")


def test_a_nine_patch_stretches_its_middle_and_keeps_its_border(phone, tmp_path):
    art = PIL.Image.new("RGB", (30, 30), RED)
    art.paste(BLUE, (10, 10, 20, 20))
    art.save(tmp_path / "box.png")

    def setup(engine):
        Image(engine.scene, "box.png", size=(300, 120), patch_margin=10)
        Image(engine.scene, "box.png", size=(300, 120), position=(0, 200))

    game = Game(setup, canvas=(360, 640), scaling=Scaling.LETTERBOX, assets=tmp_path)
    shot = picture(phone(game))
    patched = [shot.getpixel(point) for point in [(5, 60), (30, 20), (270, 100), (295, 115)]]
    assert (patched, shot.getpixel((30, 220))) == ([RED, BLUE, BLUE, RED], RED)


def test_bars_fill_from_the_left_and_the_bottom_and_a_panel_cuts_off_its_children(player, scene):
    scene.background = "black"
    look = {"color": (0, 0, 1), "fill_color": (1, 0, 0)}
    Progressbar(scene, 0.25, size=(200, 20), **look)
    Progressbar(scene, 0.25, type=ProgressbarType.VERTICAL, position=(300, 0), **look)
    panel = Panel(scene, position=(20, 300), size=(200, 200))
    Sprite(scene, size=(400, 400), color=(0, 1, 0), parent=panel)
    shot = picture(player)
    fills = [shot.getpixel(point) for point in [(45, 10), (55, 10), (308, 155), (308, 145)]]
    assert fills == [RED, BLUE, RED, BLUE]
    assert [shot.getpixel(point) for point in [(100, 400), (230, 400)]] == [GREEN, BLACK]
    assert shot.getpixel((100, 320)) not in (GREEN, BLACK)


def test_a_button_with_no_art_has_a_look_for_each_state_and_a_label_that_reads(phone):
    player = phone(blank(), device=Device(360, 640, mobile=False))
    button = Button(player.engine.scene, "Play", position=(100, 100), color="white")
    shot = picture(player)
    assert min(shot.crop((140, 110, 220, 138)).convert("L").tobytes()) < 50
    button.color = "#4cc9f0"
    looks = [player.pixel(110, 124)]
    for change in (lambda: player.hover(button), player.mouse_down):
        change()
        looks.append(player.pixel(110, 124))
    button.disabled = True
    looks.append(player.pixel(110, 124))
    normal, hovered, pressed, disabled = map(sum, looks)
    assert hovered > normal > pressed > disabled
