"""Particles are where their settings put them, at the time that the room's clock says."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from tickwire import Camera, Emitter, Game, Scaling
from tickwire.lua import eval_lua
from tickwire.protocol.driver import Control

RED, LIME, BLUE, WHITE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255,) * 3, (0,) * 3


@pytest.fixture
def player(phone, tmp_path):
    sheet = Image.new("RGB", (40, 40), WHITE)
    for color, box in [(RED, (0, 0, 20, 20)), (LIME, (20, 0, 40, 20)), (BLUE, (0, 20, 20, 40))]:
        sheet.paste(color, box)
    sheet.save(tmp_path / "sheet.png")

    def setup(engine):
        engine.scene.background = "black"

    shared = {"max_players": 2, "canvas": (360, 640), "scaling": Scaling.LETTERBOX}
    return phone(Game(setup, assets=tmp_path, **shared))


def picture(player):
    """The canvas, with one pixel to a unit."""
    shot = Image.open(BytesIO(player.screenshot())).convert("RGB")
    view = player.player.view
    x, y, width, height = (n * shot.width / view.screen.x for n in view.rect)
    return np.array(
        shot.resize((360, 640), Image.Resampling.NEAREST, (x, y, x + width, y + height))
    )


def colors(player, *points):
    seen = picture(player)
    return [tuple(seen[y, x].tolist()) for x, y in points]


def near(*expected):
    return [pytest.approx(color, abs=5) for color in expected]


def test_particles_follow_their_motion_their_curves_and_their_emitter(player):
    scene = player.engine.scene
    one = {"burst": 1, "lifetime": 2, "size": 6, "shape": "square"}
    Emitter(scene, position=(20, 100), velocity=(100, 0), gravity=(0, 80), color="red", **one)
    Emitter(scene, position=(20, 200), direction=0, speed=200, drag=1, color="lime", **one)
    Emitter(scene, position=(20, 220), direction=0, speed=200, speed_curve=[1, 0], **one)
    fading = {"color_curve": ["red", "blue"], "alpha_curve": {0.5: 0.5}, "size_curve": [1, 9]}
    Emitter(scene, position=(50, 300), speed=0, **fading, **one)
    turning = {"spin": 45, "rotation_curve": lambda share: 90 * share, "size_curve": [8]}
    Emitter(scene, "sheet.png", position=(150, 300), speed=0, **turning, **one)
    Emitter(scene, "sheet.png", position=(250, 300), speed=0, sheet=(2, 2), animated=True, **one)
    carried = Emitter(scene, position=(20, 400), speed=0, local=True, **one)
    left = Emitter(scene, position=(20, 420), speed=0, color="red", **one)
    left.color = "blue"
    left.burst(1, at=(60, 420))
    trail = Emitter(scene, position=(20, 450), speed=0, rate=120, lifetime=2, size=4)
    player.settle()
    for each in (carried, left, trail):
        player.engine.on_update.add(str(each), lambda it=each: setattr(it, "x", it.x + 4))
    player.step(61)
    assert colors(player, (121, 141), (148, 200), (171, 220)) == [RED, LIME, WHITE]
    assert colors(player, (62, 312), (160, 290), (250, 300)) == near((64, 0, 64), RED, BLUE)
    assert colors(player, (264, 400), (20, 420), (60, 420)) == [WHITE, RED, BLUE]
    assert picture(player)[450, 30:260].min() > 200
    left.clear()
    player.step()
    assert colors(player, (20, 420)) == [BLACK]


def test_particles_keep_the_games_time_and_every_page_agrees(player):
    engine = player.engine
    look = {"area": (300, 200), "color": ("red", "blue"), "speed": (0, 30), "lifetime": (1, 2)}
    emitter = Emitter(engine.scene, position=(180, 320), rate=400, **look)
    player.step(40)
    emitter.rate, emitter.size = 90, 14
    emitter.burst(50)

    def after(frames, of=player):
        player.step(frames)
        return picture(of)[150:500].astype(int)

    def differ(a, b):
        return (np.abs(a - b).max(axis=2) > 24).mean() > 0.002

    first = after(20)
    assert differ(first, second := after(2))
    engine.system_pause()
    assert not differ(second, after(40))
    engine.system_resume()
    assert differ(second, third := after(2))
    player.room.receive(player.player.id, Control("freeze"))
    assert not differ(third, after(10))
    assert not differ(third, after(0, of=player.invite()))


def test_no_more_than_max_particles_live_and_any_number_of_tints_is_right(player):
    scene = player.engine.scene
    row = {"velocity": (200, 0), "shape": "square", "size": 4, "lifetime": 1.5}
    Emitter(scene, position=(10, 100), rate=10, max_particles=5, **row)
    tints = Emitter(scene, "sheet.png", rate=0, speed=0, size=16, lifetime=9)
    shades = {
        (20 + n % 15 * 20, 200 + n // 15 * 20): (n % 15 * 15, n // 15 * 30, 100) for n in range(90)
    }
    for place, shade in shades.items():
        tints.color = [channel / 255 for channel in shade]
        tints.burst(1, at=place)
    player.step(80)
    lit = picture(player)[100, :, 0] > 128
    assert np.count_nonzero(lit[1:] & ~lit[:-1]) == 5
    assert colors(player, *((x + 4, y + 4) for x, y in shades)) == near(*shades.values())


def test_doriaxs_modifiers_act_on_points_and_on_a_sprites_instances(player):
    source = """
        local scene = Engine.scene
        local function once(target, x, y)
          target:setPosition(x, y)
          local p = Particles(scene)
          p.target, p.rate, p.loop = target, 0, false
          p:addBurst(0, 1)
          p:setSizeInitializer(6)
          p:start()
          return p
        end
        local p = once(Points(scene), 20, 50)
        p:setVelocityInitializer(Vector3(100, 0, 0))
        p:setVelocityModifier(0.5, 1, Vector3(0, 0, 0), Vector3(0, 100, 0), EaseType.QUAD_IN_OUT)
        p:setColorModifier(0, 1, Vector3(1, 0, 0), Vector3(0, 0, 1))
        p = once(Points(scene), 20, 200)
        p:setPositionModifier(0, 1, Vector3(), Vector3(100, 0, 0))
        p:setAccelerationModifier(1, 1.5, Vector3(0, 60, 0), Vector3(0, 60, 0))
        p:setSizeModifier(0, 1, 0, 20)
        p:addColorGradientStop(0, Vector3(0, 1, 0))
        p:setAlphaModifier(1, 3, 1, 0)

        sprite = Sprite(scene)
        sprite:setTexture("sheet.png")
        sprite:setSize(10, 10)
        sprite.pivotPreset = PivotPreset.CENTER
        sprite:addFrame(0, 0, 0.5, 0.5)
        sprite:addFrame(0, 0, 1, 0.5)
        copies = once(sprite, 200, 400)
        copies:setPositionInitializer(Vector3(50, 0, 0))
        copies:setSpriteModifier(0, 1, {0, 1})
        copies:setScaleModifier(0, 1, 1, 4)
        copies:setRotationModifier(0, 1, 0, 180)
        sprite:addInstance(-100, 0, 0)

        points = Points(scene)
        points:addPoint(Vector3(50, 500, 0), Vector4(1, 0, 0, 1), 10)
    """
    eval_lua(player.engine, source)
    player.step(120)
    assert colors(player, (70, 175), (128, 238)) == near(BLUE, (0, 127, 0))
    assert colors(player, (235, 400), (265, 400), (200, 400)) == [LIME, RED, BLACK]
    assert colors(player, (97, 397), (50, 500)) == [RED, RED]
    eval_lua(player.engine, "copies:stop() sprite:removeInstancedMesh() points:clearPoints()")
    player.step()
    assert colors(player, (235, 400), (197, 397), (50, 500)) == [BLACK, RED, BLACK]


def test_shapes_fill_their_areas_and_pictures_stay_upright_with_y_up(player):
    scene = player.engine.scene
    scene.camera = Camera(scene)
    Emitter(scene, "sheet.png", position=(300, 100), burst=1, speed=0)
    Emitter(scene, position=(100, 100), burst=900, speed=0, radius=(30, 40), size=2)
    source = """
        for n, shape in ipairs({"Sphere", "Hemisphere", "Circle", "Cone"}) do
          local points, p = Points(Engine.scene), Particles(Engine.scene)
          points:setPosition(n * 90 - 45, 400)
          p.target, p.maxParticles = points, 900
          p["set" .. shape .. "PositionInitializer"](p, 40, shape == "Cone" and 45 or 0)
          p:setSizeInitializer(2)
          p:setBursts({{time = 0, minCount = 900}})
          p:start()
        end
    """
    eval_lua(player.engine, source)
    player.step(2)
    assert colors(player, (290, 530), (290, 550), (100, 540)) == [RED, BLUE, BLACK]
    lit = picture(player)[::-1, :, 0] > 128

    def extent(x, y):
        ups, across = np.nonzero(lit[y - 50 : y + 50, x - 45 : x + 45])
        return across.min() - 45, across.max() - 45, ups.min() - 50, ups.max() - 50

    expected = [(-40, 40, -40, 40), (-40, 40, 0, 40), (-40, 40, 0, 0), (-37, 37, 3, 45)]
    assert [extent(45 + 90 * n, 400) for n in range(4)] == near(*expected)
    assert [extent(100, 100)] == near(expected[0])


def test_a_live_page_animates_between_frames_and_rests_while_paused(site, tickwire_page):
    def setup(engine):
        Emitter(engine.scene, position=(100, 100), rate=200)
        engine.on_key_down.add("pause", lambda *_: engine.system_pause())

    page = tickwire_page()
    page.goto(site(Game(setup)).url)
    page.wait_for_function("window.tickwire?.live")
    pictures = """async () => {
        const seen = new Set();
        for (let i = 0; i < 8; i++) {
          await new Promise(requestAnimationFrame);
          seen.add(tickwire.renderer.canvas.toDataURL());
        }
        return seen.size;
    }"""
    assert page.evaluate(pictures) >= 6
    page.keyboard.press("p")
    page.wait_for_function("[...tickwire.world.nodes()].every((node) => node.clock[2] === 0)")
    page.evaluate("tickwire.settled()")
    assert page.evaluate(pictures) == 1
