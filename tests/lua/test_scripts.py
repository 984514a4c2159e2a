"""Script files, written in the forms that Doriax's events page shows."""

import pytest

from tickwire import Button, Image, LuaScript, Object, Sound, Text, TimedAction, Vector2
from tickwire.errors import ScriptError


@pytest.fixture
def attach(engine, write, lua):
    """Saves `body` as the class Player, in which `heard(...)` fills `attach.heard`."""

    def attach(body, entity=None, **properties):
        write("scripts/Player.lua", f"local Player = {{}}\n{body}\nreturn Player")
        return LuaScript(entity or Object(engine.scene), "scripts/Player.lua", **properties)

    attach.heard = []
    lua("heard = ...", lambda *args: attach.heard.append(args))
    return attach


@pytest.fixture
def failures(engine):
    traces = []
    engine.crash_guard, engine.crash_handler = True, lambda tag, trace: traces.append(trace)
    return traces


def tap(engine, x, y):
    engine.system_touch_start(0, x, y)
    engine.system_touch_end(0, x, y)


def test_an_engine_event_calls_the_method_of_its_name_and_no_other(attach, engine):
    attach("""
        function Player:init() RegisterEngineEvent(self, "onUpdate") end
        function Player:onUpdate() heard(self.__name, Engine.deltatime) end
        function Player:onDraw() heard("not registered") end
    """)
    engine.system_draw(0.02)
    assert attach.heard == [("Player", 0.02)]


def test_on_touch_cancel_gets_the_pointer_and_its_last_position(attach, engine):
    attach("""
        function Player:init() RegisterEngineEvent(self, "onTouchCancel") end
        function Player:onTouchCancel(pointer, x, y) heard(pointer, x, y, Input.numTouches()) end
    """)
    engine.system_touch_start(3, 10, 20)
    engine.system_touch_move(3, 15, 25)
    engine.system_touch_cancel()
    assert attach.heard == [(3, 15, 25, 0)]


def test_a_ui_event_is_reached_by_wrapping_the_entity(attach, engine):
    body = """
        function Player:init()
            local ui = Image(self.scene, self.entity):getUIComponent()
            RegisterEvent(self, ui.onClick, "onClick")
        end
        function Player:onClick(x, y) heard(x, y) end
    """
    attach(body, Image(engine.scene, position=(100, 100), size=(50, 50)))
    tap(engine, 110, 120)
    assert attach.heard == [(10, 20)]


def test_a_button_event_is_reached_through_its_component(attach, engine):
    body = """
        function Player:init()
            local component = Button(self.scene, self.entity):getButtonComponent()
            RegisterEvent(self, component.onPress, "onPress")
        end
        function Player:onPress() heard("pressed") end
    """
    attach(body, Button(engine.scene, "Go"))
    tap(engine, 10, 10)
    assert attach.heard == [("pressed",)]


def test_action_and_sound_events_are_reached_through_their_components(attach, engine):
    body = """
        Player.properties = { { name = "sound", type = "Sound" } }
        function Player:init()
            local action = TimedAction(self.scene, self.entity)
            RegisterEvent(self, action:getActionComponent().onStop, "ring")
            RegisterEvent(self, self.sound:getSoundComponent().onStart, "rang")
            action:start()
        end
        function Player:ring() self.sound:play() end
        function Player:rang() heard(self.sound:isPlaying()) end
    """
    attach(body, TimedAction(engine.scene, duration=0.1), sound=Sound(engine.scene, "hit.wav"))
    for _ in range(4):
        engine.system_draw(0.1)
    assert attach.heard == [(True,)]


