"""Mistakes in a game's Lua: each is named, and ends no more than its own handler."""

import codecs
import io
import re

import pytest

from tickwire import Engine, Limits
from tickwire.errors import ScriptError, locate
from tickwire.host.loading import load_game
from tickwire.lua import eval_lua

LITTLE_TIME = Limits(handler_seconds=0.02)
LITTLE_MEMORY = Limits(handler_seconds=30, lua_bytes=2**21)
HELLO = 'label = Text(Engine.scene)\nlabel.name = "label"\nlabel.text = [[Olá\nZoë]]\n'


def run_beside_a_counter(body, limits):
    """Run a handler for two frames. Returns its failures, and checks that the next one ran."""
    engine, failures = Engine(limits=limits), []
    engine.crash_handler = lambda tag, trace: failures.append((tag, trace))
    eval_lua(engine, f"Engine.onUpdate:add('bad', function()\n{body}\nend)")
    eval_lua(engine, "frames = 0; Engine.onUpdate:add('good', function() frames = frames + 1 end)")
    for _ in range(2):
        engine.system_update(1 / 60)
    assert (engine.on_update.tags, eval_lua(engine, "return frames")) == (("good",), 2)
    [(tag, trace)] = failures
    assert tag == "bad"
    return trace


@pytest.mark.parametrize(
    "loop",
    [
        "while true do end",
        "::again:: goto again",
        "local function f() return f() end f()",
        "while true do pcall(function() while true do end end) end",
        "local function spin() while true do end end while true do xpcall(spin, spin) end",
        "xpcall(error, function() while true do end end)",
        "coroutine.wrap(function() while true do end end)()",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "for _ in coroutine.wrap(function() while true do coroutine.yield(1) end end) do end",
        "local function f() repeat until nil end "
        "local _ <close> = setmetatable({}, { __close = f }) f()",
        "while true do local _ = Engine.deltatime end",
        "while true do pcall(load, function() while true do end end) end",
        "table.sort({ 1, 2, 3 }, function() while true do end end)",
        "local s = ('x'):rep(20000) while true do s:upper() end",
    ],
)
def test_an_endless_loop_retires_only_its_handler(loop):
    assert re.match(
        "<lua>:2: this ran past its time limit", run_beside_a_counter(loop, LITTLE_TIME)
    )


def test_an_endless_loop_in_a_served_room_leaves_another_playing(play, write):
    game = write("main.lua", HELLO + "Engine.onTouchStart = function() while true do end end")
    stuck, other = (play(game, limits=Limits(handler_seconds=0.2)) for _ in range(2))
    with play.expect_failure("time limit"):
        stuck.tap(at=(5, 5))
    other.step()
    assert (len(stuck.engine.on_touch_start), len(other.engine.on_touch_start)) == (0, 1)


def test_a_loop_that_the_watchdog_interrupts_is_still_blamed_on_its_lua_line(play, write):
    game = write("main.lua", "Engine.onUpdate = function()\n  pcall(slow)\nend")
    player = play(game, limits=Limits(handler_seconds=0.2))

    def slow():
        while True:
            pass

    eval_lua(player.engine, "slow = ...", slow)
    with play.expect_failure("main.lua:2: the handler ran past its time limit") as reports:
        player.step()
    assert ".py" not in reports[0]
    assert len(player.engine.on_update) == 0


@pytest.mark.parametrize(
    "recursion",
    [
        "local function f() return 1 + f() end f()",
        "local t = setmetatable({}, { __index = function(t, k) return t[k] end }) return t.x",
        "local function f() return coroutine.wrap(f)() end f()",
        "local function f() return ('x'):gsub('x', f) end f()",
    ],
)
def test_deep_recursion_retires_only_its_handler(recursion):
    trace = run_beside_a_counter(recursion, Limits(handler_seconds=30))
    assert "stack overflow" in trace.splitlines()[0]
    assert len(trace) < 10_000


def test_an_event_that_calls_itself_is_retired():
    engine, failures = Engine(), []
    engine.crash_handler = lambda tag, trace: failures.append(trace)
    eval_lua(engine, "Engine.onDraw = function() Engine.onDraw() end")
    engine.system_draw(1 / 60)
    assert len(engine.on_draw) == 0
    assert len(failures) == 1 and "stack overflow: events are nested" in failures[0]


