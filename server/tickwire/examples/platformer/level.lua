-- Where everything is, in points, with y up and the ground at 0. A held jump rises 116.

local function block(x, y, width, height)
  return { x = x, y = y, width = width, height = height }
end

local function ledge(x, y, width) return block(x, y - 10, width, 10) end

local function gate(x, team)
  local bar = block(x, 0, 14, 130)
  bar.team = team
  return bar
end

local V = Vector2
local BLUE, PINK = "#4cc9f0", "#f72585" -- A team is its colour.

return {
  WIDTH = 1700,
  ABYSS = -420,
  start = V(120, 16),
  team = BLUE,
  rocks = {
    block(0, -700, 820, 700), block(910, -700, 790, 700),
    block(-40, -700, 56, 1900), block(1684, -700, 56, 1900),
    block(622, 130, 50, 1100), block(1352, 130, 50, 1100),
    block(1120, 0, 70, 45),
  },
  ledges = {
    ledge(70, 66, 100), ledge(220, 132, 100), ledge(370, 198, 110),
    ledge(960, 100, 110), ledge(1110, 170, 110), ledge(1530, 66, 110),
  },
  gates = { gate(640, PINK), gate(1370, BLUE) },
  orbs = {
    { at = V(445, 222), team = PINK },
    { at = V(985, 124), team = PINK }, -- the way back, for a coin left behind
    { at = V(1185, 194), team = BLUE },
  },
  crates = { V(300, 15), V(333, 15), V(316, 45), V(730, 15), V(1450, 15), V(1450, 45) },
  coins = {
    V(120, 90), V(210, 20), V(270, 156), V(395, 222), V(540, 20), V(700, 70), V(865, 80),
    V(1040, 124), V(1135, 194), V(1270, 20), V(1585, 90), V(1585, 170),
  },
}