@pytest.mark.parametrize(("answer", "touches"), [("true", True), ("0", True), ("", False)])
def test_a_physics_filter_uses_what_the_method_returns(attach, engine, lua, answer, touches):
    attach(f"""
        function Player:init()
            local physics = self.scene:getPhysicsSystem()
            RegisterEvent(self, physics.shouldCollide2D, "shouldCollide")
            RegisterEvent(self, physics.beginContact2D, "onBeginContact")
        end
        function Player:shouldCollide(bodyA, shapeA, bodyB, shapeB) return {answer} end
        function Player:onBeginContact(bodyA, shapeA, bodyB, shapeB) heard(shapeA, shapeB) end
    """)
    lua("""for x = 0, 5, 5 do
            local ball = Object(scene)
            ball:setPosition(x, 0)
            local body = ball:getBody2D()
            body:createCircleShape(Vector2(0, 0), 10)
            body.type = BodyType.DYNAMIC
            body:setShapeContactEvents(true)
        end""")
    engine.system_draw(0.1)
    assert attach.heard == ([(0, 0)] if touches else [])


@pytest.mark.parametrize(("answer", "held"), [("true", True), ("", False)])
@pytest.mark.parametrize(
    ("event", "shape"),
    [
        ("preSolve2D", "it:getBody2D() body:createBoxShape(9, 9) body.shapePreSolveEvents = true"),
        ("shouldCollide3D", "it:getBody3D() body:createBoxShape(9, 9, 9)"),
    ],
)
def test_the_other_filters_use_the_methods_answer_too(
    attach, engine, lua, event, shape, answer, held
):
    attach(f"""
        function Player:init() RegisterEvent(self, scene:getPhysicsSystem().{event}, "ask") end
        function Player:ask() return {answer} end
    """)
    lua(f"for y = 0, 9, 9 do it = Object(scene) it:setPosition(0, y) body = {shape} end")
    lua("body.type = BodyType.DYNAMIC")
    for _ in range(5):
        engine.system_draw(0.1)
    assert lua("return body.position.y > 8.5") is held


def test_a_service_event_is_heard_until_the_script_ends(attach, lua):
    shop = attach("""
        function Player:init() RegisterEvent(self, AdMob.onUserEarnedReward, "onReward") end
        function Player:onReward(format, rewardType, amount) heard(rewardType, amount) end
    """)
    reward = "AdMob.onUserEarnedReward(AdMobFormat.REWARDED, 'coins', 10)"
    lua(reward)
    shop.object.destroy()
    lua(reward)
    assert attach.heard == [("coins", 10)]


def test_a_service_answers_in_the_next_frame_and_an_assigned_function_outlives_scenes(lua, engine):
    lua("""heard = {}
        WebPortal.onInitialized = function() table.insert(heard, "answer") end
        SceneManager.registerScene("Level", function() end)
        SceneManager.loadScene("Level")""")
    engine.system_draw(0.02)
    lua("""Engine.onUpdate = function() table.insert(heard, "update") end
        WebPortal.initialize()
        table.insert(heard, "returned")""")
    engine.system_draw(0.02)
    assert lua("return heard") == ["returned", "answer", "update"]


def test_a_callback_added_straight_to_a_component_outlives_its_script(attach, engine, lua):
    body = """
        function Player:init()
            local component = Button(self.scene, self.entity):getButtonComponent()
            component.onPress:add("pressed", function() heard("added") end)
            RegisterEvent(self, component.onPress, "onPress")
        end
        function Player:onPress() heard("registered") end
    """
    attach(body, Button(engine.scene, "Go")).detach()
    tap(engine, 10, 10)
    lua("Engine.clearComponentSubscriptions(scene)")
    tap(engine, 10, 10)
    assert attach.heard == [("added",)]


@pytest.mark.parametrize("kind", ["Body2D", "Body3D"])
@pytest.mark.parametrize("given", ["crate", "crate.entity", "body"])
def test_a_property_typed_as_a_body_reads_as_the_body(write, lua, kind, given):
    write("Push.lua", f'return {{ properties = {{ {{ name = "load", type = "{kind}" }} }} }}')
    lua(f"""crate = Object(scene)
        body = crate:get{kind}()
        push = Object(scene):addScript("Push.lua", {{ load = {given} }})""")
    assert lua("return push.load == body")


