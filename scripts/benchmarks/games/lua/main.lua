-- The benchmark's game in Lua: 200 objects, of which every fourth moves each tick.

local OBJECTS, STRIDE, RADIANS = 200, 4, math.pi / 180
local cos, sin = math.cos, math.sin

Engine.setCanvasSize(800, 600)
Engine.scalingMode = Scaling.LETTERBOX
scene = Scene()
Engine.setScene(scene)

local marker = Sprite(scene)
marker:setSize(40, 40)
local sprites = {}
for i = 0, OBJECTS - 1 do
    sprites[i] = Sprite(scene)
    sprites[i]:setSize(8, 8)
end

local tick = 0
Engine.onUpdate = function()
    tick = tick + 1
    for i = 0, OBJECTS - 1, STRIDE do
        local sprite, degrees = sprites[i], (tick + i) % 360
        local angle = degrees * RADIANS
        sprite:setPosition(400 + 300 * cos(angle), 300 + 200 * sin(angle), 0)
        sprite:setRotation(0, 0, degrees)
    end
end

Engine.onTouchStart = function(pointer, x, y)
    marker:setPosition(x, 0, 0)
end
