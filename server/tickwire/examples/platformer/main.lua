-- Run, jump and collect the coins. Lua, with 2D physics.

local look, level = require("look"), require("level")
local controls = require("controls")

local RUN, GRIP, JUMP = 210, 1900, 610 -- points a second, and GRIP a second squared
local GRACE = 0.1 -- seconds by which a jump may come too early or too late

-- The screen's shorter side always spans 400 points.
Engine.setCanvasSize(400, 400)
Engine.onViewChanged = function()
  local isWide = Engine.canvasWidth > Engine.canvasHeight
  Engine.scalingMode = isWide and Scaling.FITHEIGHT or Scaling.FITWIDTH
end

local scene, hud = Scene(), Scene()
Engine.setScene(scene)
Engine.addSceneLayer(hud)
local camera = Camera(scene) -- y is up
camera:activate()

local physics = scene:getPhysicsSystem()
physics.gravity2D = Vector2(0, -25)

local scroll = look.sky(scene)
local pad = controls.new(hud)
local score, news = look.label(hud, "score", 10, 22, "#fbbf24"), look.label(hud, "news", 42, 16)

-- The level. These tables say what each entity is, and the handlers below look a body up in them.

local ledges, teams, pickups = {}, {}, {}

local function box(object, width, height, kind)
  local body = object:getBody2D()
  body:createCenteredBoxShape(width, height)
  body.type = kind or BodyType.STATIC
  return body
end

local function pickup(object, take)
  local body = object:getBody2D()
  body:createCircleShape(Vector2(0, 0), 13)
  body.shapeSensor = true
  pickups[body.entity] = take
end

local hero = look.hero(scene)
local body = hero.object:getBody2D()
body:createCapsuleShape(Vector2(0, -3), Vector2(0, 3), 13)
body.type = BodyType.DYNAMIC
body.fixedRotation = true
body.shapeFriction = 0 -- or it would cling to walls
body.shapeDensity = 3
body.shapeEnableHitEvents = true

local function join(team)
  teams[body.entity] = team
  hero.paint(team)
  body:load() -- asks the team filter again about any gate that it is touching
end

local collected, checkpoint, crates = 0, level.start, {}

local function restart()
  collected, checkpoint = 0, level.start
  score.text = "0 / " .. #level.coins
  news.text = "Jump up through the ledges"
  body.position = level.start
  join(level.team)
  for _, crate in ipairs(crates) do crate:destroy() end
  for i, place in ipairs(level.crates) do
    crates[i] = look.crate(scene, place)
    box(crates[i], 30, 30, BodyType.DYNAMIC).shapeEnableHitEvents = true
  end
  for _, place in ipairs(level.coins) do
    local coin = look.coin(scene, place)
    pickup(coin, function()
      pickups[coin.entity] = nil
      coin:destroy()
      collected = collected + 1
      score.text = collected .. " / " .. #level.coins
      news.text = collected == #level.coins and "All the coins! Jump to play again" or ""
      scene:playSound("pickup.wav", 0.6)
      look.sparks(scene, place, "#fbbf24")
    end)
  end
end

for _, rock in ipairs(level.rocks) do box(look.rock(scene, rock), rock.width, rock.height) end

for _, ledge in ipairs(level.ledges) do
  local plank = box(look.ledge(scene, ledge), ledge.width, ledge.height)
  plank.shapePreSolveEvents = true
  ledges[plank.entity] = true
end

for _, gate in ipairs(level.gates) do
  teams[box(look.gate(scene, gate, gate.team), gate.width, gate.height).entity] = gate.team
end

for _, orb in ipairs(level.orbs) do
  pickup(look.orb(scene, orb.at, orb.team), function()
    if teams[body.entity] == orb.team then return end
    join(orb.team)
    checkpoint = orb.at
    news.text = "Gates of your own colour let you through"
    scene:playSound("pickup.wav", 0.6, 0.6)
    look.sparks(scene, orb.at, orb.team)
  end)
end

-- Contacts

-- Team-mates pass through each other. Crates have no team, so every gate stops them.
physics.shouldCollide2D = function(a, shapeA, b, shapeB)
  return not teams[a.entity] or teams[a.entity] ~= teams[b.entity]
end

-- A ledge holds only what comes down on it from above.
physics.preSolve2D = function(a, shapeA, b, shapeB, manifold)
  local rider, up = b, manifold:getNormal().y
  if ledges[b.entity] then rider, up = a, -up end
  return up > 0.6 and rider.linearVelocity.y < 30 and manifold:getManifoldPointSeparation(0) > -6
end

physics.beginSensorContact2D = function(sensor, sensorShape, visitor, visitorShape)
  if visitor == body then pickups[sensor.entity]() end
end

physics.hitContact2D = function(a, shapeA, b, shapeB, point, normal, speed)
  if speed < 150 then return end
  scene:playSound("thud.wav", math.min(1, speed / 800), (a == body or b == body) and 1 or 1.5)
  look.sparks(scene, point, "#97a3c7")
end

-- The hero

local stoodAt, askedAt, rising = -math.huge, -math.huge, false

local function isStanding()
  for _, contact in ipairs(body:getBodyContacts()) do
    if contact:getManifold():getNormal().y < -0.6 then return true end
  end
  return false
end

pad.onJump = function()
  askedAt = Engine.time
  if collected == #level.coins then restart() end
end

Engine.onFixedUpdate = function()
  local velocity, now, change = body.linearVelocity, Engine.time, GRIP * Engine.updateTime
  velocity.x = velocity.x + math.max(-change, math.min(change, pad.heading() * RUN - velocity.x))
  if isStanding() then stoodAt = now end
  if now - stoodAt < GRACE and now - askedAt < GRACE then
    velocity.y, stoodAt, askedAt, rising = JUMP, -math.huge, -math.huge, true
    scene:playSound("jump.wav", 0.4)
  elseif rising and not pad.isJumpHeld() then
    velocity.y, rising = math.min(velocity.y, JUMP * 0.8), false -- a tap is a lower jump
  end
  body.linearVelocity = velocity
  if body.position.y < level.ABYSS then
    body.position, body.linearVelocity = checkpoint, Vector2(0, 0)
    scene:playSound("hit.wav", 0.6)
  end
  hero.lean(velocity)
end

-- The camera keeps the ground above the thumbs, and rises only when the hero climbs high.
Engine.onUpdate = function()
  local width, height, at = Engine.canvasWidth, Engine.canvasHeight, hero.object.position
  local x = math.max(0, math.min(level.WIDTH - width, at.x - width / 2))
  local y = math.max(-0.34 * height, at.y - 0.72 * height)
  camera:setPosition(x, y)
  scroll(x)
end

restart()
