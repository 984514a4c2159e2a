"""Nothing in Lua's library outlasts the time limit, and patterns still mean what they do in Lua."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lupa.lua54 import LuaRuntime

from tickwire import Engine, Limits
from tickwire.errors import ScriptError
from tickwire.lua import eval_lua

PIECES = [
    *"ab.^$*+-?()[]% ",
    *("%a", "%s", "%S", "%d", "%.", "()", "%1", "%2", "%b()", "%f[%w]", "%f[%W]"),
    *("[ab]", "[^a]", "[]a]", "[a-c%d]", "(a*)", "(.-)", "(%w+)", ".*", "b?"),
]
# Each could match or not, so no text is short enough for the library's own matcher.
CHOICES = "~?" * 24

EVERY_CALL = """
local text, pattern, init, replacement = ...
local function shown(ok, ...)
  if not ok then return "error" end
  local parts = table.pack(...)
  for i = 1, parts.n do parts[i] = type(parts[i]) .. " " .. tostring(parts[i]) end
  return table.concat(parts, ",")
end
local function all()
  local found = {}
  for a, b in text:gmatch(pattern, init) do found[#found + 1] = shown(true, a, b) end
  return table.concat(found, ";")
end
return table.concat({
  shown(pcall(string.find, text, pattern, init)),
  shown(pcall(string.match, text, pattern, init)),
  shown(pcall(all)),
  shown(pcall(string.gsub, text, pattern, replacement)),
  shown(pcall(string.gsub, text, pattern, { a = "A", b = false, [1] = 2.5 }, init)),
  shown(pcall(string.gsub, text, pattern, function(a, b) return b or (a ~= "a" and #"x") end)),
}, "|")
"""


def test_patterns_give_what_the_library_gives():
    engine, plain = Engine(), LuaRuntime()

    @settings(max_examples=100)
    @given(
        st.text("aab (1).", max_size=9),
        st.sampled_from(["", "^"]),
        st.lists(st.sampled_from(PIECES), max_size=5),
        st.integers(-11, 11),
        st.sampled_from(["", "<%0>", "%1%%", "%2", "%"]),
    )
    def compare(text, anchor, pieces, init, replacement):
        call = text, anchor + CHOICES + "".join(pieces), init, replacement
        assert eval_lua(engine, EVERY_CALL, *call) == plain.execute(EVERY_CALL, *call)

    compare()


@pytest.fixture
def hurried():
    engine = Engine(limits=Limits(handler_seconds=0.05))
    return lambda source: eval_lua(engine, source)


@pytest.mark.parametrize(
    "call",
    [
        'string.find(("a"):rep(60), ("a*"):rep(30) .. "b")',
        '("a"):rep(60):match(("a?"):rep(60) .. ("a"):rep(60) .. "b")',
        '("a"):rep(5000):gsub(".-.-.-.-b", "")',
        '("a"):rep(5000):gmatch("(.*)(.*)%2%1b")()',
        '("("):rep(1000000):find("%b()")',
        '("a"):rep(4000000):find(("a"):rep(2000000) .. "b")',
        "table.move({}, 1, 1 << 60, 1)",
    ],
)
def test_a_runaway_call_meets_the_time_limit_and_cannot_be_caught(hurried, call):
    with pytest.raises(ScriptError, match="ran past its time limit"):
        hurried(f"pcall(function() return {call} end)")
    assert hurried('return ("a b"):match("(%a)$")') == "b"


def test_nothing_repeated_endlessly_is_nothing(hurried):
    assert hurried('return string.rep("", 1 << 60)') == ""


def test_everyday_patterns_get_through_a_long_text(lua):
    source = """
        local text, count = ("  key = some value \\n"):rep(5000), 0
        for key, value in text:gmatch("(%w+)%s*=%s*([^\\n]*)") do count = count + #key end
        return count + #text:match("^%s*(.-)%s*$")
    """
    assert lua(source) == 3 * 5000 + 20 * 5000 - 4


def test_a_bad_argument_names_its_function(lua):
    with pytest.raises(ScriptError, match="bad argument #1 to 'match'"):
        lua('return string.match(nil, "a")')


def test_one_looping_function_on_many_objects_costs_little_more_than_one_limit():
    engine = Engine(limits=Limits(handler_seconds=0.05))
    source = """
        turns = {}
        for n = 1, 20 do
          turns[n] = 0
          local function think() while true do turns[n] = turns[n] + 1 end end
          Engine.onUpdate:add("enemy " .. n, think)
        end
        Engine.onUpdate:add("busy", function() for _ = 1, 200000 do end finished = true end)
    """
    eval_lua(engine, source)
    engine.system_draw(1 / 60)
    first, *others = (eval_lua(engine, f"return turns[{n}]") for n in range(1, 21))
    assert all(others)
    assert sum(others) < 2 * first
    assert engine.on_update.tags == ("busy",)
