-- The two doors between Lua and Python, and the limits on what runs between them.
-- `T` is shared by the prelude's files, and no game can reach it.
local T, python = ...

local getinfo, sethook, traceback = debug.getinfo, debug.sethook, debug.traceback
local running, clock, collect = coroutine.running, os.clock, collectgarbage
local error, type, xpcall, pack, unpack = error, type, xpcall, table.pack, table.unpack

local TIMED_OUT = "this ran past its time limit; look for a loop that never ends"
local HOOK_PERIOD = 1000 -- instructions
local CROSSING_COST = 300 -- instructions
local MAX_TRACED_LEVELS = 200
local RUNAWAY_DEPTH = 10000 -- With this many calls open, they are what filled the memory.
-- One looping script on many objects must not cost the full limit for each. A function that has run
-- out of time gets this part of the limit, which halves each further time, down to the least.
local KNOWN_RUNAWAY, LEAST_ALLOWED = 1 / 10, 1 / 100

local instructions, seconds, kilobytes
local armed = false -- False while Python runs, and in the Lua that it calls to convert values.
local left = 0
local forfeit = 0 -- How many of `left` this handler may not use.
local allowed = nil -- The part of the limit that each known runaway gets.
local deadline = nil
local fatal = nil -- Once set, nothing in this handler can catch it.
local enter

-- Changes whenever Python may have changed something that Lua has a copy of.
T.epoch = 0

function T.setLimits(...)
  instructions, seconds, kilobytes = ...
end

-- "file:line" of the innermost line that the game's author wrote.
local function place()
  for level = 2, MAX_TRACED_LEVELS do
    local info = getinfo(level, "Slf")
    if not info or info.func == enter then return nil end
    if info.source:sub(1, 1) == "@" then return info.source:sub(2) .. ":" .. info.currentline end
  end
end
T.place = place

-- Where the outermost of the author's functions in this handler is defined.
local function handler()
  local found = ""
  for level = 2, MAX_TRACED_LEVELS do
    local info = getinfo(level, "Sf")
    if not info or info.func == enter then break end
    if info.source:sub(1, 1) == "@" then found = info.source .. ":" .. info.linedefined end
  end
  return found
end

local function placed(message)
  local where = place()
  return where and where .. ": " .. message or message
end

local function fail(message, ...)
  error(placed(... == nil and message or message:format(...)), 0)
end
T.fail = fail

local function overLimit()
  if left < forfeit or (deadline and clock() > deadline) then return TIMED_OUT end
  if collect("count") > kilobytes then
    collect()
    if collect("count") > kilobytes then
      return getinfo(RUNAWAY_DEPTH, "") and "stack overflow" or "not enough memory"
    end
  end
end

local function check()
  local reason = not fatal and overLimit()
  if reason then fatal = placed(reason) end
  if reason == TIMED_OUT then
    local culprit = handler()
    allowed = allowed or {}
    local part = allowed[culprit]
    allowed[culprit] = part and math.max(LEAST_ALLOWED, part / 2) or KNOWN_RUNAWAY
  end
  if fatal then error(fatal, 0) end
end

-- Counting instructions stops a loop at the same point in every run. The clock is only for loops
-- whose time goes into library calls, which count as one instruction each.
local function hook()
  if not armed then return end
  left = left - HOOK_PERIOD
  if (fatal or overLimit()) and getinfo(2, "f").func ~= enter then check() end
  if not deadline then
    local part = allowed and allowed[handler()] or 1
    forfeit, deadline = instructions * (1 - part), clock() + seconds * part
  end
end

-- Count work that a library function does in C, as if it took this many instructions.
function T.spend(cost)
  if not armed then return end
  left = left - cost
  if left < forfeit then check() end
end

function T.watch(thread)
  left = left - CROSSING_COST
  sethook(thread, hook, "", HOOK_PERIOD)
end

-- Pass on what a protected call returned, unless it caught something that must end the handler.
-- Userdata is an exception such as KeyboardInterrupt on its way back to Python.
function T.uncaught(ok, ...)
  armed = true
  if not ok and type((...)) == "userdata" then fatal = ... end
  if fatal then error(fatal, 0) end
  return ok, ...
end

function T.isFatal(problem)
  return fatal ~= nil or type(problem) == "userdata"
end

local gate, relay, relayed = python.gate, python.relay, nil

function T.relayed()
  return gate(unpack(relayed, 1, relayed.n))
end

local function returned(ok, ...)
  armed = true
  if ok then return ... end
  fail((...))
end

-- Call `action(state, ...)` in Python, where it changes nothing that Lua has a copy of.
local function ask(...)
  if T.unsent then T.flush() end
  left = left - CROSSING_COST
  -- lupa aborts the process if an allocation fails on its side, so there must be room to spare.
  if left < 0 or fatal or collect("count") > kilobytes then check() end
  armed = false
  local _, isMain = running()
  if isMain then return returned(gate(...)) end
  -- lupa ties a table or function to the thread that passed it, which a coroutine may not outlive.
  relayed = pack(...)
  return returned(relay())
end
T.ask = ask

function T.tell(...)
  local result = ask(...)
  T.epoch = T.epoch + 1
  return result
end

local function explain(problem)
  local message = type(problem) == "userdata" and problem or fatal or problem
  local kind = type(message)
  if kind ~= "string" and kind ~= "userdata" then message = T.describeError(problem) end
  return { message, place(), traceback(nil, 2) }
end

local function finish(result)
  if T.unsent then T.flush() end
  if collect("count") > kilobytes then check() end
  return result
end

local function run(fn, ...)
  return finish((fn(...)))
end

-- Run game code for Python. Returns true and its result, or false, the error, and if it can,
-- its place and traceback. Each call has its own budget, so only the handler at fault is retired.
function enter(outermost, fn, ...)
  local outerLeft, outerForfeit, outerDeadline = left, forfeit, deadline
  left, forfeit, deadline = instructions, 0, nil
  T.epoch = T.epoch + 1
  if outermost then sethook(hook, "", HOOK_PERIOD) end
  armed = true
  local ok, result = xpcall(run, explain, fn, ...)
  armed = false
  left = left > 0 and outerLeft - (instructions - left) or outerLeft
  forfeit, deadline, fatal = outerForfeit, outerDeadline, nil
  if ok then return true, result end
  if type(result) == "table" then return false, result[1], result[2], result[3] end
  return false, result
end
T.enter = enter

function T.definedAt(fn)
  local info = type(fn) == "function" and getinfo(fn, "S")
  if info and info.source:sub(1, 1) == "@" then
    return info.source:sub(2) .. ":" .. math.max(1, info.linedefined)
  end
end
