-- Stops lupa from handing Lua the wrong Python object.
-- It gives each object a slot in a weak table. The collector empties a slot some time before lupa
-- hears of that, and when no slot is listed as free, `luaL_ref` may take the empty one for another
-- object. The first object then comes out as the second. So the free list must never run out.
local T = ...

local SPARE <const> = 128

local slots = debug.getregistry().LUPA_PYTHON_REFERENCES_TABLE
local next, type = next, type
local head -- the key of the first free slot's number; each free slot holds that of the next
local top, guard = 0, nil

for key, value in next, slots do
  if type(value) == "number" then head = key end
  top = math.max(top, key)
end

local function extend()
  guard = top + 1
  for slot = guard, top + SPARE do
    slots[slot], slots[head] = slots[head], slot
  end
  top = top + SPARE
end

-- The first batch is the reserve, which is drawn on only between two calls of `keepSlotsFree`.
extend()
extend()

-- Call this each time that a Python object comes to Lua anew.
function T.keepSlotsFree()
  if type(slots[guard]) ~= "number" then extend() end
end
