from tickwire.lua import eval_lua

GAME = """
--! max_players = 2
--! canvas = [360, 640]
--! display_canvas = [1280, 720]
heard = {}
board = Engine.leaderboard("times", true)
for _, name in ipairs({ "onSettingChanged", "onGameSettingChanged" }) do
    Engine[name] = function(key) heard[#heard + 1] = key end
end
Engine.onPlayerAway = function(player)
    Engine.roomLocked = true
    player:kick("Gone")
end
Engine.onTouchStart = function()
    UserSettings.add("gems", 2)
    GameSettings.add("taps")
    board:submit(Engine.currentPlayer, 12, "Zoë")
end
"""


def test_saves_and_scores_pass_between_lua_rooms(play, write):
    first = play(write("main.lua", GAME))
    second = first.new_tab()
    first.tap(at=(5, 5))
    second.step()
    report = """
        local best, me = board:top(1)[1], Engine.currentPlayer
        return table.concat({
            table.concat(heard, "+"), UserSettings.getIntegerForKey("gems"), best.name, best.score,
            board:rank(me), tostring(best.deviceId == me.deviceId),
        }, " ")
    """
    assert eval_lua(second.engine, report) == "taps+gems 2 Zoë 12 1 true"


def test_a_lua_host_can_kick_and_lock_and_sees_the_displays_canvas(play, write):
    host = play(write("main.lua", GAME))
    host.invite(display=True)
    host.invite().background()
    assert list(host.engine.players) == [host.player] and not host.room.has_space()
    assert eval_lua(host.engine, "return Engine.displays[1].canvas.x") == 1280
