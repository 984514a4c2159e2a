import pytest

from tickwire import (
    Body3D,
    Button,
    Camera3D,
    Game,
    Light,
    LightType,
    Object3D,
    Primitive,
    Quaternion,
    Scaling,
    Sprite,
    Text,
)

BLACK, RED, GREEN, BLUE = (0, 0, 0), (255, 0, 0), (0, 255, 0), (0, 0, 255)


def empty_space(engine):
    engine.scene.background = "black"
    engine.scene.camera = Camera3D(engine.scene, position=(0, 0, 10), target=(0, 0, 0))


SPACE = Game(empty_space, canvas=(360, 480), scaling=Scaling.LETTERBOX)


def glowing(scene, color, **options):
    made = Primitive(scene, color=color, **options)
    made.receive_lights = False
    return made


def seen(player, *points):
    player.settle()
    return [player.pixel(*player.engine.scene.camera.to_canvas(point)) for point in points]


def test_each_form_is_drawn_where_the_server_says_and_nearer_ones_in_front(phone):
    player = phone(SPACE)
    scene = player.engine.scene
    scene.camera.position = (1, 1, 10)
    group = Object3D(scene, position=(-2, 4, 0), rotation=(0, 0, -90), scale=2)
    glowing(scene, "red", parent=group, position=(0.5, 0, 0)).create_box(0.2, 1, 0.2)
    glowing(scene, "lime", position=(2, 3, 0)).create_sphere(0.8)
    glowing(scene, "blue", position=(2, 3, -2)).create_wall(4, 4)
    glowing(scene, "red", position=(-2, 0, 0)).create_cylinder(1, 2, top_radius=0)
    glowing(scene, "lime", position=(2, -1, 0), rotation=(90, 0, 0)).create_torus(1, 0.2)
    glowing(scene, "blue", position=(-2, -3, 0)).create_capsule(0.5, 1)
    wedge = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, -0.2)]
    glowing(scene, "red", position=(2, -4, 0), scale=(-1, 1, 1)).create_convex_hull(wedge)
    expected = {
        (-2.9, 3, 0): RED,
        (-2, 3.6, 0): BLACK,
        (2.7, 3, 0): GREEN,
        (2.7, 3.7, 0): BLUE,
        (-2.7, -0.8, 0): RED,
        (-2.7, 0.8, 0): BLACK,
        (3, -1, 0): GREEN,
        (2, -1, 0): BLACK,
        (-2, -2.1, 0): BLUE,
        (1.7, -3.7, 0): RED,
        (2.3, -3.7, 0): BLACK,
    }
    assert dict(zip(expected, seen(player, *expected), strict=True)) == expected
    group.visible = False
    assert seen(player, (-2.9, 3, 0)) == [BLACK]


def test_lights_shade_and_shadow_a_wall(phone):
    player = phone(SPACE)
    scene = player.engine.scene
    Primitive(scene).create_wall(20, 20).shine = 0
    Primitive(scene, position=(-2, 3, 2))
    Light(scene, LightType.AMBIENT, intensity=0)
    Light(scene, direction=(1, 0, -1), color="red", shadows=True)
    Light(scene, LightType.POINT, position=(-2, -3, 0.5), color="lime").range = 2
    Light(scene, LightType.SPOT, position=(2, -3, 2), direction=(0, 0, -1), color="blue")
    sunny, shaded, lamp, beam, beside = seen(
        player, (0, 0, 0), (0, 3, 0), (-2, -3, 0), (2, -3, 0), (2, -1.8, 0)
    )
    assert sunny == beside == pytest.approx((255 * 0.5 ** (0.5 / 2.2), 0, 0), abs=2)
    assert shaded == BLACK
    assert lamp[1] > 150 > lamp[2]
    assert beam[2] > 150 > beam[1]


def test_flat_objects_lie_on_top_and_the_one_canvas_takes_input(phone):
    player = phone(SPACE)
    scene, heard = player.engine.scene, []
    glowing(scene, "red", position=(0, 0, 5), scale=(20, 20, 1))
    glowing(scene, "blue", position=(0, 0, 7), alpha=0.5)
    Sprite(scene, color="lime", size=(50, 50))
    Text(scene, "Score", position=(100, 10))
    Button(scene, "Go", position=(100, 400)).on_click.add("go", lambda x, y: heard.append("click"))
    player.engine.on_touch_start.add("touch", lambda pointer, x, y: heard.append((x, y)))
    player.settle()
    assert [player.pixel(25, 25), player.pixel(25, 75)] == [GREEN, RED]
    assert player.pixel(180, 240) == pytest.approx((128, 0, 128), abs=2)
    player.tap(text="Go")
    player.tap(at=(180, 240))
    assert heard == ["click", (180, 240)]
    assert player.page.locator("canvas").count() == player.page.get_by_text("Score").count() == 1


