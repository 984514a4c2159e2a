-- Catch the falling stars: hold a finger down, and steer its net under them.
-- This file runs once in each room, so its variables are that room's own.

local WIDTH, HEIGHT, LIVES = 360, 640, 3

Engine.setCanvasSize(WIDTH, HEIGHT)
Engine.setScalingMode(Scaling.LETTERBOX)
Engine.callTouchInMouseEvent = true

local scene = Scene()
scene.backgroundColor = "#10163a"
Engine.setScene(scene)

local function disc(name, radius, color, x, y)
  local circle = Circle(scene)
  circle.name, circle.radius, circle.color = name, radius, color
  circle:setPosition(x, y)
  return circle
end

local function line(name, text, color, y)
  local label = Text(scene)
  label.name, label.text, label.color = name, text, color
  label:setPosition(20, y)
  return label
end

for _ = 1, 40 do disc("", 1, "#ffffff80", math.random(WIDTH), math.random(HEIGHT)) end
local star = Polygon(scene)
star.name, star.color = "star", "gold"
star:setPosition(180, 240)
for point = 0, 10 do -- Each vertex makes a triangle with the two before it.
  local reach, turn = point % 2 == 0 and 20 or 9, point * math.pi / 5
  star:addVertex(reach * math.sin(turn), -reach * math.cos(turn))
  star:addVertex(0, 0)
end

local label = line("label", "Catch the star", "white", 20)
local hearts = line("hearts", ("♥"):rep(LIVES), "#f72585", 52)
local nets, score, lives = {}, 0, LIVES

Engine.onTouchStart:add("press", function(pointer, x, y)
  nets[pointer] = disc("net", 48, "#4cc9f080", x, y)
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

local function catch()
  score = score + 1
  local best = math.max(score, UserSettings.getIntegerForKey("best", 0))
  UserSettings.setIntegerForKey("best", best)
  label.text = ("Score %d, best %d"):format(score, best)
  star:setPosition(math.random(30, WIDTH - 30), -20)
end

local function miss()
  lives = lives - 1
  star:setPosition(math.random(30, WIDTH - 30), -20)
  if lives == 0 then
    label.text = ("You caught %d. Again?"):format(score)
    score, lives = 0, LIVES
    star:setPosition(180, 240)
  end
  hearts.text = ("♥"):rep(lives)
end

Engine.onUpdate:add("update", function()
  if score > 0 then -- The first star waits to be caught. Each one after it falls faster.
    star:setPosition(star.position.x, star.position.y + (150 + 15 * score) * Engine.deltatime)
  end
  for _, net in pairs(nets) do
    if net.position:distance(star.position) < net.radius then return catch() end
  end
  if star.position.y > HEIGHT + 20 then miss() end
end)
