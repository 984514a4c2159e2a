-- Quaternion. Its angles are in degrees, or in radians while `Engine.useDegrees` is false.
local T = ...

local setmetatable, getmetatable, type = setmetatable, debug.getmetatable, type
local sin, cos, atan, sqrt = math.sin, math.cos, math.atan, math.sqrt
local vector3, V3 = T.Vector3, T.V3

local ORDERS = { [0] = "xyz", "xzy", "yxz", "yzx", "zxy", "zyx" }
local ZYX = 5

local Q, q, statics, constants

local function quaternion(w, x, y, z) return setmetatable({ w = w, x = x, y = y, z = z }, Q) end
local function identity() return quaternion(1.0, 0.0, 0.0, 0.0) end
local function radians(angle) return math.rad(angle * T.degreesPerUnit) end
local function fromRadians(angle) return math.deg(angle) / T.degreesPerUnit end

local function assign(to, from)
  to.w, to.x, to.y, to.z = from.w, from.x, from.y, from.z
  return to
end

local function about(axis, angle)
  local half, turn = radians(angle) / 2, identity()
  turn.w, turn[axis] = cos(half), sin(half)
  return turn
end

Q, q, statics, constants = T.valueType("Quaternion", { "w", "x", "y", "z" }, function(_, ...)
  local a, b, c, d = ...
  if type(a) == "number" and type(b) == "number" and type(c) == "number" then
    if d == nil then return q.fromEulerAngles(identity(), a, b, c) end
    if type(d) == "number" then return quaternion(a + 0.0, b + 0.0, c + 0.0, d + 0.0) end
  elseif select("#", ...) == 0 then
    return identity()
  elseif getmetatable(a) == Q then
    return assign(identity(), a)
  elseif type(a) == "number" and getmetatable(b) == V3 then
    return q.fromAngleAxis(identity(), a, b)
  elseif getmetatable(a) == V3 and getmetatable(b) == V3 and getmetatable(c) == V3 then
    return q.fromAxes(identity(), a, b, c)
  end
  T.refuse("Quaternion", "Quaternion", ...)
end)

T.Q, T.Quaternion, constants.IDENTITY = Q, quaternion, identity

function Q.__add(a, b) return quaternion(a.w + b.w, a.x + b.x, a.y + b.y, a.z + b.z) end
function Q.__sub(a, b) return a + b * -1 end
function Q.__unm(a) return a * -1 end

function Q.__mul(a, b)
  if type(a) == "number" then a, b = b, a end
  if type(b) == "number" then return quaternion(a.w * b, a.x * b, a.y * b, a.z * b) end
  if getmetatable(a) == Q and getmetatable(b) == V3 then
    local axis = vector3(a.x, a.y, a.z)
    local twice = axis:crossProduct(b) * 2
    return b + twice * a.w + axis:crossProduct(twice)
  end
  if getmetatable(a) ~= getmetatable(b) then
    T.fail("cannot work out %s * %s", T.kindOf(a), T.kindOf(b))
  end
  return quaternion(
    a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
    a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
    a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
    a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x
  )
end

function q.fromAngle(self, angle) return assign(self, about("z", angle)) end

function q.fromAngleAxis(self, angle, axis)
  local half = radians(angle) / 2
  local v = axis * sin(half)
  return assign(self, quaternion(cos(half), v.x, v.y, v.z))
end

function q.fromEulerAngles(self, x, y, z, order)
  if x == 0 and y == 0 then return q.fromAngle(self, z) end
  local angles, turn = { x = x, y = y, z = z }, identity()
  for axis in ORDERS[order or ZYX]:gmatch(".") do turn = turn * about(axis, angles[axis]) end
  return assign(self, turn)
end

function T.fromEulerAngles(x, y, z) return q.fromEulerAngles(identity(), x, y, z) end