def test_only_a_3d_game_loads_the_module_and_a_lost_context_comes_back(phone):
    player = phone(Game(lambda engine: None, canvas=(360, 480), scaling=Scaling.LETTERBOX))
    page = player.page
    loaded = "performance.getEntriesByType('resource').some(({name}) => name.includes('/space/'))"
    assert not page.evaluate(loaded)
    page.evaluate("""() => {
        const { getContext } = HTMLCanvasElement.prototype;
        HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
            const context = getContext.call(this, kind, ...rest);
            if (kind === "webgl2") window.gl = context;
            return context;
        };
    }""")
    empty_space(player.engine)
    glowing(player.engine.scene, "red")
    assert seen(player, (0, 0, 0)) == [RED]
    assert page.evaluate(loaded)

    page.evaluate("""async () => {
        const next = (type) => new Promise((done) => gl.canvas.addEventListener(type, done));
        const control = gl.getExtension("WEBGL_lose_context");
        control.loseContext();
        await next("webglcontextlost");
        setTimeout(() => control.restoreContext());
        await next("webglcontextrestored");
    }""")
    glowing(player.engine.scene, "blue", position=(2, 0, 0))
    assert seen(player, (0, 0, 0), (2, 0, 0)) == [RED, BLUE]


def test_a_browser_without_webgl_says_so(phone):
    player = phone(Game(lambda engine: None))
    player.page.evaluate("""() => {
        HTMLCanvasElement.prototype.getContext = () => null;
        CanvasRenderingContext2D.prototype.fillText = (text) => (window.written = text);
    }""")
    empty_space(player.engine)
    player.settle()
    assert "WebGL 2" in player.page.evaluate("written")


def test_lua_draws_through_a_perspective_camera_and_a_tilted_plain_object(phone, tmp_path):
    (tmp_path / "main.lua").write_text("""
        local scene = Engine.scene
        scene.backgroundColor = "black"
        local camera, arm, tip = Camera(scene), Object(scene), Shape(scene)
        camera:setPerspective(60, 1, 0.1, 100)
        camera:setPosition(0, 0, 10)
        camera:activate()
        arm:setRotation(0, 90, 0)
        arm:setScale(1, 1, 2)
        arm:addChild(tip)
        tip:setPosition(0, 0, 1)
        tip.name, tip.color, tip.receiveLights = "tip", "red", false
    """)
    player = phone(tmp_path / "main.lua", device="landscape")
    tip, middle = player.locate("tip"), player.engine.canvas_size / 2
    assert tip.x > middle.x + 20
    assert [player.pixel(*tip), player.pixel(*middle)] == [RED, BLACK]


def test_collider_outlines_can_be_switched_on_and_off(phone):
    player = phone(SPACE)
    scene = player.engine.scene
    hidden = Object3D(scene, position=(1, 0, 0), scale=2, visible=False)
    Body3D(hidden).create_box_shape(1, 1, 1, position=(0, 1, 0))

    def green_at_the_edge():
        player.step()
        x, y = scene.camera.to_canvas((2, 2, 1))
        return max(player.pixel(x + dx, y)[1] for dx in (-1, 0, 1)) > 80

    assert not green_at_the_edge()
    scene.physics.show_colliders = True
    assert green_at_the_edge()
    scene.physics.show_colliders = False
    assert not green_at_the_edge()


def test_on_a_jittery_link_poses_blend_toward_the_next_frame_but_jumps_do_not(play, phone):
    box = Primitive(play(SPACE).engine.scene)
    poses = []
    for x, degrees in ((0, 0), (2, 80), (50, 80)):
        box.position, box.rotation = (x, 0, 0), (0, degrees, 0)
        poses.append(list(box.__core__.encode("at")))
    near, far = phone(Game(lambda engine: None)).page.evaluate(
        """async (poses) => {
            const { survey } = await import("./src/space/survey.js");
            const [at, ...next] = poses.map((bytes) => new Uint8Array(bytes).buffer);
            const box = { id: 1, at, scale: [1, 1, 1], visible: true, alpha: 1, color: 255 };
            const scene = { id: 7, nodes: new Map([[1, box]]) };
            return next.map((at) => {
                const frame = { patches: [{ scene: 7, nodes: { 1: { at } } }] };
                return survey(scene, box, { frame, share: 0.5 }).solids[0].placement;
            });
        }""",
        poses,
    )
    assert (near["position"], far["position"]) == ([1, 0, 0], [0, 0, 0])
    assert near["rotation"] == pytest.approx(Quaternion.from_euler(0, 40, 0), abs=1e-3)
