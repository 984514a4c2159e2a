-- Vector2, Vector3, Vector4 and Rect.
local T = ...

local setmetatable, getmetatable, type = setmetatable, debug.getmetatable, type
local sqrt, min, max, abs = math.sqrt, math.min, math.max, math.abs
local refuse = T.refuse

local V2, V3, V4, RECT

local function vector2(x, y) return setmetatable({ x = x, y = y }, V2) end
local function vector3(x, y, z) return setmetatable({ x = x, y = y, z = z }, V3) end
local function vector4(x, y, z, w) return setmetatable({ x = x, y = y, z = z, w = w }, V4) end
local function rect(x, y, width, height)
  return setmetatable({ x = x, y = y, width = width, height = height }, RECT)
end
T.Vector2, T.Vector3, T.Vector4, T.Rect = vector2, vector3, vector4, rect

-- The numbers in a constructor's arguments, where a vector stands for its components. One vector
-- may have more than are needed, one number fills every place, and nothing at all gives zeros.
local function spread(name, size, ...)
  local given, numbers = table.pack(...), {}
  for i = 1, given.n do
    local value, meta = given[i], getmetatable(given[i])
    if meta == V2 or meta == V3 or meta == V4 or meta == RECT then
      for _, field in ipairs(T.valueTypes[meta]) do numbers[#numbers + 1] = value[field] + 0.0 end
    elseif type(value) == "number" then
      numbers[#numbers + 1] = value + 0.0
    else
      refuse(name, name, ...)
    end
  end
  if #numbers <= 1 then
    local all = numbers[1] or 0.0
    return all, all, all, all
  end
  if #numbers < size or (#numbers > size and given.n > 1) then refuse(name, name, ...) end
  return table.unpack(numbers)
end

local v2, v3, v4, r, constants2, constants3, constants4, _

V2, v2, _, constants2 = T.valueType("Vector2", { "x", "y" }, function(_, ...)
  local x, y, extra = ...
  if type(x) == "number" and type(y) == "number" and not extra then
    return setmetatable({ x = x + 0.0, y = y + 0.0 }, V2)
  end
  return vector2(spread("Vector2", 2, ...))
end)

V3, v3, _, constants3 = T.valueType("Vector3", { "x", "y", "z" }, function(_, ...)
  local x, y, z, extra = ...
  if type(x) == "number" and type(y) == "number" and type(z) == "number" and not extra then
    return setmetatable({ x = x + 0.0, y = y + 0.0, z = z + 0.0 }, V3)
  end
  return vector3(spread("Vector3", 3, ...))
end)

V4, v4, _, constants4 = T.valueType("Vector4", { "x", "y", "z", "w" }, function(_, ...)
  return vector4(spread("Vector4", 4, ...))
end)

RECT, r = T.valueType("Rect", { "x", "y", "width", "height" }, function(_, ...)
  return rect(spread("Rect", 4, ...))
end)

T.V2, T.V3 = V2, V3

-- An operand as a vector like the other: a number fills every place.
local function operands(meta, make, symbol, a, b)
  if symbol == "*" or symbol == "/" then
    if type(a) == "number" then return make(a, a, a, a), b end
    if type(b) == "number" then return a, make(b, b, b, b) end
  end
  if getmetatable(a) ~= meta or getmetatable(b) ~= meta then
    T.fail("cannot work out %s %s %s", T.kindOf(a), symbol, T.kindOf(b))
  end
  return a, b
end

function V2.__add(a, b)
  a, b = operands(V2, vector2, "+", a, b)
  return vector2(a.x + b.x, a.y + b.y)
end

function V2.__sub(a, b)
  a, b = operands(V2, vector2, "-", a, b)
  return vector2(a.x - b.x, a.y - b.y)
end

function V2.__mul(a, b)
  if type(b) == "number" then return vector2(a.x * b, a.y * b) end
  a, b = operands(V2, vector2, "*", a, b)
  return vector2(a.x * b.x, a.y * b.y)
end

function V2.__div(a, b)
  a, b = operands(V2, vector2, "/", a, b)
  return vector2(a.x / b.x, a.y / b.y)
end

function V3.__add(a, b)
  if getmetatable(a) ~= getmetatable(b) then operands(V3, vector3, "+", a, b) end
  return setmetatable({ x = a.x + b.x, y = a.y + b.y, z = a.z + b.z }, V3)
end

function V3.__sub(a, b)
  a, b = operands(V3, vector3, "-", a, b)
  return vector3(a.x - b.x, a.y - b.y, a.z - b.z)
end

function V3.__mul(a, b)
  if type(b) == "number" then return vector3(a.x * b, a.y * b, a.z * b) end
  a, b = operands(V3, vector3, "*", a, b)
  return vector3(a.x * b.x, a.y * b.y, a.z * b.z)
end

function V3.__div(a, b)
  a, b = operands(V3, vector3, "/", a, b)
  return vector3(a.x / b.x, a.y / b.y, a.z / b.z)
end

for name, symbol in pairs({ __add = "+", __sub = "-", __mul = "*", __div = "/" }) do
  V4[name] = function(a, b)
    a, b = operands(V4, vector4, symbol, a, b)
    local near = V2[name](vector2(a.x, a.y), vector2(b.x, b.y))
    local far = V2[name](vector2(a.z, a.w), vector2(b.z, b.w))
    return vector4(near.x, near.y, far.x, far.y)
  end
end

function v2.dotProduct(a, b) return a.x * b.x + a.y * b.y end
function v3.dotProduct(a, b) return a.x * b.x + a.y * b.y + a.z * b.z end
function v4.dotProduct(a, b) return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w end

local function addShared(meta, methods, constants, make)
  local fields, dot = T.valueTypes[meta], methods.dotProduct

  local function update(v, choose, other)
    for _, field in ipairs(fields) do v[field] = choose(v[field], other[field]) end
  end

  function meta.__unm(v) return v * -1 end

  function meta.__lt(a, b)
    for _, field in ipairs(fields) do
      if a[field] >= b[field] then return false end
    end
    return true
  end

  function methods.squaredLength(v) return dot(v, v) end
  function methods.length(v) return sqrt(dot(v, v)) end
  function methods.squaredDistance(a, b) return (a - b):squaredLength() end
  function methods.distance(a, b) return (a - b):length() end
  function methods.midPoint(a, b) return (a + b) * 0.5 end
  function methods.reflect(v, normal) return v - normal * (2 * dot(v, normal)) end
  function methods.makeFloor(v, other) update(v, min, other) end
  function methods.makeCeil(v, other) update(v, max, other) end
  function methods.isValid(v) return dot(v * 0, v) == 0 end
  function methods.normalized(v) return (v * 1):normalize() end

  function methods.normalizeL(v)
    local length = sqrt(dot(v, v))
    if length > 0 then
      for _, field in ipairs(fields) do v[field] = v[field] / length end
    end
    return length
  end

  function methods.normalize(v)
    v:normalizeL()
    return v
  end

  function methods.swap(a, b)
    for _, field in ipairs(fields) do a[field], b[field] = b[field], a[field] end
  end

  function constants.ZERO() return make(0.0, 0.0, 0.0, 0.0) end
  function constants.UNIT_SCALE() return make(1.0, 1.0, 1.0, 1.0) end
  for _, field in ipairs(fields) do
    for prefix, length in pairs({ UNIT_ = 1.0, NEGATIVE_UNIT_ = -1.0 }) do
      constants[prefix .. field:upper()] = function()
        local unit = constants.ZERO()
        unit[field] = length
        return unit
      end
    end
  end
end

addShared(V2, v2, constants2, vector2)
addShared(V3, v3, constants3, vector3)
addShared(V4, v4, constants4, vector4)

v2.normalizedCopy = v2.normalized
function v2.crossProduct(a, b) return a.x * b.y - a.y * b.x end
function v2.perpendicular(v) return vector2(-v.y, v.x) end

function v3.absDotProduct(a, b) return abs(a.x * b.x) + abs(a.y * b.y) + abs(a.z * b.z) end

function v3.crossProduct(a, b)
  return vector3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)
end

function v3.perpendicular(v)
  local across = v:crossProduct(constants3.UNIT_X())
  return across:squaredLength() > 1e-12 and across or v:crossProduct(constants3.UNIT_Y())
end

function v3.moveTowards(v, target, distance)
  local way = target - v
  if way:length() <= distance then return target * 1 end
  return v + way:normalized() * distance
end

function v4.isNaN(v) return v.x ~= v.x or v.y ~= v.y or v.z ~= v.z or v.w ~= v.w end

function v4.divideByW(v)
  v.x, v.y, v.z, v.w = v.x / v.w, v.y / v.w, v.z / v.w, 1.0
end

function r.getVector(box) return vector4(box.x, box.y, box.width, box.height) end
function r.isZero(box) return box:getVector() == constants4.ZERO() end

function r.setRect(box, ...)
  box.x, box.y, box.width, box.height = spread("Rect", 4, ...)
end

function r.contains(box, point)
  local x, y = point.x - box.x, point.y - box.y
  return x >= 0 and x <= box.width and y >= 0 and y <= box.height
end

function r.isNormalized(box)
  return min(box.x, box.y, box.width, box.height) >= 0
    and max(box.x, box.y, box.width, box.height) <= 1
end

function r.fitOnRect(box, bounds)
  local x, y = max(box.x, bounds.x), max(box.y, bounds.y)
  box.width = max(0.0, min(box.x + box.width, bounds.x + bounds.width) - x)
  box.height = max(0.0, min(box.y + box.height, bounds.y + bounds.height) - y)
  box.x, box.y = x, y
  return box
end