-- Each row is the quaternion times one of its own components. The largest rounds the least.
function q.fromAxes(self, x, y, z)
  local rows = {
    quaternion(1 + x.x + y.y + z.z, y.z - z.y, z.x - x.z, x.y - y.x),
    quaternion(y.z - z.y, 1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z),
    quaternion(z.x - x.z, x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y),
    quaternion(x.y - y.x, z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z),
  }
  table.sort(rows, function(a, b) return a:norm() > b:norm() end)
  return assign(self, rows[1]:normalized())
end

function q.xAxis(self) return self * vector3(1.0, 0.0, 0.0) end
function q.yAxis(self) return self * vector3(0.0, 1.0, 0.0) end
function q.zAxis(self) return self * vector3(0.0, 0.0, 1.0) end
function q.dot(a, b) return a.w * b.w + a.x * b.x + a.y * b.y + a.z * b.z end
function q.norm(self) return self:dot(self) end
function q.unitInverse(self) return quaternion(self.w, -self.x, -self.y, -self.z) end
function q.inverse(self) return self:unitInverse() * (1 / self:norm()) end
function q.normalized(self) return self * (1 / sqrt(self:norm())) end
function q.normalize(self) return assign(self, self:normalized()) end

-- Between a unit quaternion and its axis times half its angle, in radians.
function q.log(self)
  local sine = sqrt(self.x ^ 2 + self.y ^ 2 + self.z ^ 2)
  return quaternion(0.0, self.x, self.y, self.z) * (sine > 0 and atan(sine, self.w) / sine or 1)
end

function q.exp(self)
  local half = sqrt(self.x ^ 2 + self.y ^ 2 + self.z ^ 2)
  local turn = self * (half > 0 and sin(half) / half or 1)
  turn.w = cos(half)
  return turn
end

function q.normalizeL(self)
  local norm = self:norm()
  self:normalize()
  return norm
end

function q.getEulerAngles(self, order)
  local axes = ORDERS[order or ZYX]
  local i, j, k = axes:match("(.)(.)(.)")
  local sign = ("xyzxy"):find(axes) and 1 or -1
  local column = { x = self:xAxis(), y = self:yAxis(), z = self:zAxis() }
  local sine, angles = sign * column[k][i], vector3(0.0, 0.0, 0.0)
  angles[j] = fromRadians(math.asin(math.max(-1, math.min(1, sine))))
  if math.abs(sine) < 1 - 1e-12 then
    angles[i] = fromRadians(atan(-sign * column[k][j], column[k][k]))
    angles[k] = fromRadians(atan(-sign * column[j][i], column[i][i]))
  else -- The first and last axes coincide, so the first takes the whole turn.
    angles[i] = fromRadians(atan(sign * column[j][k], column[j][j]))
  end
  return angles
end

function q.getRoll(self) return self:getEulerAngles().z end
function q.getPitch(self) return self:getEulerAngles(1).x end
function q.getYaw(self) return self:getEulerAngles(2).y end

function statics.nlerp(t, from, to, shortestPath)
  if shortestPath and from:dot(to) < 0 then to = -to end
  return (from + (to - from) * t):normalize()
end

function statics.slerp(t, from, to, shortestPath)
  if shortestPath ~= false and from:dot(to) < 0 then to = -to end
  local cosine = from:dot(to)
  if math.abs(cosine) > 1 - 1e-9 then return statics.nlerp(t, from, to, true) end
  local angle = math.acos(cosine)
  return (from * sin((1 - t) * angle) + to * sin(t * angle)) * (1 / sin(angle))
end

function statics.squad(t, from, a, b, to)
  local outer, inner = statics.slerp(t, from, to, false), statics.slerp(t, a, b, false)
  return statics.slerp(2 * t * (1 - t), outer, inner, false)
end

function statics.lookRotation(forward, up)
  if forward:squaredLength() == 0 then return identity() end
  local z = forward:normalized()
  local x = (up or vector3(0.0, 1.0, 0.0)):crossProduct(z)
  x = (x:squaredLength() > 1e-12 and x or z:perpendicular()):normalized()
  return identity():fromAxes(x, z:crossProduct(x), z)
end
