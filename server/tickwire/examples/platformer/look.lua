-- Everything that is drawn, made from shapes and one soft glow. Each object is centred on its
-- position, where main.lua gives it a body.

local look = {}

local NIGHT, RAISED, LINE, TEXT, GOLD = "#0b1020", "#222b4a", "#33406b", "#eef2ff", "#fbbf24"

local function group(scene, name, x, y)
  local object = Object(scene)
  object.name = name
  object:setPosition(x, y)
  return object
end

local function around(scene, name, block)
  return group(scene, name, block.x + block.width / 2, block.y + block.height / 2)
end

local function place(object, parent, color, x, y)
  parent:addChild(object)
  object.color = color
  object:setPosition(x or 0, y or 0)
  return object
end

local function box(parent, color, width, height, radius, x, y)
  local sprite = Sprite(parent.scene)
  sprite.pivotPreset, sprite.cornerRadius = PivotPreset.CENTER, radius
  sprite:setSize(width, height)
  return place(sprite, parent, color, x, y)
end

local function disc(parent, color, radius, x, y)
  local circle = Circle(parent.scene)
  circle.radius = radius
  return place(circle, parent, color, x, y)
end

local function glow(parent, color, width, height, x, y)
  local sprite = box(parent, color, width, height, 0, x, y)
  sprite:setTexture("glow.png")
  return sprite
end

-- Returns a function that takes the camera's x, and moves the far layers less than the near.
function look.sky(scene)
  scene.backgroundColor = "#10163a"
  local stars = group(scene, "stars", 0, 0)
  glow(stars, "#7c3aed70", 4000, 900, 600, 0)
  for _ = 1, 110 do
    local x, y = math.random(1400), 100 + math.random(600)
    disc(stars, TEXT, 0.6 + math.random(), x, y).alpha = 0.2 + 0.6 * math.random()
  end
  local hills = place(Polygon(scene), group(scene, "hills", 0, 0), "#1b1c4b")
  for x = 0, 1700, 20 do
    hills:addVertex(x, 70 + 34 * math.sin(x / 95) + 20 * math.sin(x / 41 + 1))
    hills:addVertex(x, -700)
  end
  return function(x)
    stars:setPosition(0.9 * x, 0)
    hills:setPosition(0.6 * x, 0)
  end
end

function look.rock(scene, block)
  local rock = around(scene, "rock", block)
  box(rock, NIGHT, block.width, block.height, 0)
  box(rock, "#4ade80", block.width, 4, 0, 0, block.height / 2 - 2)
  return rock
end

function look.ledge(scene, block)
  local ledge = around(scene, "ledge", block)
  box(ledge, LINE, block.width, block.height, 5)
  box(ledge, "#97a3c7", block.width, 3, 1.5, 0, block.height / 2 - 1.5)
  return ledge
end

function look.gate(scene, block, color)
  local gate = around(scene, "gate", block)
  glow(gate, color .. "b0", 110, 240)
  box(gate, color .. "90", block.width, block.height, 0)
  box(gate, TEXT .. "b0", 2, block.height, 0)
  return gate
end

function look.orb(scene, at, color)
  local orb = group(scene, "orb", at.x, at.y)
  glow(orb, color, 110, 110)
  disc(orb, color, 11)
  disc(orb, TEXT, 4)
  return orb
end

function look.coin(scene, at)
  local coin = group(scene, "coin", at.x, at.y)
  glow(coin, GOLD .. "90", 60, 60)
  disc(coin, GOLD, 8)
  box(coin, "#b45309", 3, 8, 1.5)
  return coin
end

function look.crate(scene, at)
  local crate = group(scene, "crate", at.x, at.y)
  box(crate, "#97a3c7", 30, 30, 3)
  box(crate, RAISED, 25, 25, 2)
  box(crate, "#97a3c7", 34, 2.5, 0):setRotation(0, 0, 45)
  return crate
end

-- The figure is a child of the body's object, so that stretching it leaves the collider alone.
function look.hero(scene)
  local object = Object(scene)
  object.name = "hero"
  object:setPosition(0, 0, 1)
  local figure = Object(scene)
  object:addChild(figure)
  local halo, skin = glow(figure, TEXT, 90, 90), box(figure, TEXT, 26, 32, 11)
  local eyes = Object(scene)
  figure:addChild(eyes)
  box(eyes, NIGHT, 4, 8, 2, -5, 4)
  box(eyes, NIGHT, 4, 8, 2, 5, 4)
  return {
    object = object,
    paint = function(color) halo.color, skin.color = color .. "80", color end,
    lean = function(velocity)
      local stretch = 1 + math.floor(math.min(math.abs(velocity.y), 600) / 30) / 100
      figure.scale = Vector3(1 / stretch, stretch, 1)
      eyes:setPosition(velocity.x / 60, 0)
    end,
  }
end

function look.sparks(scene, at, color)
  local burst = group(scene, "sparks", at.x, at.y)
  for turn = 1, 6 do disc(burst, color, 1.2, 6 * math.cos(turn), 6 * math.sin(turn)) end
  burst:tween(0.3, { scale = 3.5, opacity = 0, done = function() burst:destroy() end })
end

function look.label(hud, name, y, size, color)
  local text = Text(hud)
  text.name, text.fontSize, text.bold, text.color = name, size, true, color or TEXT
  text.anchorPreset, text.positionOffset = AnchorPreset.TOP_LEFT, Vector2(28, y)
  return text
end

return look
