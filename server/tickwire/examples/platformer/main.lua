--! scaling = "NATIVE"
-- Race a fox to the flag. Lua, with a map from Tiled, 2D physics, joints and particles.

local controls, effects, fox = require("controls"), require("effects"), require("fox")
local hud, level = require("hud"), require("level")

local RETURN = 0.6 -- seconds from a mishap until the fox is back at its campfire

local scene, overlay = Scene(), Scene()
Engine.setScene(scene)
Engine.addSceneLayer(overlay)
local camera = Camera(scene) -- y is up
camera:activate()

local physics = scene:getPhysicsSystem()
physics.gravity2D = Vector2(0, -14)

local hero, particles = fox.new(scene), effects.new(scene)
local pad, display = controls.new(overlay), hud.new(overlay)
local world, run
hero.body.categoryBitsFilter = level.WALKER

-- The camera follows a point ahead of the fox and above it, where there is more to see.
local focus, lead = Object(scene), Vector2(34, 0)
hero.sprite:addChild(focus)

local function lookAhead() focus:setPosition(hero.sprite.flipX and -lead.x or lead.x, lead.y) end

-- Cuts to the fox, without gliding there.
local function aimCamera()
  lookAhead()
  camera:follow(nil)
  camera:follow(focus, world.bounds, 0.18)
end

local function bestTime()
  local saved = UserSettings.getDoubleForKey("best time", 0)
  return saved > 0 and saved or nil
end

-- What the fox can touch

local on = {}

function on.coin(mark, coin)
  run.coins = run.coins + 1
  display.showCoins(run.coins, world.coins)
  particles.sparks:burst(14, mark.center)
  scene:playSound("pickup.wav", 0.5)
  mark:remove()
  coin:destroy()
end

function on.campfire(mark, campfire)
  run.checkpoint = mark.center + Vector2(0, 2)
  if run.lit[campfire] then return end
  run.lit[campfire] = true
  effects.light(campfire)
  scene:playSound("pickup.wav", 0.6, 0.6)
end

function on.hazard()
  if run.backAt then return end
  run.backAt = Engine.time + RETURN
  particles.fur:burst(30, hero.body.position)
  scene:playSound("hit.wav", 0.6)
  hero.vanish()
end

function on.finish(mark)
  if run.finished then return end
  run.finished = true
  local best = bestTime()
  if not best or run.seconds < best then UserSettings.setDoubleForKey("best time", run.seconds) end
  display.finish(run.seconds, best)
  pad.enable(false)
  particles.confetti:burst(240, mark.center)
  scene:playSound("pickup.wav", 0.8, 0.75)
end

physics.beginSensorContact2D = function(sensor, sensorShape, visitor, visitorShape)
  if visitor == hero.body and sensor.alive then world.touch(sensor) end
end

-- Only ledges ask for this filter. One holds the fox only as it comes down from above.
physics.preSolve2D = function(a, shapeA, b, shapeB, manifold)
  local up = manifold:getNormal().y * (b == hero.body and 1 or -1)
  return up > 0.6 and hero.body.linearVelocity.y < 120
end

physics.hitContact2D = function(a, shapeA, b, shapeB, point, normal, speed)
  if speed < 160 then return end
  scene:playSound("thud.wav", math.min(1, speed / 600))
  particles.dust:burst(8, point)
end

-- A run

local function restart()
  if world then world.destroy() end
  world = level.load(scene, on)
  run = { seconds = 0, coins = 0, lit = {}, checkpoint = world.start }
  hero.place(world.start)
  aimCamera()
  pad.enable(true)
  display.showCoins(0, world.coins)
  display.begin(bestTime())
end

display.onAgain = restart
pad.onThumbs = display.explain

pad.onKey = function(key)
  if key == Input.KEY_R or (key == Input.KEY_ENTER and run.finished) then restart() end
end

pad.onJump = function()
  if not run.finished then hero.askToJump() end
end

hero.onJump = function()
  run.started = true
  scene:playSound("jump.wav", 0.4)
  particles.dust:burst(5, hero.body.position - Vector2(0, 9))
end

Engine.onFixedUpdate = function()
  local heading = run.finished and 0 or pad.heading()
  run.started = run.started or heading ~= 0
  if run.started and not run.finished then
    run.seconds = run.seconds + Engine.updateTime
    display.showTime(run.seconds)
  end
  if not run.backAt then
    hero.step(heading, pad.isJumpHeld())
    if heading ~= 0 then lookAhead() end
    if hero.body.position.y < 0 then on.hazard() end
  elseif Engine.time >= run.backAt then
    run.backAt = nil
    hero.place(run.checkpoint)
    lookAhead()
  end
end

-- The canvas is the screen, so the controls are thumb-sized everywhere, and the camera alone
-- magnifies: by a whole number where it can, and always enough for the level to fill the view.
Engine.onViewChanged = function()
  local width, height, bounds = Engine.canvasWidth, Engine.canvasHeight, world.bounds
  local wanted = math.max(2, math.min(width, height) // 220)
  camera.magnification = math.max(wanted, width / bounds.width, height / bounds.height)
  lead.y = height / camera.magnification * (height > 500 and width > height and 0.16 or 0.07)
  aimCamera()
  display.arrange(width > height)
end

restart()
