-- Positions and rotations, which most games read and write for many objects in every frame.
-- Writes queue up and go to Python together, before anything else does. A read that has to go
-- to Python also fetches the objects that were read after that one last time.
-- Anything unusual, a mistake included, takes the member's ordinary way, `slow`.
local T, python = ...

local ask, shortcuts = T.ask, T.shortcuts
local setmetatable, getmetatable = setmetatable, debug.getmetatable
local unpack, pack, rep = table.unpack, string.pack, string.rep
local sin, cos, atan, rad, deg = math.sin, math.cos, math.atan, math.rad, math.deg
local V2, V3, Q = T.V2, T.V3, T.Q

local BATCH <const> = 500 -- objects in one crossing
local LONGEST_QUEUE <const> = 5 * BATCH
local UNSET = 0 / 0

local kept = T.entities
local poses = {} -- proxy -> { id, x, y, z, degrees }
local queue, queued = {}, 0 -- id, x, y, z, degrees, id, ..., where a position or an angle may be UNSET
local last = nil -- the pose at the end of the queue
local reads, readsEpoch = nil, nil

-- An entity's proxy stays the same table for as long as the entity lives.
function T.keep(id, proxy, isFlat)
  kept[id] = proxy
  T.serial(proxy)
  if isFlat then poses[proxy] = { id = id } end
end

-- From now on this entity's pose is Python's business alone.
function T.release(id, isDestroyed)
  local proxy = kept[id]
  if not proxy then return end
  poses[proxy] = nil
  if isDestroyed then kept[id] = nil end
end

-- They cross as one string, because lupa's time grows with the square of the number of arguments.
function T.flush()
  local n = queued
  queued, last, T.unsent = 0, nil, false
  if n > 0 then ask(python.move, pack(rep("jdddd", n // 5), unpack(queue, 1, n))) end
end

local function fetch(group)
  local wanted = {}
  for i = 1, #group do wanted[i] = group[i].id end
  local numbers, epoch = { ask(python.poses, pack(rep("j", #group), unpack(wanted))) }, T.epoch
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

local function startQueue()
  T.flush()
  T.unsent = true
  return 0
end

function shortcuts.getPosition(slow)
  return function(self)
    local pose = poses[self]
    if not pose then return slow(self) end
    if pose.read ~= T.epoch then read(pose) end
    return setmetatable({ x = pose.x + 0.0, y = pose.y + 0.0, z = pose.z + 0.0 }, V3)
  end
end

-- Below, `n * 0 == 0` holds only for a finite number. Asking `type` first would double the cost,
-- so Lua's own complaint about the arithmetic stands, and failures.py words it.

function shortcuts.setPosition(slow)
  return function(self, x, y, z)
    local pose = poses[self]
    if not (pose and x) then return slow(self, x, y, z) end
    if not y then
      local meta = getmetatable(x)
      if meta ~= V3 and meta ~= V2 then return slow(self, x, y, z) end
      x, y, z = x.x, x.y, meta == V3 and x.z
    end
    z = z or 0.0
    if (x + y + z) * 0 ~= 0 then return slow(self, x, y, z) end
    local list, n = queue, queued
    if n == 0 or n == LONGEST_QUEUE then n = startQueue() end
    list[n + 1] = pose.id
    list[n + 2] = x
    list[n + 3] = y
    list[n + 4] = z
    n = n + 5
    list[n] = UNSET
    queued = n
    last = pose
    pose.x = x
    pose.y = y
    pose.z = z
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
    local pose, degrees = poses[self], nil
    if x == 0 and y == 0 and z and z * 0 == 0 then
      degrees = z * T.degreesPerUnit
    elseif getmetatable(x) == Q and x.x == 0 and x.y == 0 and (x.z + x.w) * 0 == 0 then
      degrees = deg(2 * atan(x.z, x.w))
    end
    if not (pose and degrees) then return slow(self, x, y, z) end
    pose.degrees = degrees
    if last ~= pose then
      local list, n = queue, queued
      if n == 0 or n == LONGEST_QUEUE then n = startQueue() end
      list[n + 1], list[n + 2], list[n + 3], list[n + 4] = pose.id, UNSET, UNSET, UNSET
      queued, last = n + 5, pose
    end
    queue[queued] = degrees
  end
end