def test_a_custom_tag_can_be_replaced_and_removed(attach, engine, lua):
    body = """
        function Player:init() RegisterEngineEvent(self, "onUpdate", "player1_update") end
        function Player:onUpdate() heard(self.entity) end
    """
    attach(body)
    second = attach(body)
    engine.system_draw(0.02)
    assert lua('return Engine.onUpdate:remove("player1_update")')
    engine.system_draw(0.02)
    assert attach.heard == [(second.entity,)]


def test_registering_again_replaces_and_the_method_is_looked_up_once(attach, engine):
    attach("""
        function Player:init()
            RegisterEngineEvent(self, "onUpdate")
            RegisterEngineEvent(self, "onUpdate")
            self.onUpdate = function() heard("new") end
        end
        function Player:onUpdate() heard("old") end
    """)
    engine.system_draw(0.02)
    assert attach.heard == [("old",)]


def test_a_method_can_be_an_actions_easing_curve(attach, engine):
    action = TimedAction(engine.scene, duration=1)
    body = """
        function Player:init() RegisterEvent(self, Action(self.scene, self.entity).ease, "half") end
        function Player:half(time) return time / 2 end
    """
    attach(body, action)
    assert action.ease(0.5) == 0.25


def test_a_plain_table_can_register_too(lua, engine):
    lua("""hud = { name = "Hud", frames = 0 }
        function hud:onUpdate() self.frames = self.frames + 1 end
        RegisterEngineEvent(hud, "onUpdate")""")
    engine.system_draw(0.02)
    assert lua("return hud.frames") == 1
    assert engine.on_update.tags[0].startswith("Hud_")


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        ("RegisterEngineEvent()", "needs the script's table as self, not nil"),
        ("RegisterEngineEvent(self)", "needs a name as a string, not nil"),
        ("RegisterEngineEvent(self, 'onUpdat')", "no event 'onUpdat'. Did you mean 'onUpdate'"),
        ("RegisterEngineEvent(self, 'onDraw')", "Player has no method 'onDraw'"),
        ("RegisterEvent(self, Engine.onDraw, 'int')", "no method 'int'. Did you mean 'init'"),
        ("RegisterEvent(self, {}, 'init')", "needs an event, such as .*, not table"),
        ("RegisterEvent(self, self.scene, 'init')", "needs an event, such as .*, not Scene"),
        ("RegisterEvent(self, Engine.onDraw, 'init', 7)", "needs its tag as a string"),
    ],
)
def test_a_bad_registration_says_what_is_wrong(attach, call, complaint):
    with pytest.raises(ScriptError, match=f"scripts/Player.lua:2: .*{complaint}"):
        attach(f"function Player:init() {call} end")


def test_properties_take_their_defaults_or_what_is_given(attach):
    body = """Player.properties = {
        { name = "speed", displayName = "Speed", type = "float", default = 5 },
        { name = "lives", type = "int", default = 3 },
        { name = "title", type = "string" },
        { name = "armed", type = "bool", default = true },
        { name = "home", type = "vector2", default = Vector2(1, 2) },
        { name = "aim", type = "vec3", default = { 1, 2, 3 } },
        { name = "tint", type = "color4", default = { 1, 0, 0, 0.5 } },
        { name = "target", type = "Object" },
    }
    function Player:init() heard(self.aim:length() > 0, math.type(self.speed)) end"""
    script = attach(body, lives=9, armed=False, home=Vector2(7, 8))
    names = ("speed", "lives", "title", "armed", "home", "aim", "tint", "target")
    expected = [5, 9, "", False, (7, 8), (1, 2, 3), (1, 0, 0, 0.5), None]
    assert [script[name] for name in names] == expected
    assert attach.heard == [(True, "float")]


@pytest.mark.parametrize(
    ("given", "complaint"),
    [({"sped": 1}, "no property 'sped'. Did you mean 'speed'"), ({"speed": "x"}, "is a float")],
)
def test_a_bad_property_is_refused_by_name(attach, given, complaint):
    with pytest.raises(ScriptError, match=complaint):
        attach('Player.properties = { { name = "speed", type = "float" } }', **given)