@pytest.mark.parametrize(
    "greed",
    [
        "local t = {} while true do t[#t + 1] = {} end",
        "hoard = {} while true do hoard[#hoard + 1] = { 1, 2, 3 } end",
        "local s = 'x' while true do s = s .. s end",
        "return ('x'):rep(1 << 30)",
        "hoard = {} while true do pcall(function() hoard[#hoard + 1] = ('x'):rep(9999) end) end",
        "hoard = {} while true do hoard[#hoard + 1] = { Engine.players, ('x'):rep(999) } end",
        "hoard = {} coroutine.wrap(function() while true do hoard = { hoard } end end)()",
    ],
)
def test_runaway_memory_retires_only_its_handler(greed):
    trace = run_beside_a_counter(greed, LITTLE_MEMORY)
    assert "not enough memory: a room's Lua may use 2 MiB" in trace.splitlines()[0]


def test_lua_stops_with_a_message_when_its_memory_runs_out_twice():
    engine, failures = Engine(limits=LITTLE_MEMORY), []
    engine.crash_handler = lambda tag, trace: failures.append(trace)
    eval_lua(
        engine,
        """for i = 1, 3 do
            Engine.onUpdate:add("hog" .. i, function() while true do hoard = { hoard } end end)
        end""",
    )
    engine.on_update.add("python", lambda: None)
    engine.system_update(1 / 60)
    assert engine.on_update.tags == ("python",)
    assert "run out of memory twice, and has been stopped" in failures[-1]
    engine.system_shutdown()


@pytest.mark.parametrize(
    ("mistake", "complaint"),
    [
        ("sprite.postion = 1", "Sprite has no member 'postion'. Did you mean 'position'?"),
        ("sprite:setPositon(1, 2)", "no member 'setPositon'. Did you mean 'setPosition'?"),
        ("sprite:getOccluder2D()", "Sprite has no member 'getOccluder2D'."),
        ("Engine.onUpdat = print", "Engine has no member 'onUpdat'. Did you mean 'onUpdate'?"),
        ("return Input.KEY_SPCE", "Did you mean 'KEY_SPACE'?"),
        ("return Scaling.LETTERBX", "Did you mean 'LETTERBOX'?"),
        ("return Vector3():lenght()", "Vector3 has no member 'lenght'. Did you mean 'length'?"),
        ("Sprit(scene)", "Did you mean 'Sprite'?"),
        ("Terrain(scene)", "Terrain is a Doriax class that Tickwire does not have."),
        ("io.open('save.txt')", "cannot reach files"),
        ("sprite.setSize(1, 2)", "call setSize with a colon"),
        ("sprite.setPosition(1, 2)", "call setPosition with a colon"),
        (
            "sprite:setSize('wide')",
            "Sprite:setSize takes (width: number, height: number), not (string)",
        ),
        ("sprite:setPosition(1, {})", "expected a number, not a table value"),
        ("sprite:setPosition(1, 'up')", "attempt to add a 'number' with a 'string'"),
        ("sprite:setPosition(nil, 2)", "Sprite.position takes Vector3, not nil, number"),
        ("sprite:setPosition(0 / 0, 2)", "finite"),
        ("sprite.position = 5", "Sprite.position takes Vector3, not number"),
        ("sprite.entity = 5", "Sprite.entity cannot be assigned to"),
        ("sprite:setTexture('glo.png')", "Did you mean 'glow.png'?"),
        ("Sprite()", "Sprite takes (scene: Scene) or (scene: Scene, entity: Entity), not ()"),
        ("Sprite(scene, 999)", "there is no entity 999"),
        ("sprite:destroy(); sprite:setPosition(1, 2)", "was destroyed"),
        ("Engine.onUpdate = 5", "onUpdate takes a function, not number"),
        ("return Vector3() + 1", "cannot work out Vector3 + number"),
        ("require('nowhere')", "module 'nowhere' not found"),
        ("setmetatable({}, { __gc = print })", "__gc is not available"),
        ("error({})", "table: 0x"),
    ],
)
def test_a_mistake_is_named_at_its_line(lua, mistake, complaint):
    with pytest.raises(ScriptError, match=f"^<lua>:2: .*{re.escape(complaint)}"):
        lua(f"local sprite = Sprite(scene)\nlocal _ = (function() {mistake}; end)()")


