-- Script instances, and the two globals with which they subscribe.
local T, python = ...

local G, fail, targets = T.globals, T.fail, T.targets

local scripts = setmetatable({}, { __mode = "k" }) -- instance -> its LuaScript

function T.instantiate(class, script)
  local instance = setmetatable({}, { __index = class })
  scripts[instance] = script
  T.keepSlotsFree()
  T.serial(instance)
  return instance
end

function T.scriptOf(instance)
  return scripts[instance]
end

-- These three may run a game's metamethods, so Python calls them through `enter`.
function T.get(t, key) return t[key] end
function T.set(t, key, value) t[key] = value end

function T.send(instance, name, ...)
  if type(instance[name]) ~= "function" then fail("the script has no method '%s'", name) end
  return instance[name](instance, ...)
end

local function methodNames(self)
  local found, meta = {}, getmetatable(self)
  local class = type(meta) == "table" and meta.__index
  for _, source in ipairs({ self, type(class) == "table" and class or nil }) do
    for key, value in next, source do
      if type(key) == "string" and type(value) == "function" then found[#found + 1] = key end
    end
  end
  table.sort(found)
  return table.concat(found, " ")
end

local function checkArguments(usage, self, name, tag)
  if G.type(self) ~= "table" then
    fail("%s needs the script's table as self, not %s", usage, T.kindOf(self))
  elseif type(name) ~= "string" then
    fail("%s needs a name as a string, not %s", usage, T.kindOf(name))
  elseif tag ~= nil and type(tag) ~= "string" then
    fail("%s needs its tag as a string, not %s", usage, T.kindOf(tag))
  end
end

local function register(self, event, name, tag)
  local method, class = self[name], self.__name or self.name
  if type(class) ~= "string" then class = "Script" end
  if type(method) ~= "function" then
    fail("%s has no method '%s'.%s", class, name, T.ask(python.suggest, name, methodNames(self)))
  end
  local script = scripts[self]
  tag = tag or ("%s_%d_%s"):format(class, T.ask(python.number, script, T.serial(self)), name)
  if targets[event] ~= nil then
    T.tell(python.register, event, tag, method, self, script)
  elseif G.type(event) == "table" and type(event.add) == "function" then
    event:add(tag, function(...) return method(self, ...) end)
  else
    fail("RegisterEvent needs an event, such as Engine.onUpdate, not %s", T.kindOf(event))
  end
end

function G.RegisterEvent(self, event, name, tag)
  checkArguments("RegisterEvent(self, event, methodName [, tag])", self, name, tag)
  register(self, event, name, tag)
end

function G.RegisterEngineEvent(self, name, tag)
  checkArguments("RegisterEngineEvent(self, name [, tag])", self, name, tag)
  register(self, T.ask(python.engineEvent, name), name, tag)
end
