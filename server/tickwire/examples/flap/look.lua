-- Everything that is drawn, made from shapes and one soft glow. main.lua has the rules.

local look = { HEIGHT = 640, LOW_HEIGHT = 420, GROUND = 580, GATE_WIDTH = 58 }

local NIGHT, TEXT, ACCENT, PINK, GOLD = "#0b1020", "#eef2ff", "#4cc9f0", "#f72585", "#fbbf24"
local WIDEST = 2400 -- The canvas is as wide as the screen's shape makes it.
local HILL_PERIOD = 600

local function place(object, parent, color, x, y)
  parent:addChild(object)
  object.color = color
  object:setPosition(x, y)
  return object
end

local function box(parent, color, x, y, width, height, radius)
  local sprite = Sprite(parent.scene)
  sprite.pivotPreset = PivotPreset.TOP_LEFT
  sprite:setSize(width, height)
  sprite.cornerRadius = radius or 0
  return place(sprite, parent, color, x, y)
end

local function disc(parent, color, x, y, radius)
  local circle = Circle(parent.scene)
  circle.radius = radius
  return place(circle, parent, color, x, y)
end

local function glow(parent, color, x, y, width, height)
  local sprite = Sprite(parent.scene)
  sprite.pivotPreset = PivotPreset.CENTER
  sprite:setTexture("glow.png")
  sprite:setSize(width, height or width)
  return place(sprite, parent, color, x, y)
end

local function triangle(parent, color, x, y, ...)
  local polygon, corners = Polygon(parent.scene), { ... }
  for i = 1, 5, 2 do polygon:addVertex(corners[i], corners[i + 1]) end
  return place(polygon, parent, color, x, y)
end

local function hills(parent, color, height, swell, phase)
  local ridge = Polygon(parent.scene)
  for x = 0, WIDEST + HILL_PERIOD, 15 do
    local turn = 2 * math.pi * x / HILL_PERIOD + phase
    ridge:addVertex(x, -height - swell * (math.sin(2 * turn) + 0.6 * math.sin(3 * turn + 1)))
    ridge:addVertex(x, 1)
  end
  return place(ridge, parent, color, 0, look.GROUND)
end

-- Returns the object that holds the gates, and a function that scrolls the world.
function look.world(world)
  local scene = world.scene
  scene.backgroundColor = "#10163a"
  local sky = Object(scene)
  glow(sky, "#f7258580", 200, look.GROUND, 2 * WIDEST, 1000)
  for _ = 1, 150 do
    local star = disc(sky, TEXT, math.random(WIDEST), math.random(420), 0.6 + math.random())
    star.alpha = 0.2 + 0.6 * math.random()
  end
  glow(sky, "#eef2ff60", 52, 84, 190)
  disc(sky, "#dfe6ff", 52, 84, 24)
  local far, near = hills(sky, "#33286b", 130, 26, 0), hills(sky, "#1b1c4b", 60, 18, 2)

  local course, ground = Object(scene), Object(scene)
  for _, layer in ipairs({ sky, course, ground }) do world:addChild(layer) end
  box(ground, NIGHT, 0, look.GROUND, WIDEST + 60, look.HEIGHT - look.GROUND + 10)
  box(ground, ACCENT, 0, look.GROUND, WIDEST + 60, 3)
  for x = 0, WIDEST, 60 do box(ground, "#222b4a", x, look.GROUND + 20, 28, 5, 2.5) end

  return course, function(distance)
    far:setPosition(-(distance * 0.12 % HILL_PERIOD), look.GROUND)
    near:setPosition(-(distance * 0.35 % HILL_PERIOD), look.GROUND)
    ground:setPosition(-(distance % 60), 0)
    course:setPosition(-distance, 0)
  end
end

-- Two pillars, with a gap from `top` to `bottom`. Its position is its left edge.
function look.gate(course, x, top, bottom)
  local gate, width = Object(course.scene), look.GATE_WIDTH
  gate.name = "gate"
  course:addChild(gate)
  gate:setPosition(x, 0)
  for _, span in ipairs({ { -10, top - 8, top - 18 }, { bottom + 8, look.GROUND, bottom } }) do
    local from, to, cap = table.unpack(span)
    glow(gate, "#4cc9f070", width / 2, cap + 9, 170, 110)
    box(gate, "#33406b", 5, from, width - 10, to - from)
    box(gate, "#475891", 11, from, 7, to - from)
    box(gate, ACCENT, 0, cap, width, 18, 6)
  end
  return gate
end

-- Returns the bird and its wing.
function look.bird(world)
  local bird = Object(world.scene)
  world:addChild(bird)
  bird.name = "bird"
  glow(bird, "#fbbf2470", 0, 0, 110)
  triangle(bird, "#f59e0b", -12, 0, 0, -5, -13, -9, 0, 8)
  triangle(bird, PINK, 13, 1, 0, -5, 13, 1, 0, 6)
  disc(bird, GOLD, 0, 0, 16)
  disc(bird, "white", 7, -5, 5.5)
  disc(bird, NIGHT, 8.5, -5, 2.6)
  local wing = box(bird, "#fff3c4", 0, 3, 18, 10, 5)
  wing.pivotPreset = PivotPreset.RIGHT_CENTER
  return bird, wing
end

function look.sparks(world, at, count, reach)
  for _ = 1, count do
    local spark, angle = Circle(world.scene), math.random() * 2 * math.pi
    world:addChild(spark)
    local way = Vector3(math.cos(angle) - 0.8, math.sin(angle), 0) * reach
    spark.radius, spark.color, spark.position = 2 + 2 * math.random(), GOLD, at
    spark:tween(0.5, {
      position = at + way,
      opacity = 0,
      ease = EaseType.QUAD_OUT,
      done = function() spark:destroy() end,
    })
  end
end

-- A line of text, centred on the screen however wide that is.
function look.label(scene, name, y, size, color)
  local text = Text(scene)
  text.name, text.fontSize, text.bold, text.color = name, size, true, color or TEXT
  text.anchorPreset = AnchorPreset.CENTER_TOP
  text.positionYOffset = y
  return text
end

function look.card(scene)
  local card = Image(scene)
  card.name = "card"
  card.color, card.cornerRadius, card.ignoreEvents = "#0b1020e6", 20, true
  card:setSize(250, 186)
  card.anchorPreset = AnchorPreset.CENTER_TOP
  return card
end

return look
