-- The particles. Each player's page moves them, so the server sends only when a burst happens.

local effects = {}

local GOLD, CREAM = "#fbbf24", "#fff4dc"

local function emitter(scene, settings)
  settings.rate, settings.shape = settings.rate or 0, "square"
  settings.alphaCurve = settings.alphaCurve or { 1, 1, 0 }
  local made = Emitter(scene, settings)
  made:setPosition(0, 0, 2)
  return made
end

function effects.new(scene)
  return {
    dust = emitter(scene, {
      color = CREAM, size = { 1, 2.5 }, lifetime = { 0.2, 0.4 }, speed = { 15, 50 },
      direction = { 0, 180 }, drag = 4,
    }),
    sparks = emitter(scene, {
      color = { GOLD, CREAM }, size = { 1, 2.5 }, lifetime = { 0.3, 0.5 }, speed = { 40, 100 },
      drag = 5,
    }),
    fur = emitter(scene, {
      palette = { "#ff8f3c", CREAM, "#4cc9f0" }, size = { 2, 3.5 }, lifetime = { 0.4, 0.8 },
      speed = { 60, 170 }, direction = { 20, 160 }, gravity = Vector2(0, -420),
    }),
    confetti = emitter(scene, {
      palette = { GOLD, "#f4506c", "#4cc9f0", "#b4f07a" }, size = { 2, 3 }, lifetime = { 2, 3.5 },
      speed = { 60, 340 }, direction = { 30, 150 }, gravity = Vector2(0, -90), drag = 2,
      spin = { -400, 400 },
    }),
  }
end

-- Sets a campfire burning, for as long as it exists.
function effects.light(campfire)
  local scene = campfire.scene
  local glow = Sprite(scene)
  campfire:addChild(glow)
  glow.texture, glow.color, glow.pivotPreset = "glow.png", "#ffb040b0", PivotPreset.CENTER
  glow:setSize(72, 72)
  local flames = emitter(scene, {
    rate = 30, area = Vector2(6, 1), size = { 3, 5 }, lifetime = { 0.4, 0.8 }, speed = { 14, 28 },
    direction = { 80, 100 }, colorCurve = { CREAM, GOLD, "#f4506c" }, sizeCurve = { 1, 0.3 },
  })
  campfire:addChild(flames)
  flames.name = "flames"
  flames:setPosition(0, -2)
end

return effects
