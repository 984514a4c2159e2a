"""Lua 5.4 with Doriax's names. `table/` lists the names, and `prelude/` is the sandbox."""

from tickwire.lua.editor import definitions as definitions
from tickwire.lua.program import eval_lua, run_lua
from tickwire.lua.program import load as load
from tickwire.lua.script import LuaScript

__all__ = ["LuaScript", "eval_lua", "run_lua"]
