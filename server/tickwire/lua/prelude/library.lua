-- The globals that a game gets from Lua itself: an allow-list, with no files or processes in it.
local T, python = ...

local ask, fail, uncaught = T.ask, T.fail, T.uncaught
local type, pcall, xpcall, getmetatable = type, pcall, xpcall, debug.getmetatable

local function pick(library, names)
  local picked = {}
  for name in names:gmatch("%S+") do picked[name] = library[name] end
  return picked
end

local G = pick(_G, "_VERSION assert error ipairs rawequal rawget rawlen rawset select tonumber")
T.globals = G
G._G, G.pairs, G.next = G, T.pairs, T.next
G.string = pick(string, [[byte char find format gmatch gsub len lower match pack packsize rep
  reverse sub unpack upper]])
G.table = pick(table, "concat insert move pack remove unpack")
G.table.sort = T.sort

-- These two loop in C as often as they are asked to, with no memory to run out of.
function G.table.move(from, first, last, ...)
  if math.type(first) and math.type(last) and last > first then T.spend(last + 0.0 - first) end
  return table.move(from, first, last, ...)
end

local library = { rep = string.rep }
function string.rep(text, times, separator)
  if text == "" and (separator or "") == "" and math.type(times) then return "" end
  return library.rep(text, times, separator)
end
G.string.rep = string.rep

G.utf8 = pick(utf8, "char charpattern codepoint codes len offset")
G.math = pick(math, [[abs acos asin atan ceil cos deg exp floor fmod huge log max maxinteger min
  mininteger modf pi rad random sin sqrt tan tointeger type ult]])
G.coroutine = pick(coroutine, "isyieldable running status yield")
G.debug = pick(debug, "traceback")
G.os = pick(os, "difftime")

-- A function that a game adds to `string` is a method of every string, as usual.
setmetatable(string, { __index = G.string })
string.dump = nil
getmetatable("").__metatable = false

-- Metatables of the engine's own values, which scripts expect to be userdata.
T.native = {}

function G.type(value)
  local kind = type(value)
  if kind == "table" and T.native[getmetatable(value)] then return "userdata" end
  return kind
end

function G.tostring(value)
  local kind, meta = type(value), getmetatable(value)
  local addressed = kind == "table" or kind == "function" or kind == "thread"
  if not addressed or (meta and rawget(meta, "__tostring")) then return tostring(value) end
  return ("%s: 0x%08x"):format(meta and rawget(meta, "__name") or kind, T.serial(value))
end

function T.describeError(problem)
  local ok, text = pcall(G.tostring, problem)
  return ok and text or "an error that cannot be shown"
end

function T.joined(...)
  local parts = table.pack(...)
  for i = 1, parts.n do parts[i] = G.tostring(parts[i]) end
  return table.concat(parts, "\t")
end

function G.print(...)
  ask(python.print, T.joined(...))
end

G.getmetatable = _G.getmetatable

function G.setmetatable(t, meta)
  if type(meta) == "table" and rawget(meta, "__gc") ~= nil then
    fail("__gc is not available: it would run at a time that no replay could repeat")
  end
  return setmetatable(t, meta)
end

function G.collectgarbage(option)
  if option == nil or option == "collect" or option == "count" or option == "step" then
    return collectgarbage(option or "collect")
  end
  return 0
end

function G.pcall(...)
  return uncaught(pcall(...))
end

function G.xpcall(fn, handler, ...)
  local function guarded(problem)
    if T.isFatal(problem) then return problem end
    return handler(problem)
  end
  return uncaught(xpcall(fn, guarded, ...))
end

local function raised(ok, ...)
  if ok then return ... end
  error((...), 0)
end

function G.coroutine.create(fn)
  if type(fn) ~= "function" then fail("a coroutine needs a function, not %s", type(fn)) end
  -- Hooks stay off in a coroutine that died inside one, so it must unwind by itself.
  local thread = coroutine.create(function(...) return raised(pcall(fn, ...)) end)
  T.watch(thread)
  return thread
end

function G.coroutine.resume(...)
  return uncaught(coroutine.resume(...))
end

function G.coroutine.close(thread)
  return uncaught(coroutine.close(thread))
end

local create = G.coroutine.create
function G.coroutine.wrap(fn)
  local thread = create(fn)
  return function(...) return raised(uncaught(coroutine.resume(thread, ...))) end
end

function G.load(chunk, name, _, ...)
  local environment = select("#", ...) == 0 and G or ...
  return uncaught(load(chunk, name, "t", environment))
end

function G.math.randomseed(...)
  if ... == nil then return math.randomseed(ask(python.seed)) end
  return math.randomseed(...)
end

function G.os.clock()
  return (ask(python.clock))
end

function G.os.time(date)
  return (ask(python.time, date))
end

function G.os.date(format, time)
  return os.date("!" .. (format or "%c"):gsub("^!", ""), time or ask(python.time))
end

function T.compile(source, name)
  return load(source, "@" .. name, "t", G)
end

G.package = { loaded = pick(G, "_G coroutine debug math os string table utf8"), preload = {} }
G.package.path = "lua/?.lua;?.lua;scripts/?.lua;lua/?/init.lua;?/init.lua"
local package, loading = G.package, {}

function G.require(name)
  if type(name) ~= "string" then fail("require needs a module's name, not %s", type(name)) end
  if package.loaded[name] then return package.loaded[name] end
  if loading[name] then fail("module '%s' requires itself, directly or through others", name) end
  local chunk = package.preload[name] or ask(python.findModule, name, package.path)
  loading[name] = true
  local _ <close> = setmetatable({}, { __close = function() loading[name] = nil end })
  local module = chunk(name)
  if module == nil then module = package.loaded[name] end
  package.loaded[name] = module == nil or module
  return package.loaded[name]
end