def test_references_resolve_before_any_init_to_a_script_or_an_object(write, lua, engine):
    write("Door.lua", "return { open = function(self) self.opened = true end }")
    write(
        "Switch.lua",
        """
        local Switch = { properties = {
            { name = "door", type = "Door" }, { name = "sign", type = "Text" },
        } }
        function Switch:init() self.door:open(); self.sign.text = "open" end
        return Switch
        """,
    )
    sign = Text(engine.scene, name="sign")
    lua("""door = Object(scene); door.name = "door"
        Object(scene):addScript("Switch.lua", { door = door, sign = "sign" })
        door:addScript("Door.lua")""")
    assert (lua("return door:getScript('Door').opened"), sign.text) == (True, "open")


def test_each_instance_runs_the_file_afresh_and_modules_are_shared(attach, write):
    write("scripts/game/State.lua", "return { made = 0 }")
    body = """local State, own = require("game.State"), 0
        function Player:init()
            State.made, own = State.made + 1, own + 1
            heard(State.made, own)
        end"""
    attach(body)
    attach(body)
    assert attach.heard == [(1, 1), (2, 1)]


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        (None, "No Lua file 'Bad.lua'"),
        ("local Bad = {\nfunction", "Bad.lua:2: "),
        ("local Bad = {}", "must return a table: end it with `return Bad`"),
    ],
)
def test_a_file_that_does_not_load_is_reported_and_skipped(
    engine, write, failures, source, complaint
):
    if source:
        write("Bad.lua", source)
    write("Good.lua", "return { init = function(self) self.ran = true end }")
    thing = Object(engine.scene)
    LuaScript(thing, "Bad.lua")
    assert LuaScript(thing, "Good.lua")["ran"]
    assert len(failures) == 1 and complaint in failures[0]


def test_an_error_in_init_keeps_what_was_registered(attach, engine, failures):
    attach("""function Player:init() RegisterEngineEvent(self, "onUpdate"); error("oops") end
        function Player:onUpdate() heard("still here") end""")
    engine.system_draw(0.02)
    assert failures[0].startswith("scripts/Player.lua:2: oops")
    assert attach.heard == [("still here",)]


def test_lua_registers_and_loads_scenes_and_bundles(write, lua, engine):
    write(
        "Coin.lua",
        """return { onUpdate = function() end,
            init = function(self) RegisterEngineEvent(self, "onUpdate") end }""",
    )
    lua("""BundleManager.registerBundle("coin", function(scene, root)
            Object(scene, root):addScript("Coin.lua")
        end)
        SceneManager.registerScene("level", function(scene)
            level = scene
            first = BundleManager.createBundle("coin", scene)
            BundleManager.createBundle("coin", scene)
        end)
        SceneManager.registerScene("menu", function(scene) end)
        SceneManager.loadScene("level")""")
    engine.system_draw(0.02)
    assert len(engine.on_update) == 2
    assert lua("return BundleManager.destroyBundle(level, first)") is True
    assert len(engine.on_update) == 1
    lua("SceneManager.loadScene('menu')")
    engine.system_draw(0.02)
    assert (len(engine.on_update), lua("return SceneManager.currentSceneName")) == (0, "menu")


def test_python_reads_writes_and_calls_a_script_until_it_ends(attach):
    script = attach("function Player:heal(by) self.life = self.life + by; return self.life end")
    script["life"] = 2
    assert script.call("heal", 3) == 5
    script.detach()
    with pytest.raises(ScriptError, match="has ended"):
        script.call("heal", 1)


def test_a_coroutine_can_use_the_engine_and_what_it_subscribes_outlives_it(lua, engine):
    lua("""local cutscene = coroutine.wrap(function()
            hero = Sprite(scene)
            for x = 1, 2 do hero:setPosition(x, 0); coroutine.yield() end
            Engine.onUpdate = function() hero:setPosition(hero.position.x + 10, 0) end
        end)
        Engine.onUpdate = cutscene""")
    places = []
    for _ in range(5):
        engine.system_draw(0.02)
        places.append(lua("collectgarbage(); return hero").x)
    assert places == [1, 2, 2, 12, 22]
