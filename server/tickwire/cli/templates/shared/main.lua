--! max_players = 4
-- A race for up to four phones: the first to tap five stars wins.
-- This file runs once in each room. Friends join it by its code or its link.

local COLORS, GOAL = { "#4cc9f0", "#f72585", "#4ade80", "#a78bfa" }, 5

Engine.setCanvasSize(360, 640)
Engine.setScalingMode(Scaling.LETTERBOX)

local scene = Scene()
scene.backgroundColor = "#10163a"
Engine.setScene(scene)

local function write(where, name, text, color, x, y)
  local label = Text(where)
  label.name, label.text, label.color, label.fontSize = name, text, color, 18
  label:setPosition(x, y)
  return label
end

local code = QRCode(scene)
code:setSize(110, 110)
code:setPosition(20, 510)
write(scene, "", "Scan to join\nRoom " .. Engine.roomCode, "white", 146, 540)
local news = write(scene, "news", "Tap the star first", "white", 60, 60)

local scores, labels = {}, {}

local function nameOf(player) return "P" .. player.index + 1 end

local function showScores()
  for player, label in pairs(labels) do label.text = nameOf(player) .. ": " .. scores[player] end
end

Engine.onPlayerJoined:add("seat", function(player)
  local color = COLORS[player.index + 1]
  scores[player], labels[player] = 0, write(scene, "score", "", color, 60 + 66 * player.index, 16)
  showScores()
  local own = Scene() -- No other phone is sent this layer.
  write(own, "", "You are " .. nameOf(player), color, 146, 594)
  player:addLayer(own)
end)

Engine.onPlayerLeft:add("seat", function(player)
  labels[player]:destroy()
  scores[player], labels[player] = nil, nil
end)

local function addPoint(player)
  scores[player] = scores[player] + 1
  news.text = "Point to " .. nameOf(player)
  if scores[player] == GOAL then
    news.text = nameOf(player) .. " wins!"
    for each in pairs(scores) do scores[each] = 0 end
  end
  showScores()
end

local function addStar(x, y)
  local star = Button(scene)
  star.name, star.label, star.labelFontSize = "star", "★", 44
  star.color, star.cornerRadius = "gold", 30
  star:setSize(60, 60)
  star:setPosition(x, y)
  star:getUIComponent().onClick:add("score", function()
    addPoint(Engine.currentPlayer) -- whose finger this is
    -- A tap hits what its player saw, so a star that only moved could be taken twice.
    star:destroy()
    addStar(math.random(10, 290), math.random(110, 430))
  end)
end

addStar(150, 270)
