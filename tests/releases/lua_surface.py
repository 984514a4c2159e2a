"""The lines of the surface for Lua, read from the editor's definitions and from a running state."""

import re
from collections import defaultdict

from tickwire import Engine
from tickwire.lua import definitions, eval_lua

_GLOBALS = """
local names = {}
for name, value in pairs(_G) do
  names[#names + 1] = name
  if type(value) == "table" and name:find("^%l") then
    for member in pairs(value) do names[#names + 1] = name .. "." .. member end
  end
end
return table.concat(names, " ")
"""


def lua_surface():
    lines = [*eval_lua(Engine(), _GLOBALS).split(), *_defined(definitions())]
    return [f"lua: {line}" for line in lines]


def _arguments(typed):
    """`x: number, y?: number` becomes `(x, y=nil)`."""
    names = re.findall(r"(?:^|, )(\w+\??(?=:)|\.\.\.)", typed)
    return f"({', '.join(names).replace('?', '=nil').replace('...', '*args')})"


def _defined(text):
    bases, members, owner, parameters = {}, defaultdict(lambda: defaultdict(list)), "", []
    for line in text.splitlines():
        if found := re.match(r"---@class (\w+)(?:: (\w+))?", line):
            owner, bases[found[1]] = found[1], found[2]
        elif found := re.match(r"(\w+) = \{ (.+) \}", line):
            yield from (f"{found[1]}.{member}" for member in found[2].split(", "))
        elif found := re.match(r"---@overload fun\((.*)\): ", line):
            yield owner + _arguments(found[1])
        elif found := re.match(r"---@operator ([\w()]+)", line):
            yield f"{owner} operator {re.sub(r'[()]', ' ', found[1]).strip()}"
        elif found := re.match(r"---@field (\w+) Event\|\(fun\(([^()]*)\)", line):
            members[owner][found[1]].append(f".{found[1]}{_arguments(found[2])}")
        elif found := re.match(r"---@field (\w+)", line):
            members[owner][found[1]].append(f".{found[1]}")
        elif found := re.match(r"---@param (\S+)", line):
            parameters.append(f"{found[1]}:")
        elif found := re.match(r"function (\w+)(?:([.:])(\w+))?\(", line):
            arguments, parameters = _arguments(", ".join(parameters)), []
            if found[3]:
                members[found[1]][found[3]].append(found[2] + found[3] + arguments)
            else:
                yield found[1] + arguments

    def inherited(name):
        return inherited(bases[name]) | members[name] if name else {}

    for name in bases:
        yield from (name + form for forms in inherited(name).values() for form in forms)
