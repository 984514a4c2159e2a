-- `pairs`, `next` and `table.sort` that give the same order in every run, so that replays match.
-- Lua's own follow memory addresses and the clock.
local T = ...

local next, type, rawget, rawlen, getmetatable = next, type, rawget, rawlen, debug.getmetatable
local sort, concat, move = table.sort, table.concat, table.move

local serials, lastSerial = setmetatable({}, { __mode = "k" }), 0

-- A number that stands in for the address of a table, function or coroutine.
local function serial(value)
  local known = serials[value]
  if known then return known end
  lastSerial = lastSerial + 1
  serials[value] = lastSerial
  return lastSerial
end
T.serial = serial

local function contents(value, depth)
  local kind = type(value)
  if kind == "string" or kind == "number" or kind == "boolean" then return tostring(value) end
  if serials[value] then return "#" .. serials[value] end
  if kind == "function" then return T.definedAt(value) or kind end
  if kind ~= "table" or depth == 0 then return kind end
  local parts = {}
  for key, item in next, value do
    parts[#parts + 1] = contents(key, 0) .. "=" .. contents(item, depth - 1)
  end
  sort(parts)
  return "{" .. concat(parts, ",") .. "}"
end

-- Lua does not record which of two tables is older, so new ones are numbered by what they hold.
local function number(strangers, t)
  local shallow, deep = {}, {}
  local function describe(key, depth, known)
    known[key] = known[key] or contents(key, depth) .. contents(rawget(t, key), depth)
    return known[key]
  end
  sort(strangers, function(a, b)
    local first, second = describe(a, 1, shallow), describe(b, 1, shallow)
    if first ~= second then return first < second end
    return describe(a, 3, deep) < describe(b, 3, deep)
  end)
  for i = 1, #strangers do serial(strangers[i]) end
end

local function appendOthers(keys, others, t)
  local strangers, numbers, byNumber = {}, {}, {}
  for _, key in ipairs(others) do
    if type(key) ~= "boolean" and not serials[key] then strangers[#strangers + 1] = key end
  end
  number(strangers, t)
  for i, key in ipairs(others) do
    numbers[i] = key == false and -1 or key == true and 0 or serials[key]
    byNumber[numbers[i]] = key
  end
  sort(numbers)
  for _, n in ipairs(numbers) do keys[#keys + 1] = byNumber[n] end
end

-- Numbers rising, then strings rising, then false, true and everything else.
local function keysOf(t)
  local keys, count, rising, strings, others = {}, 0, true, nil, nil
  for key in next, t do
    if key == count + 1 then
      count = key
      keys[count] = key
    elseif type(key) == "string" then
      strings = strings or {}
      strings[#strings + 1] = key
    elseif type(key) == "number" then
      count, rising = count + 1, false
      keys[count] = key
    else
      others = others or {}
      others[#others + 1] = key
    end
  end
  if not rising then sort(keys) end
  if strings then
    sort(strings)
    keys = count == 0 and strings or move(strings, 1, #strings, count + 1, keys)
  end
  if others then appendOthers(keys, others, t) end
  return keys
end
T.keysOf = keysOf

local function requireTable(t, name)
  if type(t) ~= "table" then
    T.fail("bad argument #1 to '%s' (table expected, got %s)", name, type(t))
  end
end

function T.pairs(t)
  local meta = getmetatable(t)
  if meta and rawget(meta, "__pairs") then return meta.__pairs(t) end
  requireTable(t, "pairs")
  local keys, at = keysOf(t), 0
  return function()
    while true do
      at = at + 1
      local key = keys[at]
      if key == nil then return nil end
      local value = rawget(t, key)
      if value ~= nil then return key, value end
    end
  end, t, nil
end

-- `next(t)` is mostly asked whether a table is empty, or for any one key. So it answers from the
-- keys that it sorted last time, and sorts again only if those are gone or a walk goes on.
local walks = setmetatable({}, { __mode = "k" })

local function firstFrom(t, keys, start)
  for at = start, #keys do
    if rawget(t, keys[at]) ~= nil then return at end
  end
end

local function beginWalk(t, first)
  local keys, places = { first }, {}
  for _, key in ipairs(keysOf(t)) do
    if not rawequal(key, first) then keys[#keys + 1] = key end
  end
  for at, key in ipairs(keys) do places[key] = at end
  walks[t] = { keys = keys, places = places, start = 1 }
  return walks[t]
end

function T.next(t, key)
  requireTable(t, "next")
  if next(t) == nil then return nil end
  local walk, at = walks[t], nil
  if key == nil then
    at = walk and firstFrom(t, walk.keys, walk.start)
    if not at then walk, at = beginWalk(t), 1 end
    walk.start = at
  else
    at = walk and walk.places[key]
    if not at or at == walk.start then walk, at = beginWalk(t, key), 1 end
    at = firstFrom(t, walk.keys, at + 1)
    if not at then return nil end
  end
  return walk.keys[at], rawget(t, walk.keys[at])
end

local function mergeSort(list, spare, low, high, before)
  if low >= high then return end
  local middle = (low + high) // 2
  mergeSort(list, spare, low, middle, before)
  mergeSort(list, spare, middle + 1, high, before)
  move(list, low, middle, low, spare)
  local right, to = middle + 1, low
  for left = low, middle do
    while right <= high and before(list[right], spare[left]) do
      list[to], right, to = list[right], right + 1, to + 1
    end
    list[to], to = spare[left], to + 1
  end
end

-- Past this length Lua may pick its pivots by the clock, which reorders items that tie.
local LONGEST_REPEATABLE_SORT = 100

function T.sort(list, before)
  requireTable(list, "sort")
  if type(before) == "function" and rawlen(list) > LONGEST_REPEATABLE_SORT then
    mergeSort(list, {}, 1, #list, before)
  else
    sort(list, before)
  end
end
