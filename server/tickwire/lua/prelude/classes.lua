-- Tables that stand for Python's objects and classes. Each member is looked up in the binding
-- table on first use. The Python objects themselves stay here, out of a game's reach.
local T, python = ...

local ask, tell, fail = T.ask, T.tell, T.fail
local getmetatable, rawset, type = debug.getmetatable, rawset, type

local targets = setmetatable({}, { __mode = "k" }) -- proxy -> Python object
local proxies = setmetatable({}, { __mode = "k" }) -- Python object -> proxy
local names = {} -- global class table -> name
local metatables = {}
T.targets = targets

-- Wrappers that keep a member inside Lua when they can. See poses.lua.
T.shortcuts = {}

local function lookUp(...)
  T.keepSlotsFree()
  return ask(...)
end

local function shortened(name, slow)
  return name and T.shortcuts[name](slow) or slow
end

local function method(class, key, action)
  return function(self, ...)
    local target = targets[self]
    if target == nil then fail("call %s with a colon, as in %s:%s(...)", key, class, key) end
    return tell(action, target, ...)
  end
end

local function metatableOf(class)
  local methods, getters, setters, hot = {}, {}, {}, {}
  local meta = { __name = class, __metatable = false }

  function meta.__index(self, key)
    local found = methods[key]
    if found then
      -- Finding it in the proxy next time saves this call, at the price of a little memory.
      if hot[key] then rawset(self, key, found) end
      return found
    end
    found = getters[key]
    if found then return found(self) end
    local kind, action, shortcut = lookUp(python.reader, class, false, key)
    if kind == "method" then
      methods[key], hot[key] = shortened(shortcut, method(class, key, action)), shortcut
    else
      getters[key] = shortened(shortcut, function(proxy) return ask(action, targets[proxy]) end)
    end
    return self[key]
  end

  function meta.__newindex(self, key, value)
    local set = setters[key]
    if not set then
      local action, shortcut = lookUp(python.writer, class, false, key)
      set = shortened(shortcut, function(proxy, new) tell(action, targets[proxy], new) end)
      setters[key] = set
    end
    set(self, value)
  end

  function meta.__call(self, ...) return self:call(...) end
  function meta.__tostring(self) return (ask(python.show, targets[self])) end

  T.native[meta], metatables[class] = true, meta
  return meta
end

function T.proxy(target, class)
  local proxy = proxies[target]
  if not proxy then
    T.keepSlotsFree()
    proxy = setmetatable({}, metatables[class] or metatableOf(class))
    targets[proxy], proxies[target] = target, proxy
  end
  return proxy
end

local staticGetters, staticSetters = {}, {}
local CLASS = { __metatable = false }

function CLASS.__index(class, key)
  local getters = staticGetters[class]
  local get = getters and getters[key]
  if get then return (ask(get, nil)) end
  local kind, action = lookUp(python.reader, names[class], true, key)
  if kind == "constant" then
    rawset(class, key, action)
  elseif kind == "method" then
    rawset(class, key, function(...)
      -- A colon for a dot does no harm.
      if ... == class then return tell(action, nil, select(2, ...)) end
      return tell(action, nil, ...)
    end)
  else
    staticGetters[class] = getters or {}
    staticGetters[class][key] = action
  end
  return class[key]
end

function CLASS.__newindex(class, key, value)
  local setters = staticSetters[class] or {}
  staticSetters[class] = setters
  setters[key] = setters[key] or lookUp(python.writer, names[class], true, key)
  tell(setters[key], nil, value)
end

-- Scripts call `Object(self.scene, self.entity)` in every frame, so the answer is remembered.
T.entities = {} -- id -> proxy, while the entity lives
local wrappedAs = setmetatable({}, { __mode = "k" }) -- proxy -> the class that gave it last

function CLASS.__call(class, ...)
  local _, id = ...
  local known = id and T.entities[id]
  if known and wrappedAs[known] == class then return known end
  local made = tell(python.construct, names[class], ...)
  if known and made == known then wrappedAs[known] = class end
  return made
end

function CLASS.__tostring(class) return names[class] end

function T.declare(...)
  for _, name in ipairs({ ... }) do
    local class = setmetatable({}, CLASS)
    T.globals[name], names[class] = class, name
  end
end

-- Tell Python what a table is: one of its own objects, a value with its numbers, or neither.
function T.inspect(value)
  if targets[value] ~= nil then return "object", targets[value] end
  local meta = getmetatable(value)
  local fields = meta and T.valueTypes[meta]
  if not fields then return "table" end
  local a, b, c, d = fields[1], fields[2], fields[3], fields[4]
  return meta.__name, rawget(value, a), rawget(value, b), rawget(value, c), rawget(value, d)
end

T.item, T.length = rawget, rawlen

function T.callback(action)
  T.keepSlotsFree()
  return function(...) return tell(action, ...) end
end

function T.globalNames()
  local found = {}
  for name in next, T.globals do
    if type(name) == "string" then found[#found + 1] = name end
  end
  table.sort(found)
  return table.concat(found, " ")
end

T.globals.NULL_ENTITY = 0
