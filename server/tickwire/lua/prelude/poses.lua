-- Positions and rotations, which most games read and write for many objects in every frame.
-- Writes queue up and go to Python together, before anything else does. A read that has to go
-- to Python also fetches the objects that were read after that one last time.
-- Anything unusual, a mistake included, takes the member's ordinary way, `slow`.
local T, python = ...

local ask, shortcuts = T.ask, T.shortcuts
local setmetatable, getmetatable, type = setmetatable, debug.getmetatable, type
local unpack = table.unpack
local sin, cos, atan, rad, deg = math.sin, math.cos, math.atan, math.rad, math.deg
local V2, V3, Q = T.V2, T.V3, T.Q

local BATCH = 500 -- objects in one crossing

local kept = {} -- Python entity -> proxy, which stays the same table while the entity lives
local poses = {} -- proxy -> { target, x, y, z, degrees }
local moves, moved = {}, 0 -- target, x, y, z, ...
local turns, turned = {}, 0 -- target, degrees, ...
local reads, readsEpoch = nil, nil

function T.keep(target, proxy, isFlat)
  kept[target] = proxy
  T.serial(proxy)
  if isFlat then poses[proxy] = { target = target } end
  return proxy
end

-- From now on this entity's pose is Python's business alone.
function T.release(target, isDestroyed)
  local proxy = kept[target]
  if not proxy then return end
  poses[proxy] = nil
  if isDestroyed then kept[target] = nil end
end

function T.flush()
  local m, t = moved, turned
  moved, turned, T.unsent = 0, 0, false
  if m > 0 then ask(python.move, unpack(moves, 1, m)) end
  if t > 0 then ask(python.turn, unpack(turns, 1, t)) end
end

local function fetch(group)
  local wanted = {}
  for i = 1, #group do wanted[i] = group[i].target end
  local numbers, epoch = { ask(python.poses, unpack(wanted)) }, T.epoch
  for i = 1, #group do
    local pose, at = group[i], 4 * i
    pose.x, pose.y, pose.z = numbers[at - 3], numbers[at - 2], numbers[at - 1]
    pose.degrees, pose.fetched = numbers[at], epoch
  end
end

local function read(pose)
  local epoch = T.epoch
  if pose.fetched ~= epoch then fetch(pose.group or { pose }) end
  pose.read, pose.group = epoch, nil
  if readsEpoch ~= epoch or #reads == BATCH then
    reads, readsEpoch = {}, epoch
    pose.group = reads
  end
  reads[#reads + 1] = pose
end

local function move(pose, x, y, z)
  local n = moved
  pose.x, pose.y, pose.z = x, y, z
  moves[n + 1], moves[n + 2], moves[n + 3], moves[n + 4] = pose.target, x, y, z
  moved, T.unsent = n + 4, true
  if n >= 4 * BATCH then T.flush() end
end

local function turn(pose, degrees)
  local n = turned
  pose.degrees = degrees
  turns[n + 1], turns[n + 2] = pose.target, degrees
  turned, T.unsent = n + 2, true
  if n >= 2 * BATCH then T.flush() end
end

-- Below, `n * 0 == 0` holds only for a finite number.

function shortcuts.getPosition(slow)
  return function(self)
    local pose = poses[self]
    if not pose then return slow(self) end
    if pose.read ~= T.epoch then read(pose) end
    return setmetatable({ x = pose.x, y = pose.y, z = pose.z }, V3)
  end
end

function shortcuts.setPosition(slow)
  return function(self, first, second, third)
    local pose, x, y, z = poses[self], first, second, third or 0.0
    if not second then
      local meta = getmetatable(first)
      if meta == V3 then
        x, y, z = first.x, first.y, first.z
      elseif meta == V2 then
        x, y = first.x, first.y
      end
    end
    if pose and type(x) == "number" and type(y) == "number" and type(z) == "number" then
      if (x + y + z) * 0 == 0 then return move(pose, x + 0.0, y + 0.0, z + 0.0) end
    end
    slow(self, first, second, third)
  end
end

function shortcuts.getRotation(slow)
  return function(self)
    local pose = poses[self]
    if not pose then return slow(self) end
    if pose.read ~= T.epoch then read(pose) end
    local half = rad(pose.degrees) / 2
    return setmetatable({ w = cos(half), x = 0.0, y = 0.0, z = sin(half) }, Q)
  end
end

function shortcuts.setRotation(slow)
  return function(self, x, y, z)
    local pose = poses[self]
    if pose and x == 0 and y == 0 and type(z) == "number" and z * 0 == 0 then
      return turn(pose, z * T.degreesPerUnit + 0.0)
    elseif pose and getmetatable(x) == Q and x.x == 0 and x.y == 0 and (x.z + x.w) * 0 == 0 then
      return turn(pose, deg(2 * atan(x.z, x.w)))
    end
    slow(self, x, y, z)
  end
end
