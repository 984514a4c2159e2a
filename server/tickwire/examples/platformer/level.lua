-- Builds the level from assets/level.tmx. Open that file in Tiled to change it.
--
-- Tile layers: "ground" is solid, "ledges" hold only from above, and "hazards" send the fox back.
-- Objects: one "start" and one "finish", and any number of the types "coin" and "campfire".
-- A "bridge" is a polyline with a plank for each of its segments, so draw it with some sag.

local level = { WALKER = 2 } -- Planks meet only the shapes that have this category bit.

local function plank(scene, from, to)
  local sprite, along = Sprite(scene), to - from
  sprite.name, sprite.texture, sprite.smooth = "plank", "plank.png", false
  sprite.pivotPreset = PivotPreset.CENTER
  sprite:setSize(along:length(), 28)
  sprite:setPosition((from.x + to.x) / 2, (from.y + to.y) / 2)
  sprite:setRotation(0, 0, math.deg(math.atan(along.y, along.x)))

  local body, tip = sprite:getBody2D(), Vector2(along:length() / 2, 0)
  body:createCapsuleShape(tip * -1, tip, 2) -- Round ends do not trip the fox.
  body.type = BodyType.DYNAMIC
  body.shapeDensity = 2.2 -- A chain shakes under a load that is far heavier than its links.
  body.linearDamping = 1 -- The swinging dies away, and then the bridge sleeps.
  body.maskBitsFilter = level.WALKER
  return body
end

local function bridge(scene, knots, planks)
  local before -- nil stands for the scene, which holds the two ends
  for i, knot in ipairs(knots) do
    local after = knots[i + 1] and plank(scene, knot, knots[i + 1])
    Joint2D(scene):setRevoluteJoint(before, after, knot)
    before, planks[#planks + 1] = after, after
  end
end

local function wall(scene, parent, x, height)
  local object = Object(scene)
  parent:addChild(object)
  object:getBody2D():createSegmentShape(Vector2(x, 0), Vector2(x, 2 * height))
end

-- `on` has the functions coin, campfire, finish and hazard. All but the last are given the map's
-- object that the fox has touched, and the scene's object that stands for it.
function level.load(scene, on)
  local root, map = Object(scene), TileMap(scene, "level.tmx", { solid = "ground" })
  root:addChild(map)
  map.name = "level"
  map:setPosition(0, map.size.y) -- With y up, a map hangs down from its position.
  scene.backgroundColor = map.background

  wall(scene, root, 0, map.size.y)
  wall(scene, root, map.size.x, map.size.y)
  map:layer("ledges"):makeSolid({ preSolveEvents = true })

  local planks = {}
  for _, mark in ipairs(map:findObjects("bridge")) do bridge(scene, mark.points, planks) end

  local touches = { [map:layer("hazards"):makeSolid({ sensor = true }).entity] = on.hazard }
  for _, kind in ipairs({ "coin", "campfire", "finish" }) do
    for _, mark in ipairs(map:findObjects(kind)) do
      local object = Object(scene)
      root:addChild(object)
      object.name = kind
      object:setPosition(mark.center.x, mark.center.y)
      local body = object:getBody2D()
      local reach = kind == "campfire" and 96 or 0 -- A jump over a campfire still lights it.
      body:createCenteredBoxShape(mark.size.x, mark.size.y + reach)
      body.shapeSensor = true
      touches[body.entity] = function() on[kind](mark, object) end
    end
  end

  return {
    bounds = map.bounds,
    start = map:findObject("start").center,
    coins = #map:findObjects("coin"),
    touch = function(sensor) touches[sensor.entity]() end,
    destroy = function()
      root:destroy()
      for _, body in ipairs(planks) do body:getAttachedObject():destroy() end
    end,
  }
end

return level
