-- Hold a finger down, and steer the net over the stars.
-- This file runs once in each room, so its variables are that room's own.

Engine.setCanvasSize(360, 640)
Engine.setScalingMode(Scaling.LETTERBOX)
Engine.callTouchInMouseEvent = true

local scene = Scene()
Engine.setScene(scene)

local function disc(name, radius, x, y)
  local circle = Circle(scene)
  circle.name, circle.radius = name, radius
  circle:setPosition(x, y)
  return circle
end

local star = disc("star", 16, 180, 240)
star:setColor(1, 0.84, 0)

local label = Text(scene)
label.name, label.text = "label", "Drag to catch the star"
label:setPosition(20, 20)

local nets, score = {}, 0

Engine.onTouchStart:add("press", function(pointer, x, y)
  nets[pointer] = disc("net", 48, x, y)
  nets[pointer]:setColor(0.3, 0.79, 0.94, 0.5)
end)

Engine.onTouchMove:add("move", function(pointer, x, y)
  nets[pointer]:setPosition(x, y)
end)

local function letGo(pointer)
  nets[pointer]:destroy()
  nets[pointer] = nil
end

Engine.onTouchEnd:add("lift", letGo)
Engine.onTouchCancel:add("cancel", letGo) -- a call or an edge swipe takes the finger away

Engine.onUpdate:add("update", function()
  for _, net in pairs(nets) do
    if net.position:distance(star.position) < net.radius then
      score = score + 1
      local best = math.max(score, UserSettings.getIntegerForKey("best", 0))
      UserSettings.setIntegerForKey("best", best)
      label.text = ("Score %d, best %d"):format(score, best)
      star:setPosition(math.random(30, 330), math.random(90, 600))
    end
  end
end)
