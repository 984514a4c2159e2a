"""Shared rooms in Lua, and replays."""

import gc
import os
import subprocess
import sys
import weakref
from random import Random

import pytest

from tickwire import Engine
from tickwire.lua import eval_lua

TABLE = """
--! max_players = 2
--! canvas = [360, 640]
local scene = Engine.scene
QRCode(scene).name = "invitation"
log, pawns = {}, {}

for _, word in ipairs({ "Joined", "Dropped", "Resumed", "Left" }) do
    Engine["onPlayer" .. word]:add("log", function(player) log[#log + 1] = word .. player.index end)
end

Engine.onPlayerJoined = function(player)
    pawns[player] = Circle(scene)
    pawns[player].name = "pawn " .. player.index
    local hand = Scene()
    Text(hand).text = "secret " .. player.index
    player:addLayer(hand)
    player.camera = Camera(scene)
    local camera = Camera(scene, player.camera)
    camera.type = CameraType.CAMERA_UI
    camera:setPosition(-100 * player.index, 0)
end

Engine.onTouchStart = function(pointer, x, y)
    pawns[Engine.currentPlayer]:setPosition(x, y)
    UserSettings.setIntegerForKey("x", x)
end
"""

CHANCY = """
local scene, label, things = Engine.scene, Text(Engine.scene), {}
local drip = coroutine.wrap(function()
    while true do coroutine.yield(math.random(300)) end
end)
math.randomseed(os.time())

Engine.onTouchStart = function(pointer, x, y)
    for _, key in ipairs({ Sprite(scene), { x, y }, "name " .. drip(), math.random() }) do
        things[key] = drip()
    end
end

Engine.onUpdate = function()
    local order, ties = { os.clock(), tostring(things), tostring((next(things))) }, {}
    for key, n in pairs(things) do
        order[#order + 1] = n
        if type(key) == "userdata" then key:setPosition(#order, drip()) end
    end
    for i = 1, 150 do ties[i] = { rank = i % 3, id = i } end
    table.sort(ties, function(a, b) return a.rank < b.rank end)
    label.text = table.concat(order, " ") .. ties[75].id
end
"""


@pytest.fixture
def pair(play, write):
    first = play(write("main.lua", TABLE))
    return first, first.invite()


def test_the_room_shows_its_link_and_lists_players_and_displays(pair):
    first, _ = pair
    first.invite(display=True)
    room = first.engine.room
    assert first.find("invitation").text == room.join_link != ""
    told = eval_lua(first.engine, "return { Engine.roomCode, #Engine.players, #Engine.displays }")
    assert told == [room.code, 2, 1]


def test_players_come_and_go(pair):
    first, second = pair
    second.drop()
    second.restore()
    second.leave()
    expected = ["Joined0", "Joined1", "Dropped1", "Resumed1", "Left1"]
    assert eval_lua(first.engine, "return log") == expected


def test_input_and_settings_are_each_players_own(pair):
    first, second = pair
    first.press(at=(10, 20))
    second.press(at=(30, 40))
    second.press(at=(50, 60))
    first.background()
    each = """local a, b = table.unpack(Engine.players)
        return { a.input:numTouches(), b.input:numTouches(), a.hidden,
            a.settings:getIntegerForKey("x"), b.settings:getIntegerForKey("x") }"""
    assert eval_lua(first.engine, each) == [0, 2, True, 10, 50]
    assert [first.find(f"pawn {index}").x for index in (0, 1)] == [10, 50]


def test_each_player_has_their_own_camera_and_private_layer(pair):
    first, second = pair
    assert [player.locate("pawn 0") for player in pair] == [(0, 0), (100, 0)]
    assert first.find_all(text="secret 0") and not first.find_all(text="secret 1")
    assert second.find_all(text="secret 1") and not second.find_all(text="secret 0")


def test_rooms_share_no_globals_libraries_or_modules(play, write):
    write("tally.lua", "return {}")
    game = write(
        "main.lua", "n = (n or 0) + 1; table.insert(require('tally'), n); math.pi = math.pi + 1"
    )
    for engine in (play(game).engine, play(game).engine):
        assert eval_lua(engine, "return { n, #require('tally'), math.floor(math.pi) }") == [1, 1, 4]


def test_a_closed_rooms_lua_is_freed():
    engine = Engine()
    eval_lua(engine, "go = Button(Engine.scene); go.onPress = function() return go end")
    engine.system_shutdown()
    state = weakref.ref(engine.__core__.lua)
    del engine
    gc.collect()
    assert state() is None


def test_chance_follows_the_rooms_seed(play, write):
    game = write("main.lua", "roll = math.random(1 << 40)")
    a, b, c = (eval_lua(play(game, seed=seed).engine, "return roll") for seed in (1, 1, 2))
    assert a == b != c


def test_chance_table_order_and_time_replay_exactly_in_another_process(play, write, tmp_path):
    game, chance = write("main.lua", CHANCY), Random(1)
    player = play(game, seed=7)
    for _ in range(20):
        player.tap(at=(chance.uniform(0, 300), chance.uniform(0, 300)))
        player.step(3, dt=chance.uniform(0.01, 0.02))
    recording = player.room.save(tmp_path / "chancy.tickwire")
    command = [sys.executable, "-m", "tickwire", "replay", game, recording]
    environment = os.environ | {"PYTHONHASHSEED": "5"}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
    assert (done.stdout[:20], done.stderr) == ("Identical: 60 frames", "")


def test_pairs_and_next_give_numbers_then_strings_and_allow_removal(lua):
    lua("t = { 'a', 'b', z = 1, m = 1, [10] = 1, [-1] = 1, [true] = 1 }")
    order = [-1, 1, 2, 10, "m", "z", True]
    assert lua("local o = {} for k in pairs(t) do o[#o + 1] = k end return o") == order
    assert lua("local o = {} for k in next, t do o[#o + 1] = k; t[k] = nil end return o") == order
    assert lua("return next(t)") is None
