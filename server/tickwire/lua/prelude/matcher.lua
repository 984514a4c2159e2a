-- Lua's patterns, matched in Lua, where the time limit applies. `patterns.lua` says when.
--
-- A pattern is compiled to a list of items. One that takes characters has `class`, its text in the
-- pattern, and perhaps `times`, one of `*+-?`. The library's own matcher still scans runs of them.
local T = ...

local byte, find, sub = string.byte, string.find, string.sub
local spend, setmetatable = T.spend, setmetatable

local MOST_CAPTURES = 32

-- The position after the class that starts at `at`, or nil and what is wrong with it.
local function classEnd(pattern, at)
  local first = sub(pattern, at, at)
  if first == "%" then
    if at == #pattern then return nil, "malformed pattern (ends with '%')" end
    return at + 2
  end
  if first ~= "[" then return at + 1 end
  at = at + (sub(pattern, at + 1, at + 1) == "^" and 2 or 1)
  repeat -- The first character of a set may be `]`.
    if at > #pattern then return nil, "malformed pattern (missing ']')" end
    at = at + (sub(pattern, at, at) == "%" and 2 or 1)
  until sub(pattern, at, at) == "]"
  return at + 1
end

-- One character's class, in a form that means the same anywhere in a pattern.
local function standalone(class)
  return find(class, "^[%^$*+?%-]$") and "%" .. class or class
end

local function itemAt(pattern, at, open, captures)
  local first, pair = sub(pattern, at, at), sub(pattern, at, at + 1)
  if first == "(" then
    if #captures == MOST_CAPTURES then return { fault = "too many captures" } end
    local number = #captures + 1
    captures[number] = pair == "()" and "position" or "open"
    if pair == "()" then return { starts = number }, at + 2 end
    open[#open + 1] = number
    return { starts = number }, at + 1
  elseif first == ")" then
    local number = table.remove(open)
    if not number then return { fault = "invalid pattern capture" } end
    captures[number] = "text"
    return { ends = number }, at + 1
  elseif first == "$" and at == #pattern then
    return { atEnd = true }, at + 1
  elseif pair == "%b" then
    if at + 3 > #pattern then
      return { fault = "malformed pattern (missing arguments to '%b')" }
    end
    return { balanced = "^" .. sub(pattern, at, at + 3), opener = byte(pattern, at + 2) }, at + 4
  elseif pair == "%f" then
    if sub(pattern, at + 2, at + 2) ~= "[" then
      return { fault = "missing '[' after '%f' in pattern" }
    end
    local after, fault = classEnd(pattern, at + 2)
    return after and { frontier = "^" .. sub(pattern, at, after - 1) } or { fault = fault }, after
  elseif find(pair, "^%%%d") then
    local number = byte(pair, 2) - byte("0")
    if (captures[number] or "open") == "open" then
      return { fault = "invalid capture index " .. pair .. " in pattern" }
    end
    return { copies = number }, at + 2
  end
  local after, fault = classEnd(pattern, at)
  if not after then return { fault = fault } end
  local class = standalone(sub(pattern, at, after - 1))
  local times = find(pattern, "^[*+?%-]", after) and sub(pattern, after, after)
  return { class = class, times = times }, times and after + 1 or after
end

-- The items of a pattern from `at` on. Like the library, it faults only where a match gets to.
function T.compilePattern(pattern, at)
  local items, open = { captures = {} }, {}
  while at and at <= #pattern do
    items[#items + 1], at = itemAt(pattern, at, open, items.captures)
  end
  return items
end

-- Whether each byte is in a class, found out on first use.
local Members = {
  __index = function(members, code)
    if not code then return false end
    members[code] = find(string.char(code), members.one) ~= nil
    return members[code]
  end,
}

-- Match the items from `index` on at a position, and return the position after the match.
local function matchFrom(items, index, text, at, starts, ends)
  while true do
    local item = items[index]
    if not item then return at end
    index = index + 1
    if item.class then
      local members, times = item.members, item.times
      if not members then
        members = setmetatable({ one = "^" .. item.class }, Members)
        item.members, item.run = members, "^" .. item.class .. "*"
      end
      if not times then
        if not members[byte(text, at) or false] then return nil end
        at = at + 1
      elseif times == "-" then
        while true do
          local after = matchFrom(items, index, text, at, starts, ends)
          if after or not members[byte(text, at) or false] then return after end
          at = at + 1
        end
      else
        local longest = at
        if members[byte(text, at) or false] then
          longest = times == "?" and at + 1 or select(2, find(text, item.run, at)) + 1
          spend(longest - at)
        end
        for next = longest, times == "+" and at + 1 or at, -1 do
          local after = matchFrom(items, index, text, next, starts, ends)
          if after then return after end
        end
        return nil
      end
    elseif item.starts then
      starts[item.starts] = at
    elseif item.ends then
      ends[item.ends] = at
    elseif item.atEnd then
      if at <= #text then return nil end
    elseif item.balanced then
      if byte(text, at) ~= item.opener then return nil end
      local _, last = find(text, item.balanced, at)
      spend((last or #text) - at)
      if not last then return nil end
      at = last + 1
    elseif item.frontier then
      if not find(text, item.frontier, at) then return nil end
    elseif item.copies then
      if items.captures[item.copies] == "position" then return nil end
      local copy = sub(text, starts[item.copies], ends[item.copies] - 1)
      spend(#copy // 8)
      if sub(text, at, at + #copy - 1) ~= copy then return nil end
      at = at + #copy
    else
      T.fail(item.fault)
    end
  end
end

-- The first match that starts from `from` to `to`, and does not end at `notAt`. It returns where
-- the match starts, the position after it, and a list of its captures.
function T.search(items, text, from, to, notAt)
  local starts, ends = {}, {}
  for at = from, to do
    local after = matchFrom(items, 1, text, at, starts, ends)
    if after and after ~= notAt then
      local found = {}
      for number, kind in ipairs(items.captures) do
        if kind == "open" then T.fail("unfinished capture") end
        found[number] = kind == "text" and sub(text, starts[number], ends[number] - 1)
          or starts[number]
      end
      return at, after, found
    end
  end
end
