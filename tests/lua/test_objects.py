"""Doriax's objects and actions, and what they become in the scene."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tickwire import Engine, Key, Sprite
from tickwire.errors import ScriptError
from tickwire.lua import eval_lua


def run(engine, seconds):
    for _ in range(round(seconds * 50)):
        engine.system_draw(0.02)


@pytest.mark.parametrize(
    "move",
    [
        "it.position = Vector3(1, 2, 3)",
        "it:setPosition(1, 2, 3)",
        "it:setPosition(Vector3(1, 2, 3))",
    ],
)
@pytest.mark.parametrize("kind", ["Sprite", "Button", "Camera"])
def test_every_spelling_of_a_move_arrives(lua, kind, move):
    made = lua(f"it = {kind}(scene); {move}; return it")
    assert (made.position, made.z, lua("return it.position")) == ((1, 2), 3, (1, 2, 3))


NUMBER = st.integers(-170, 170)
STEP = st.tuples(
    st.sampled_from(["move", "turn", "python", "read", "ask", "replace", "end"]),
    st.integers(0, 2),
    NUMBER,
)


@given(st.lists(STEP, max_size=30))
def test_poses_agree_however_lua_and_python_take_turns(steps):
    engine = Engine(crash_guard=False)
    eval_lua(
        engine, "all = { [0] = Sprite(Engine.scene), Sprite(Engine.scene), Sprite(Engine.scene) }"
    )
    eval_lua(engine, "nudge = ...", lambda sprite, x: setattr(sprite, "x", x))
    model, lines = [[0, 0, 0, 0] for _ in range(3)], []
    for verb, at, n in [*steps, ("end", 0, 0)]:
        it, pose = f"all[{at}]", model[at]
        if verb == "move":
            pose[:3] = n, n + 1, n % 3
            lines.append(f"{it}:setPosition({n}, {n + 1}, {n % 3})")
        elif verb == "turn":
            pose[3] = n
            lines.append(f"{it}:setRotation(0, 0, {n})")
        elif verb == "python":
            pose[0] = n
            lines.append(f"nudge({it}, {n})")
        elif verb == "read":
            lines.append(f"assert({it}.position == Vector3({pose[0]}, {pose[1]}, {pose[2]}))")
            lines.append(f"assert(math.abs({it}.rotation:getRoll() - {pose[3]}) < 1e-6)")
        elif verb == "ask":
            lines.append("local _ = Engine.deltatime")
        elif verb == "replace":
            pose[:] = 0, 0, 0, 0
            lines.append(f"{it}:destroy(); {it} = Sprite(Engine.scene)")
        else:
            sprites = eval_lua(engine, "\n".join([*lines, "return { all[0], all[1], all[2] }"]))
            assert [[s.x, s.y, s.z, s.rotation] for s in sprites] == model
            lines.clear()


def test_more_moves_than_fit_one_crossing_all_arrive(lua):
    sprites = lua("""all = {}
        for i = 1, 1200 do all[i] = Sprite(scene) end
        for _ = 1, 2 do
            for i, sprite in ipairs(all) do sprite.position = sprite.position + Vector3(i, 0, 0) end
        end
        return all""")
    assert [sprite.x for sprite in sprites] == list(range(2, 2401, 2))


def test_a_move_made_before_an_error_still_arrives(lua, engine):
    engine.crash_guard = True
    sprite = lua(
        """it = Sprite(scene)
        Engine.onUpdate = function() it:setPosition(5, 6); error() end
        return it"""
    )
    engine.system_draw(0.02)
    assert sprite.position == (5, 6)


def test_an_entity_has_one_handle_and_outlives_it(lua, engine):
    sprite = Sprite(engine.scene, name="hero")
    assert lua("return Object(scene, scene:findEntity('hero')) == ...", sprite)
    lua("Sprite(scene).name = 'dropped'; collectgarbage()")
    assert engine.scene.find("dropped").alive
    assert lua("return scene:findEntity('nobody') == NULL_ENTITY")


def test_wrapping_a_destroyed_entity_fails_however_often_it_worked(lua):
    lua("id = Sprite(scene).entity; assert(Object(scene, id) == Object(scene, id))")
    with pytest.raises(ScriptError, match="it may have been destroyed"):
        lua("scene:destroyEntity(id); Object(scene, id)")


def test_a_flag_is_set_by_luas_truth(lua):
    shown = "it = Sprite(scene); it.visible = ...; return it.visible"
    assert [lua(shown, value) for value in (0, [], None, False)] == [True, True, False, False]


def test_radians_apply_everywhere_once_degrees_are_off(lua):
    sprite = lua(
        """Engine.useDegrees = false
        it = Sprite(scene); it:setRotation(0, 0, math.pi / 2); return it"""
    )
    assert sprite.rotation == pytest.approx(90)
    assert lua("return it.rotation:getRoll()") == pytest.approx(
        lua("return Angle.degToDefault(90)")
    )


def test_half_a_turn_about_y_mirrors_a_sprite(lua):
    sprite = lua("it = Sprite(scene); it:setScale(2); it:setRotation(0, 180, 0); return it")
    assert (*sprite.scale, sprite.rotation) == pytest.approx((-2, 2, 0))
    lua("it:setRotation(0, 0, 0)")
    assert sprite.scale == (2, 2)


def test_a_sprites_pivot_is_its_bottom_left_under_either_camera(lua, engine):
    sprite = lua("return Sprite(scene)")
    assert sprite.pivot == (0, 1)
    lua("scene.camera = Camera(scene).entity")
    engine.system_draw(0.02)
    assert sprite.pivot == (0, 0)


@pytest.mark.parametrize("kind", ["Sprite", "Image"])
def test_a_box_takes_its_textures_size_only_until_it_is_given_one(lua, kind):
    assert lua(f"it = {kind}(scene); it:setTexture('asset://glow.png'); return it.width") == 96
    assert (
        lua(f"it = {kind}(scene); it:setSize(32, 32); it:setTexture('glow.png'); return it.width")
        == 32
    )


def test_frames_may_be_fractions_and_animate_by_number(lua, engine):
    sprite = lua("""it = Sprite(scene)
        for i = 0, 3 do it:addFrame(i, "walk" .. i, Rect(i / 4, 0, 1 / 4, 1)) end
        it:setTexture("glow.png")
        it:setFrame("walk1")
        return it""")
    assert sprite.region == (24, 0, 24, 96)
    lua("it:startAnimation(0, 3, 100, false)")
    run(engine, 1)
    assert sprite.region == (72, 0, 24, 96)
    lua("it:setTextureRect(0.5, 0.5, 0.25, 0.25)")
    assert sprite.region == (48, 48, 24, 24)


def test_a_polygons_vertices_are_a_triangle_strip(lua):
    square = lua("""it = Polygon(scene)
        it:addVertex(0, 0); it:addVertex(9, 0); it:addVertex(Vector3(0, 9, 0)); it:addVertex(9, 9)
        return it""")
    assert square.points == ((0, 0), (0, 9), (9, 9), (9, 0))


def test_lines_keep_their_own_colours(lua):
    lines = lua("""it = Lines(scene)
        it:addLine(Vector3(0, 0, 0), Vector3(1, 0, 0), Vector4(1, 0, 0, 1))
        it:addLine(Vector3(0, 5, 0), Vector3(1, 5, 0), Vector4(0, 0, 1, 1))
        return it""")
    drawn = [(pen.color[:3], pen.points) for pen in (lines, *lines.children)]
    assert drawn == [((1, 0, 0), ((0, 0), (1, 0))), ((0, 0, 1), ((0, 5), (1, 5)))]
    lua("it:removeLine(0)")
    assert (lines.color[:3], lines.children) == ((0, 0, 1), ())


def test_three_numbers_of_colour_keep_the_alpha(lua):
    assert lua("it = Text(scene); it.alpha = 0.5; it:setColor(1, 0, 0); return it.color") == (
        1,
        0,
        0,
        0.5,
    )


def test_anchors_and_containers_place_widgets(lua, engine):
    panel, second = lua("""panel = Image(scene)
        panel.anchorPreset = AnchorPreset.CENTER
        panel:setSize(400, 300)
        local list = Container(scene)
        list.type = ContainerType.VERTICAL
        for i = 1, 2 do
            item = Button(scene)
            list:addChild(item)
            item.label = "Item " .. i
        end
        return { panel, item }""")
    engine.system_draw(0.02)
    assert panel.position == engine.canvas_size / 2 - (200, 150)
    assert (second.label, second.y >= second.height) == ("Item 2", True)


@pytest.mark.parametrize(
    ("kind", "ends", "read", "halfway"),
    [
        ("Position", "Vector3(0, 0, 0), Vector3(10, 20, 0)", "it.position", (5, 10, 0)),
        ("Rotation", "Quaternion(), Quaternion(0, 0, 90)", "it.rotation:getRoll()", 45),
        ("Scale", "Vector3(1, 1, 1), Vector3(3, 3, 1)", "it.scale", (2, 2, 1)),
        ("Color", "Vector4(0, 0, 0, 1), Vector4(1, 1, 0, 1)", "it.color", (0.5, 0.5, 0, 1)),
        ("Color", "Vector3(0, 0, 0), Vector3(1, 1, 0)", "it.color", (0.5, 0.5, 0, 1)),
        ("Alpha", "1, 0", "it.alpha", 0.5),
    ],
)
def test_an_action_takes_its_target_halfway_in_half_the_time(
    lua, engine, kind, ends, read, halfway
):
    lua(f"""it, action = Sprite(scene), {kind}Action(scene)
        action.target = it.entity
        action:setAction({ends}, 2, false)
        action:start()""")
    run(engine, 1)
    assert lua(f"return {read}") == pytest.approx(halfway, rel=0.03)


def test_a_timeline_plays_its_actions_and_reports_its_end(lua, engine):
    lua("""it, move, timeline = Sprite(scene), PositionAction(scene), Animation(scene)
        move:setAction(Vector3(0, 0, 0), Vector3(8, 0, 0), 0.2)
        move:setFunctionType(EaseType.QUAD_OUT)
        timeline:addActionFrame(0.2, move.entity, it.entity)
        timeline:getActionComponent().onStop = function() ended = it.position.x end
        timeline:start()""")
    run(engine, 0.1)
    assert lua("return it.position.x") == 0
    run(engine, 0.5)
    assert lua("return ended") == 8


def test_a_tween_takes_lua_names_and_values(lua, engine):
    sprite = lua("""it = Sprite(scene)
        it:tween(0.1, { position = Vector3(4, 5, 0), opacity = 0.5, cornerRadius = 3, rotation = 30,
            color = Vector4(1, 0, 0, 1), ease = EaseType.BACK_OUT,
            done = function() done = true end })
        return it""")
    run(engine, 0.2)
    shown = (*sprite.position, sprite.alpha, sprite.corner_radius, sprite.rotation, *sprite.color)
    assert shown == pytest.approx((4, 5, 0.5, 3, 30, 1, 0, 0, 1))
    assert lua("return done")


def test_the_audio_system_scales_pauses_and_resumes_every_sound(lua, engine):
    early, late = lua("""function loop(volume)
            local sound = Sound(scene)
            sound:loadSound("hit.wav")
            sound.volume, sound.looping = volume, true
            return sound
        end
        early = loop(0.8); early:play()
        AudioSystem.globalVolume = 0.5
        return { early, loop(1) }""")
    assert (early.volume, late.volume, lua("return early.volume")) == (0.4, 0.5, 0.8)
    states = []
    for verb in ("resumeAll", "pauseAll", "resumeAll", "stopAll"):
        lua(f"AudioSystem.{verb}()")
        run(engine, 0.02)
        states.append(early.state.name)
    assert (states, late.is_stopped) == (["PLAYING", "PAUSED", "PLAYING", "STOPPED"], True)


def test_input_is_polled_with_doriaxs_constants(lua, engine):
    engine.system_key_down(Key.SPACE, False, 0)
    engine.system_touch_start(0, 3, 4)
    assert lua("return Input.isKeyPressed(Input.KEY_SPACE) and not Input.isKeyPressed(Input.KEY_0)")
    assert (
        lua("return { Input.getTouchPosition(0), Input.getTouches()[1].position }") == [(3, 4)] * 2
    )


def test_typed_characters_arrive_as_strings(lua, engine):
    lua("Engine.onCharInput = function(character) typed = character end")
    engine.system_char_input(ord("ë"))
    assert lua("return typed") == "ë"


@pytest.mark.parametrize(
    ("kind", "value", "zero"),
    [
        ("Bool", "true", "false"),
        ("Integer", "55", "0"),
        ("Long", "5454545454545454545", "0"),
        ("Double", "0.1", "0"),
        ("String", "'Zoë'", "''"),
        ("Data", r"'\0\255'", "''"),
    ],
)
def test_a_setting_is_there_on_the_next_visit_until_removed(play, write, kind, value, zero):
    first = play(write("main.lua", ""))
    eval_lua(first.engine, f"UserSettings.set{kind}ForKey('k', {value})")
    again = first.revisit().engine
    assert eval_lua(again, f"return System.get{kind}ForKey('k', {zero}) == {value}")
    assert eval_lua(
        again, f"UserSettings.removeKey('k'); return UserSettings.get{kind}ForKey('k') == {zero}"
    )


@pytest.mark.parametrize(
    ("sum_", "result"),
    [
        ("Vector2(1, 2) + Vector2(3, 4) * 2", (7, 10)),
        ("2 * -Vector3(1, 2, 3) - Vector3.UNIT_X / 2", (-2.5, -4, -6)),
        ("Vector4(Vector3(1, 2, 3), 4) * Vector4(2, 2, 2, 0)", (2, 4, 6, 0)),
        ("Vector3(3, 0, 4):normalized()", (0.6, 0, 0.8)),
        ("Vector3.UNIT_X:crossProduct(Vector3.UNIT_Y)", (0, 0, 1)),
        ("Vector3.ZERO:moveTowards(Vector3(0, 9, 0), 2)", (0, 2, 0)),
        ("Vector2(1, -1):reflect(Vector2.UNIT_Y)", (1, 1)),
        ("Vector2(1, 2) == Vector2(1, 2) and Vector2(0, 0) < Vector2(1, 1)", True),
        ("Quaternion(0, 0, 90) * Vector3.UNIT_X", (0, 1, 0)),
        ("(Quaternion(90, Vector3.UNIT_Y) * Quaternion(0, 90, 0)):xAxis()", (-1, 0, 0)),
        ("Quaternion(10, 20, 30):getEulerAngles()", (10, 20, 30)),
        ("Quaternion.slerp(0.25, Quaternion.IDENTITY, Quaternion(0, 0, 80)):getRoll()", 20),
        ("Quaternion(10, 20, 30) * Quaternion(10, 20, 30):inverse()", (1, 0, 0, 0)),
        ("Rect(64, 0, 32, 32):contains(Vector2(70, 10))", True),
        ("Rect(0, 0, 9, 9):fitOnRect(Rect(5, 5, 9, 9))", (5, 5, 4, 4)),
        ("Color.linearTosRGB(Color.sRGBToLinear(Vector3(1, 0.5, 0)))", (1, 0.5, 0)),
        ("Ease.easeInOutQuad(0.25)", 0.125),
    ],
)
def test_values_do_their_sums(lua, sum_, result):
    assert lua(f"return {sum_}") == pytest.approx(result, abs=1e-9)


@pytest.mark.parametrize("kind", ["Sprite", "Shape"])
def test_a_child_casts_rays_from_its_world_position_and_hides_with_its_parent(lua, kind):
    lua(f"""parent, child = Object(scene), {kind}(scene)
        parent:addChild(child)
        parent:setPosition(1, 2, 3)
        child:setPosition(10, 0, 0)""")
    assert lua("return child:getRay(Vector3(0, -4, 0)):getPoint(0.5)") == (11, 0, 3)
    assert lua("return child.visibleInHierarchy")
    assert lua("parent.visible = false return child.visible and not child:isVisibleInHierarchy()")


@pytest.mark.parametrize(
    ("kind", "getter", "color"),
    [
        ("Progressbar", "getFillObject", "fillColor"),
        ("Scrollbar", "getBarObject", "barColor"),
        ("Panel", "getHeaderImageObject", "headerColor"),
    ],
)
def test_a_widgets_part_is_painted_through_its_own_handle(lua, kind, getter, color):
    lua(f"it = {kind}(scene) part = it:{getter}() part.alpha = 0.5 part:setColor(1, 0, 0)")
    assert lua(f"return it.{color}") == lua("return part.color") == (1, 0, 0, 0.5)


def test_render_settings_are_kept_for_each_scene_and_body(lua):
    lua("""scene.shadowQuality = ShadowQuality.HIGH
        body = Shape(scene):getBody3D()
        body.buoyancy = 2""")
    assert lua("return scene.shadowQuality == ShadowQuality.HIGH and body.buoyancy == 2")
    assert lua("return Scene().shadowQuality == ShadowQuality.LOW")


def test_a_quaternions_log_is_its_axis_times_half_its_angle_and_exp_undoes_it(lua):
    assert lua("return Quaternion(0, 0, math.deg(1)):log()") == pytest.approx((0, 0, 0, 0.5))
    turn = "Quaternion(10, 20, 30)"
    assert lua(f"return {turn}:log():exp()") == pytest.approx(lua(f"return {turn}"))
    assert lua("return Quaternion():log():exp() == Quaternion()")
