-- A stick and a jump button, or the keyboard. Each is read when it is needed and nothing is
-- remembered, so a cancelled touch cannot leave the hero running.

local controls = {}

local function anyPressed(...)
  for _, key in ipairs({ ... }) do
    if Input.isKeyPressed(key) then return true end
  end
  return false
end

local JUMP_KEYS = { Input.KEY_SPACE, Input.KEY_UP, Input.KEY_W }
local DESKTOP_WIDTH = 1000

-- Set `onJump`, `onKey` and `onThumbs` on the result.
function controls.new(hud)
  local pad = {}

  local stick = Joystick(hud)
  stick.name, stick.accessibleLabel = "move", "Move"
  stick:setSize(104, 104)
  stick.anchorPreset, stick.positionOffset = AnchorPreset.BOTTOM_LEFT, Vector2(24, -16)

  local jump = Button(hud)
  jump.name, jump.label, jump.cornerRadius, jump.opacity = "jump", "Jump", 44, 0.85
  jump:setSize(88, 88)
  jump.anchorPreset, jump.positionOffset = AnchorPreset.BOTTOM_RIGHT, Vector2(-24, -24)
  jump.onPress = function() pad.onJump() end

  -- The screen's width is a first guess at whether there are thumbs. A touch or a key settles it.
  local thumbs, enabled = true, true
  local function show(hasThumbs)
    thumbs = hasThumbs
    stick.visible, jump.visible = thumbs and enabled, thumbs and enabled
    pad.onThumbs(thumbs)
  end
  Engine.onViewLoaded = function() show(System.getScreenWidth() < DESKTOP_WIDTH) end
  Engine.onTouchStart = function() show(true) end

  Engine.onKeyDown = function(key, isRepeat)
    if isRepeat then return end
    if anyPressed(Input.KEY_LEFT, Input.KEY_RIGHT, Input.KEY_A, Input.KEY_D) then show(false) end
    for _, each in ipairs(JUMP_KEYS) do
      if key == each then pad.onJump() end
    end
    pad.onKey(key)
  end

  function pad.enable(isEnabled)
    enabled = isEnabled
    show(thumbs)
  end

  -- From -1 for left to 1 for right.
  function pad.heading()
    if anyPressed(Input.KEY_LEFT, Input.KEY_A) then return -1 end
    if anyPressed(Input.KEY_RIGHT, Input.KEY_D) then return 1 end
    return math.max(-1, math.min(1, 1.6 * stick.value.x))
  end

  function pad.isJumpHeld() return jump.pressed or anyPressed(table.unpack(JUMP_KEYS)) end

  return pad
end

return controls
