-- The hero: how it runs and jumps, and which frame shows that.

local fox = {}

local RUN, GRIP, JUMP, FASTEST_FALL = 110, 1100, 300, 380 -- points a second; GRIP a second squared
local TAP = 0.85 -- A tap rises with this share of a held jump's speed.
local GRACE = 0.12 -- seconds by which a jump may come too early or too late
local STANDING, RUNNING, RISING, FALLING = 0, 1, 5, 6 -- frames of fox.png

-- The normal of whatever the body stands on, or nil in the air.
local function footing(body)
  for _, contact in ipairs(body:getBodyContacts()) do
    local normal = contact:getManifold():getNormal()
    if normal.y < -0.6 then return normal * -1, contact:getBodyB() end
  end
end

-- Set `onJump` on the result.
function fox.new(scene)
  local sprite = Sprite(scene)
  sprite.name, sprite.texture, sprite.smooth = "hero", "fox.png", false
  sprite:sliceSheet(7, 1)
  sprite:setSize(20, 20)
  sprite.pivotPreset = PivotPreset.CENTER
  sprite:setPosition(0, 0, 1)

  local body = sprite:getBody2D()
  body:createCapsuleShape(Vector2(0, -4), Vector2(0, 1), 5)
  body.type, body.fixedRotation = BodyType.DYNAMIC, true
  body.shapeDensity, body.shapeEnableHitEvents = 3, true

  local self = { sprite = sprite, body = body }
  local stoodAt, askedAt, rising, wasStanding = -math.huge, -math.huge, false, false

  function self.place(at)
    body.enabled, sprite.visible, sprite.flipX = true, true, false
    body.position, body.linearVelocity = at, Vector2(0, 0)
    stoodAt, askedAt, rising = -math.huge, -math.huge, false
  end

  function self.vanish() body.enabled, sprite.visible = false, false end

  function self.askToJump() askedAt = Engine.time end

  function self.step(heading, isJumpHeld)
    if heading == 0 and Engine.time - askedAt >= GRACE and not body.awake then return end
    local velocity, now, change = body.linearVelocity, Engine.time, GRIP * Engine.updateTime
    local normal, floor = footing(body)
    if rising and velocity.y > 0 then normal = nil end
    if normal then stoodAt, rising = now, false end

    -- Friction holds it still on a slope. At any other time it would make it cling to walls.
    local resting = normal and heading == 0
    body.shapeFriction = resting and 4 or 0
    velocity.x = velocity.x + math.max(-change, math.min(change, heading * RUN - velocity.x))

    if now - stoodAt < GRACE and now - askedAt < GRACE then
      velocity.y, stoodAt, askedAt, rising, resting = JUMP, -math.huge, -math.huge, true, false
      self.onJump()
    elseif normal and floor.type == BodyType.STATIC then
      velocity.y = -velocity.x * normal.x / normal.y -- along the slope
    elseif wasStanding and not normal and not rising then
      velocity.y = math.min(velocity.y, 0) -- The top of a slope is not a ramp.
    elseif rising and not isJumpHeld then
      velocity.y = math.min(velocity.y, JUMP * TAP)
    end
    velocity.y, wasStanding = math.max(velocity.y, -FASTEST_FALL), normal ~= nil
    -- A body that is left alone falls asleep, and then costs nothing.
    if not resting or math.abs(body.linearVelocity.x) > 5 then body.linearVelocity = velocity end

    if heading ~= 0 then sprite.flipX = heading < 0 end
    if now - stoodAt >= GRACE then
      sprite:setFrame(velocity.y > 0 and RISING or FALLING)
    else
      sprite:setFrame(heading == 0 and STANDING or RUNNING + math.floor(body.position.x / 9) % 4)
    end
  end

  return self
end

return fox
