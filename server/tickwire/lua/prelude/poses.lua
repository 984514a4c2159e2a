-- Positions and rotations, which most games read and write for many objects in every frame.
-- Writes queue up and go to Python together, before anything else does. A read that has to go
-- to Python also fetches the objects that were read after that one last time.
-- Anything unusual, a mistake included, takes the member's ordinary way, `slow`.
local T, python = ...

local ask, shortcuts, kept = T.ask, T.shortcuts, T.entities
local setmetatable, getmetatable = setmetatable, debug.getmetatable
local unpack, pack, rep = table.unpack, string.pack, string.rep
local sin, cos, atan, rad, deg = math.sin, math.cos, math.atan, math.rad, math.deg
local V2, V3, Q = T.V2, T.V3, T.Q

local BATCH <const> = 500 -- objects in one crossing
local LONGEST_QUEUE <const> = 5 * BATCH
local UNSET = 0 / 0

local ids = {} -- proxy -> id, for the objects whose poses can be handled here
local copies = {} -- id -> { id, x, y, z, degrees, ... }, once it has been read
local queue, queued = {}, 0 -- id, x, y, z, degrees, id, ...; a position or an angle may be UNSET
local last = nil -- the id at the end of the queue
local format = ""
local reads, readsEpoch = nil, nil

-- An entity's proxy stays the same table for as long as the entity lives.
function T.keep(id, proxy, hasPlainPose)
  kept[id] = proxy
  T.serial(proxy)
  if hasPlainPose then ids[proxy] = id end
end

-- From now on this entity's pose is Python's business alone.
function T.release(id, isDestroyed)
  local proxy = kept[id]
  if not proxy then return end
  ids[proxy], copies[id] = nil, nil
  if isDestroyed then kept[id] = nil end
end

-- They cross as one string, because lupa's time grows with the square of the number of arguments.
function T.flush()
  local n = queued
  queued, last, T.unsent = 0, nil, false
  if n == 0 then return end
  if #format ~= n then format = rep("d", n) end
  ask(python.move, pack(format, unpack(queue, 1, n)))
end

local function startQueue()
  T.flush()
  T.unsent = true
  return 0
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

local function read(id)
  local pose, epoch = copies[id] or { id = id }, T.epoch
  if pose.read == epoch then return pose end
  if pose.fetched ~= epoch then fetch(pose.group or { pose }) end
  copies[id], pose.read, pose.group = pose, epoch, nil
  if readsEpoch ~= epoch or #reads == BATCH then
    reads, readsEpoch = {}, epoch
    pose.group = reads
  end
  reads[#reads + 1] = pose
  return pose
end

function shortcuts.getPosition(slow)
  return function(self)
    if not ids[self] then return slow(self) end
    local pose = read(ids[self])
    return setmetatable({ x = pose.x + 0.0, y = pose.y + 0.0, z = pose.z + 0.0 }, V3)
  end
end

function shortcuts.getRotation(slow)
  return function(self)
    if not ids[self] then return slow(self) end
    local half = rad(read(ids[self]).degrees) / 2
    return setmetatable({ w = cos(half), x = 0.0, y = 0.0, z = sin(half) }, Q)
  end
end

-- Below, `n * 0 == 0` holds only for a finite number. Asking `type` first would double the cost,
-- so Lua's own complaint about the arithmetic stands, and failures.py words it.

function shortcuts.setPosition(slow)
  return function(self, x, y, z)
    local id = ids[self]
    if not (id and x) then return slow(self, x, y, z) end
    if not y then
      local meta = getmetatable(x)
      if meta ~= V3 and meta ~= V2 then return slow(self, x, y, z) end
      x, y, z = x.x, x.y, meta == V3 and x.z
    end
    z = z or 0.0
    if (x + y + z) * 0 ~= 0 then return slow(self, x, y, z) end
    local list, n = queue, queued
    if n == 0 or n == LONGEST_QUEUE then n = startQueue() end
    list[n + 1] = id
    list[n + 2] = x
    list[n + 3] = y
    list[n + 4] = z
    n = n + 5
    list[n] = UNSET
    queued = n
    last = id
    local pose = copies[id]
    if pose then pose.x, pose.y, pose.z = x, y, z end
  end
end

function shortcuts.setRotation(slow)
  return function(self, x, y, z)
    local id, degrees = ids[self], nil
    if x == 0 and y == 0 and z and z * 0 == 0 then
      degrees = z * T.degreesPerUnit
    elseif getmetatable(x) == Q and x.x == 0 and x.y == 0 and (x.z + x.w) * 0 == 0 then
      degrees = deg(2 * atan(x.z, x.w))
    end
    if not (id and degrees) then return slow(self, x, y, z) end
    if last ~= id then
      local list, n = queue, queued
      if n == 0 or n == LONGEST_QUEUE then n = startQueue() end
      list[n + 1], list[n + 2], list[n + 3], list[n + 4] = id, UNSET, UNSET, UNSET
      queued, last = n + 5, id
    end
    queue[queued] = degrees
    local pose = copies[id]
    if pose then pose.degrees = degrees end
  end
end