def test_a_runtime_error_has_its_file_line_and_a_lua_traceback(play, write):
    write("rules.lua", "return function()\n  return nil + 1\nend")
    game = write(
        "main.lua", "local rule = require('rules')\nEngine.onUpdate = function()\n  rule()\nend"
    )
    player = play(game)
    with play.expect_failure("rules.lua:2: attempt to perform arithmetic") as reports:
        player.step()
    assert re.findall(r"\t(\S+:\d+):", reports[0]) == ["rules.lua:2", "main.lua:3"]
    assert ".py" not in reports[0]


def test_a_syntax_error_is_found_before_any_room_opens(write):
    path = write("main.lua", "x = 1\nif x = 2 then end")
    with pytest.raises(ScriptError, match=r"main\.lua:2: 'then' expected near '='") as caught:
        load_game(path)
    assert locate(caught.value) == f"{path}:2"


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("main.lua", codecs.BOM_UTF8 + HELLO.encode()),
        ("main.lua", HELLO.replace("\n", "\r\n").encode()),
        ("main.lua", b"#!/usr/bin/env lua\n" + HELLO.encode()),
        ("Zoë's game/Main.LUA", HELLO.encode()),
        ("lua/main.lua", HELLO.encode()),
    ],
    ids=["BOM", "CRLF", "shebang", "name", "lua folder"],
)
def test_a_file_as_users_save_it_gives_the_same_game(play, write, name, saved):
    folder = write(name, saved).parent
    assert play(folder.parent if folder.name == "lua" else folder).find("label").text == "Olá\nZoë"


def test_options_modules_and_line_numbers_survive_a_bom_and_crlf(play, write):
    write("lua/rules.lua", codecs.BOM_UTF8 + b"return function()\r\n\r\n  error('here')\r\nend")
    source = b"--! max_players = 3\r\n--! title = 'Three'\r\nEngine.onUpdate = require('rules')\r\n"
    game = load_game(write("main.lua", codecs.BOM_UTF8 + source))
    assert (game.max_players, game.title) == (3, "Three")
    with play.expect_failure("lua/rules.lua:3: here"):
        play(game).step()


@pytest.mark.parametrize(
    ("saved", "complaint"),
    [
        (HELLO.encode("utf-16"), "saved as UTF-16"),
        (b"\x1bLua\x54", "binary chunk"),
        (b"--! max_player = 2", "main.lua:1: there is no option 'max_player'. Did you mean"),
        (b"\n--! max_players = two", "main.lua:2: write this option as in --! max_players = 2"),
        (b"--! scaling = 'ZOOM'", "write this option as in"),
        (b"--! max_players = 0", "max_players must be a whole number from 1"),
    ],
)
def test_a_file_that_cannot_be_a_game_says_why(write, saved, complaint):
    with pytest.raises((ScriptError, ValueError), match=complaint):
        load_game(write("main.lua", saved))


def test_require_names_a_wrong_letter_case_and_a_cycle(lua, write):
    write("Enemy.lua", "return require('Enemy')")
    with pytest.raises(ScriptError, match=r"letter case differs from 'Enemy\.lua'"):
        lua("require('enemy')")
    with pytest.raises(ScriptError, match="'Enemy' requires itself"):
        lua("require('Enemy')")


def test_lua_reaches_no_file_outside_the_games_folder(engine, write):
    engine.__core__.folder = write("game/main.lua", "").parent
    outside = write("outside.lua", "return {}")
    for attempt in (
        "package.path = '../?.lua'; require('outside')",
        "package.path = ...; require('outside')",
        "Object(Engine.scene):addScript('../outside.lua')",
        "Object(Engine.scene):addScript(...)",
    ):
        with pytest.raises(ScriptError, match=r"not found|No Lua file"):
            eval_lua(engine, attempt, str(outside))


def test_lua_has_no_files_processes_or_python(lua):
    absent = "io dofile loadfile python os.execute os.getenv os.remove os.exit package.loadlib"
    for name in (*absent.split(), "debug.getinfo", "debug.sethook", "string.dump", "('').dump"):
        assert lua(f"return {name}") is None, name
    assert lua("return next(Sprite(scene)) == nil and getmetatable(scene) == false")
    with pytest.raises(TypeError, match="Lua has no counterpart of the object"):
        lua("return ...", object())


@pytest.mark.parametrize("function", ["print", "Log.print"])
def test_printing_escapes_what_the_terminal_cannot_show(lua, monkeypatch, function):
    written = io.BytesIO()
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(written, "ascii", newline="\n"))
    lua(f'{function}("Zoë")')
    assert written.getvalue() == b"Zo\\xeb\n"
