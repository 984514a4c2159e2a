-- Bounds `find`, `match`, `gmatch` and `gsub`. Nothing can interrupt the library's matcher, so it
-- gets only the calls that must be quick even at their worst. `matcher.lua` takes the others.
local T = ...

local find, gsub = string.find, string.gsub
-- A function that is called as a field is named in its errors.
local library = { find = find, match = string.match, gmatch = string.gmatch, gsub = gsub }
local sub, concat, unpack, type = string.sub, table.concat, table.unpack, type
local compile, search, spend, fail = T.compilePattern, T.search, T.spend, T.fail

local MOST_STEPS = 4e6
local MOST_REMEMBERED = 200
local PLAIN_PREFIX = 64

local remembered, rememberedCount = {}, 0

-- The length of the longest text in which these items cannot take more than `MOST_STEPS`.
local function safeLength(items, anchored, size)
  local loops, choices = anchored and 0 or 1, 0
  local canFail, scans = false, 0
  for index = #items, 1, -1 do
    local item = items[index]
    if item.times == "?" then
      choices = choices + (canFail and 1 or 0)
    elseif item.times then
      -- A run is gone through again only if what follows it can fail.
      loops = loops + (canFail and 1 or 0)
    elseif item.balanced or item.copies then
      scans = 1
    end
    local harmless = item.starts or item.ends or (item.times and item.times ~= "+")
    canFail = canFail or not harmless
  end
  return (MOST_STEPS / (size + 1) / 2 ^ choices) ^ (1 / math.max(1, loops + scans)) - 1
end

local function programOf(pattern)
  if rememberedCount == MOST_REMEMBERED then remembered, rememberedCount = {}, 0 end
  local anchored = sub(pattern, 1, 1) == "^"
  local items = compile(pattern, anchored and 2 or 1)
  items.anchored, items.safe = anchored, safeLength(items, anchored, #pattern)
  remembered[pattern], rememberedCount = items, rememberedCount + 1
  return items
end

local function textOf(value)
  return type(value) == "number" and tostring(value) or value
end

-- Nothing if the library may take this call, which includes refusing its arguments. Otherwise the
-- compiled pattern, the text, and the position to start at.
local function risky(text, pattern, init)
  if type(text) ~= "string" or type(pattern) ~= "string" then
    text, pattern = textOf(text), textOf(pattern)
    if type(text) ~= "string" or type(pattern) ~= "string" then return end
  end
  local items = remembered[pattern] or programOf(pattern)
  if #text <= items.safe then return end
  init = init == nil and 1 or math.tointeger(tonumber(init))
  if not init then return end
  if init <= 0 then init = init == 0 and 1 or math.max(1, #text + init + 1) end
  if #text - init + 1 > items.safe then return items, text, init end
end

local function first(items, text, init)
  if init > #text + 1 then return end
  return search(items, text, init, items.anchored and init or #text + 1)
end

local function capturesOf(text, start, after, found)
  if #found == 0 then return sub(text, start, after - 1) end
  return unpack(found)
end

-- A long needle is compared only where its start is found.
local function findPlain(text, needle, init)
  if type(text) ~= "string" or type(needle) ~= "string" or #needle <= PLAIN_PREFIX then
    return library.find(text, needle, init, true)
  end
  local prefix = sub(needle, 1, PLAIN_PREFIX)
  local at = find(text, prefix, init, true)
  while at do
    spend(#needle // 8)
    if sub(text, at, at + #needle - 1) == needle then return at, at + #needle - 1 end
    at = find(text, prefix, at + 1, true)
  end
  return nil
end

function string.find(text, pattern, init, plain)
  -- The library takes a pattern with none of these as plain text, even if it has a lone `)`.
  if plain or (type(pattern) == "string" and not find(pattern, "[%^$*+?.([%%-]")) then
    return findPlain(text, pattern, init)
  end
  local items, subject, from = risky(text, pattern, init)
  if not items then return library.find(text, pattern, init) end
  local start, after, found = first(items, subject, from)
  if not start then return nil end
  return start, after - 1, unpack(found)
end

function string.match(text, pattern, init)
  local items, subject, from = risky(text, pattern, init)
  if not items then return library.match(text, pattern, init) end
  local start, after, found = first(items, subject, from)
  if not start then return nil end
  return capturesOf(subject, start, after, found)
end

function string.gmatch(text, pattern, init)
  -- Here a leading `^` is an ordinary character.
  if type(pattern) == "string" and sub(pattern, 1, 1) == "^" then pattern = "%" .. pattern end
  local items, subject, from = risky(text, pattern, init)
  if not items then return library.gmatch(text, pattern, init) end
  local last
  return function()
    local start, after, found = search(items, subject, from, #subject + 1, last)
    if not start then return end
    from, last = after, after
    return capturesOf(subject, start, after, found)
  end
end

local function replaced(replacement, whole, found)
  local kind, value = type(replacement), nil
  if kind == "table" then
    value = replacement[found[1] or whole]
  elseif kind == "function" then
    if #found == 0 then value = replacement(whole) else value = replacement(unpack(found)) end
  else
    return (gsub(replacement, "%%(.?)", function(key)
      if key == "%" then return key end
      local number = tonumber(key) or fail("invalid use of '%' in replacement string")
      if number == 0 or (number == 1 and #found == 0) then return whole end
      return found[number] or fail("invalid capture index %%%d in replacement string", number)
    end))
  end
  value = textOf(value or whole)
  if type(value) ~= "string" then
    fail("invalid replacement value (a %s) in return of 'gsub'", type(value))
  end
  return value
end

local REPLACEMENTS = { string = true, number = true, table = true, ["function"] = true }

function string.gsub(text, pattern, replacement, most)
  local items, subject = risky(text, pattern)
  local limit = items and (most == nil and math.maxinteger or math.tointeger(tonumber(most)))
  if not limit or not REPLACEMENTS[type(replacement)] then
    return library.gsub(text, pattern, replacement, most)
  end
  local parts, count, from, last = {}, 0, 1, nil
  local lastStart = items.anchored and 1 or #subject + 1
  while count < limit do
    local start, after, found = search(items, subject, from, lastStart, last)
    if not start then break end
    parts[#parts + 1] = sub(subject, from, start - 1)
    parts[#parts + 1] = replaced(replacement, sub(subject, start, after - 1), found)
    count, from, last = count + 1, after, after
    if items.anchored then break end
  end
  parts[#parts + 1] = sub(subject, from)
  return concat(parts), count
end
