-- What Vector2, Vector3, Vector4, Quaternion and Rect share. They never leave Lua to do their sums.
local T, python = ...

local getmetatable, fail = debug.getmetatable, T.fail

T.valueTypes = {}

function T.kindOf(value)
  local meta = getmetatable(value)
  return T.native[meta] and meta.__name or type(value)
end

-- Raise the error for a call that fits none of a member's forms.
function T.refuse(class, member, ...)
  local kinds = table.pack(...)
  for i = 1, kinds.n do kinds[i] = T.kindOf(kinds[i]) end
  fail(T.ask(python.misuse, class, member, table.concat(kinds, ", ")))
end

-- Declare a type, and return its metatable, its methods and its static members.
-- A constant is a function that makes a new value each time, since values can be changed.
function T.valueType(name, fields, construct)
  local methods, statics, constants = {}, {}, {}
  local function unknown(_, key) fail(T.ask(python.unknown, name, tostring(key))) end
  local meta = { __name = name, __metatable = false, __index = methods, __newindex = unknown }
  local format = name .. "(" .. ("%f"):rep(#fields, ", ") .. ")"
  local a, b, c, d = table.unpack(fields)

  function meta.__tostring(v)
    return format:format(v[a], v[b], c and v[c], d and v[d])
  end

  function meta.__eq(p, q)
    if getmetatable(p) ~= getmetatable(q) then return false end
    return p[a] == q[a] and p[b] == q[b] and (not c or p[c] == q[c]) and (not d or p[d] == q[d])
  end

  methods.toString = meta.__tostring
  setmetatable(methods, { __index = unknown })
  T.native[meta] = true
  T.valueTypes[name] = { methods = methods, statics = statics, constants = constants }
  T.valueTypes[meta] = fields
  T.globals[name] = setmetatable(statics, {
    __metatable = false,
    __call = construct,
    __index = function(_, key)
      if constants[key] then return constants[key]() end
      return methods[key]
    end,
  })
  return meta, methods, statics, constants
end

T.degreesPerUnit = 1.0

function T.useDegrees(degrees)
  T.degreesPerUnit = degrees and 1.0 or 180 / math.pi
end
