-- One tap to fly through the gates. Written in Lua.

local look = require("look")

local GRAVITY, LIFT, FASTEST_FALL, SPEED = 1150, 360, 560, 130
local BIRD_X, BIRD_RADIUS, PERCH = 90, 13, 350
local FIRST_GATE, SPACING, WIDEST_GAP, NARROWEST_GAP = 430, 230, 200, 150
local MOURNING = 0.6 -- seconds after a crash in which a tap is taken for a late flap

Engine.setCanvasSize(360, look.HEIGHT)
Engine.scalingMode = Scaling.FITHEIGHT
Engine.callTouchInMouseEvent = true

local scene, hud = Scene(), Scene()
Engine.setScene(scene)
Engine.addSceneLayer(hud)

local world = Object(scene)
local course, scroll = look.world(world)
local bird, wing = look.bird(world)
local card = look.card(hud)
local scoreLabel = look.label(hud, "score", 24, 56)
local title = look.label(hud, "title", 22, 38)
local bestLabel = look.label(hud, "best", 78, 20, "#fbbf24")
local hint = look.label(hud, "hint", 118, 18)
local keys = look.label(hud, "keys", 148, 14, "#97a3c7")
for _, line in ipairs({ title, bestLabel, hint, keys }) do card:addChild(line) end
keys.text = "Space flaps, P pauses"

local state -- "waiting", "flying" or "crashed"
local gates, made, score, distance, y, fall, crashedAt = {}, 0, 0, 0, PERCH, 0, 0

local function enter(newState, heading, advice)
  state = newState
  card.visible = heading ~= nil
  title.text, hint.text = heading or "", advice or ""
  bestLabel.text = "Best " .. UserSettings.getIntegerForKey("best", 0)
end

local function reset()
  for _, gate in ipairs(gates) do gate.object:destroy() end
  gates, made, score, distance, y, fall = {}, 0, 0, 0, PERCH, 0
  scoreLabel.text = ""
  enter("waiting", "Flap", "Tap to fly")
end

local function flap()
  if state == "crashed" then
    if Engine.time - crashedAt > MOURNING then reset() end
    return
  end
  if state == "waiting" then enter("flying") end
  fall, scoreLabel.text = -LIFT, tostring(score)
  scene:playSound("jump.wav", 0.5)
  look.sparks(world, bird.position, 3, 30)
end

local function crash()
  crashedAt, fall = Engine.time, 0
  scene:playSound("hit.wav")
  look.sparks(world, bird.position, 16, 70)
  enter("crashed", "Ouch!", "Tap to try again")
end

local function addPoint()
  score = score + 1
  scoreLabel.text = tostring(score)
  scene:playSound("pickup.wav", 0.6)
  if score > UserSettings.getIntegerForKey("best", 0) then
    UserSettings.setIntegerForKey("best", score)
  end
end

-- Keep gates from the left edge to past the right one. Each gap is in reach of the one before.
local function layGates()
  while FIRST_GATE + made * SPACING < distance + Engine.canvasWidth + 100 do
    local before = gates[#gates] and gates[#gates].middle or PERCH
    local middle = math.max(150, math.min(look.GROUND - 140, before + math.random(-110, 110)))
    local x, gap = FIRST_GATE + made * SPACING, math.max(NARROWEST_GAP, WIDEST_GAP - 3 * made)
    local object = look.gate(course, x, middle - gap / 2, middle + gap / 2)
    made, gates[#gates + 1] = made + 1, { object = object, x = x, middle = middle, gap = gap }
  end
  if gates[1] and gates[1].x < distance - 2 * look.GATE_WIDTH then
    table.remove(gates, 1).object:destroy()
  end
end

local function fly()
  for _, gate in ipairs(gates) do
    local past = distance + BIRD_X - gate.x
    local inside = past > -BIRD_RADIUS and past < look.GATE_WIDTH + BIRD_RADIUS
    if inside and math.abs(y - gate.middle) > gate.gap / 2 - BIRD_RADIUS then return crash() end
    if past > look.GATE_WIDTH and not gate.passed then
      gate.passed = true
      addPoint()
    end
  end
  if y >= look.GROUND - BIRD_RADIUS then crash() end
end

Engine.onUpdate = function()
  local dt, bob = math.min(Engine.deltatime, 0.05), 0
  if state == "waiting" then
    bob = 6 * math.sin(Engine.time * 4)
  else
    fall = math.min(FASTEST_FALL, fall + GRAVITY * dt)
    y = math.max(BIRD_RADIUS, math.min(look.GROUND - BIRD_RADIUS, y + fall * dt))
  end
  if state == "flying" then
    distance = distance + SPEED * dt
    fly()
  end
  layGates()
  scroll(distance)
  -- A low screen shows only part of the sky, so the view follows the bird.
  local hidden = look.HEIGHT - Engine.canvasHeight
  world:setPosition(0, -hidden * math.max(0, math.min(1, (y - 100) / 300)))
  -- On an upright screen the card would hide a bird that was paused high up.
  card.positionYOffset = hidden == 0 and state == "waiting" and y < 320 and 380 or 100
  bird:setPosition(BIRD_X, y + bob)
  bird:setRotation(0, 0, math.max(-22, fall / 8))
  if state ~= "crashed" then wing:setRotation(0, 0, 30 * math.sin(Engine.time * 18)) end
end

Engine.onTouchStart = flap

local function pause()
  if state == "flying" then
    fall = 0
    enter("waiting", "Paused", "Tap to go on")
  end
end

Engine.onKeyDown = function(key, repeated)
  if repeated then return end
  if key == Input.KEY_SPACE or key == Input.KEY_UP then
    flap()
  elseif key == Input.KEY_P or key == Input.KEY_ESCAPE then
    if title.text == "Paused" then flap() else pause() end
  end
end

-- A call, a locked screen or a turn of the phone should not cost the run.
Engine.onPause = pause

local wasWide
Engine.onViewChanged = function()
  local wide = System.getScreenWidth() > System.getScreenHeight()
  if wide == wasWide then return end
  wasWide = wide
  pause()
  Engine.setCanvasSize(360, wide and look.LOW_HEIGHT or look.HEIGHT)
end

reset()
