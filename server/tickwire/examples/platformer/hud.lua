-- The coins, the clock, a hint and the card at the end. One unit here is one CSS pixel.

local hud = {}

local TEXT, MUTED, GOLD, NIGHT = "#eef2ff", "#b9c2e6", "#fbbf24", "#0b1020"

local function anchor(object, parent, preset, x, y)
  if parent then parent:addChild(object) end
  object.anchorPreset, object.positionOffset = preset, Vector2(x, y)
  return object
end

local function plate(scene, width, height, color)
  local image = Image(scene)
  image:setSize(width, height)
  image.color, image.cornerRadius, image.ignoreEvents = color, 18, true
  return image
end

local function label(scene, name, size, color)
  local text = Text(scene)
  text.name, text.fontSize, text.color, text.bold = name, size, color, size > 15
  return text
end

local function clock(seconds)
  local hundredths = math.floor(seconds * 100 + 0.5)
  return ("%d:%05.2f"):format(hundredths // 6000, hundredths % 6000 / 100)
end

-- Set `onAgain` on the result.
function hud.new(scene)
  local self, A = {}, AnchorPreset

  local bar = anchor(plate(scene, 176, 36, NIGHT .. "a0"), nil, A.TOP_LEFT, 10, 10)
  local icon = anchor(plate(scene, 16, 16, GOLD), bar, A.CENTER_LEFT, 12, 0)
  icon.cornerRadius = 8
  local score = anchor(label(scene, "score", 17, GOLD), bar, A.CENTER_LEFT, 36, 0)
  local timer = anchor(label(scene, "clock", 17, TEXT), bar, A.CENTER_RIGHT, -14, 0)

  local intro = anchor(plate(scene, 300, 92, NIGHT .. "c0"), nil, A.CENTER_TOP, 0, 56)
  local goal = anchor(label(scene, "goal", 18, TEXT), intro, A.CENTER_TOP, 0, 12)
  local keys = anchor(label(scene, "keys", 14, MUTED), intro, A.CENTER_TOP, 0, 42)

  local card = anchor(plate(scene, 280, 236, NIGHT .. "f0"), nil, A.CENTER, 0, 0)
  card.name = "ending"
  local function row(name, y, size, color)
    return anchor(label(scene, name, size, color), card, A.CENTER_TOP, 0, y)
  end
  local title, time = row("title", 18, 22, TEXT), row("time", 50, 44, GOLD)
  local best, haul = row("best", 108, 16, TEXT), row("haul", 134, 15, MUTED)
  local again = anchor(Button(scene), card, A.CENTER_BOTTOM, 0, -18)
  again.name, again.label, again.cornerRadius = "again", "Play again", 24
  again:setSize(200, 48)
  again.onClick = function() self.onAgain() end

  -- The card keeps clear of the fox and the flag.
  function self.arrange(isWide)
    if isWide then
      anchor(card, nil, A.CENTER, -130, 8)
    else
      anchor(card, nil, A.CENTER_TOP, 0, 56)
    end
  end

  function self.explain(hasThumbs)
    keys.text = hasThumbs and "The left thumb runs, the right jumps\nHold Jump to go higher"
      or "Arrows or A and D run, Space jumps\nR starts again"
  end

  function self.showCoins(count, total) score.text = count .. " / " .. total end

  function self.showTime(seconds)
    intro.visible = seconds == 0
    timer.text = clock(math.floor(seconds)):sub(1, -4)
  end

  function self.begin(record)
    card.visible = false
    goal.text = record and "Beat " .. clock(record) .. " to the flag" or "Race to the flag"
    self.showTime(0)
  end

  -- `record` is the best time before this run, if there is one.
  function self.finish(seconds, record)
    card.visible, intro.visible = true, false
    title.text = record and seconds < record and "A new best!" or "You made it!"
    time.text = clock(seconds)
    best.text = "Best " .. clock(math.min(seconds, record or seconds))
    haul.text = score.text .. " coins"
  end

  return self
end

return hud
