--! name = "moths"
--! canvas = [360, 640]
-- Each touch frees a moth, which a script turns until a button clears them all.
local scene = Scene()
Engine.setScene(scene)

local score = Text(scene)
score.text = "No moths"
score:setPosition(20, 20)

local lamp = Circle(scene)
lamp:setPosition(180, 320)

local clear = Button(scene)
clear.name = "clear"
clear.label = "Clear"
clear:setPosition(100, 560)

local moths = {}

Engine.onTouchStart = function(pointer, x, y)
  local moth = Sprite(scene)
  moth:setTexture("sheet.png")
  moth:setSize(32, 16)
  moth.pivotPreset = PivotPreset.CENTER
  moth:setColor(0.3, 0.8, 0.9)
  moth.position = Vector3(x, y, 0) + Vector3(4, 0, 0)
  moth:addScript("scripts/Spin.lua", { speed = math.random(60, 240) })
  moths[#moths + 1] = moth
  score.text = #moths .. " moths"
  UserSettings.setIntegerForKey("freed", UserSettings.getIntegerForKey("freed", 0) + 1)
  scene:playSound("click.wav")
end

Engine.onTouchMove = function(pointer, x, y)
  lamp:setPosition(x, y)
end

clear:getUIComponent().onClick = function(x, y)
  for _, moth in pairs(moths) do moth:destroy() end
  moths = {}
  UserSettings.removeKey("freed")
  UserSettings.setStringForKey("last", "effacé")
  local slide = PositionAction(scene)
  slide:setAction(lamp.position, Vector3(180, 100, 0), 0.4, false)
  slide.target = lamp
  slide:start()
end
