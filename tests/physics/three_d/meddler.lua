-- A pile of 200 bodies, whose every callback creates, destroys and teleports at random.
local scene = Engine.scene
local physics = scene:getPhysicsSystem()
local random, bodies = math.random, {}

local function anywhere() return Vector3(random() * 6 - 3, random() * 5, random() * 6 - 3) end

local MAKERS = {
    function(body) body:createBoxShape(0.7, 0.7, 0.7) end,
    function(body) body:createSphereShape(0.4) end,
    function(body) body:createCapsuleShape(0.2, 0.3) end,
    function(body) body:createCylinderShape(0.3, 0.3) end,
    function(body)
        body:createConvexHullShape({ Vector3(), Vector3.UNIT_X, Vector3.UNIT_Y, Vector3.UNIT_Z })
    end,
}

local function create(place)
    local object = Shape(scene)
    object.position = anywhere()
    local body = object:getBody3D()
    MAKERS[random(#MAKERS)](body)
    body.type, body.sensor = BodyType.DYNAMIC, random(20) == 1
    body:load()
    bodies[place] = body
end

local function replace(body, destroy)
    destroy()
    for place = 1, #bodies do
        if bodies[place] == body then create(place) end
    end
end

local DEEDS = {
    function(body) replace(body, function() body:getAttachedObject():destroy() end) end,
    function(body) replace(body, function() body:destroy() end) end,
    function(body) body.position = anywhere() end,
    function(body) body:getAttachedObject().position = anywhere() end,
    function(body) body.type = random(0, 2) end,
    function(body) body:applyImpulse(anywhere() * 100, anywhere()) end,
    function(body) body:createSphereShape(anywhere() * 0.1, Quaternion(), 0.2) end,
    function(body) body:deactivate() end,
    function(body) body.sensor = not body.sensor end,
    function(body) Ray(body.position, Vector3(0, -9, 0)):intersects(scene, RayFilter.BODY_3D) end,
}

local ground = Shape(scene)
ground:createBox(40, 1, 40)
ground:setPosition(0, -0.5, 0)
ground:getBody3D():createConvexHullShape()
for place = 1, 200 do create(place) end

deeds, open = {}, 0
local begun = {}

local function meddle(event, odds, own)
    local body = random(2) == 1 and own or bodies[random(#bodies)]
    if random(odds) == 1 and body.alive and body.entity ~= ground.entity then
        deeds[event] = (deeds[event] or 0) + 1
        DEEDS[random(#DEEDS)](body)
    end
end

local function mark(key, on)
    assert((begun[key] or false) ~= on, key)
    begun[key], open = on or nil, open + (on and 1 or -1)
end

local function name(a, b, i, j) return ("%d.%d %d.%d"):format(a.entity, i, b.entity, j) end
local function named(a, b, it) return name(a, b, it:getShapeIndex1(), it:getShapeIndex2()) end

physics.onContactAdded3D = function(a, b, contact)
    mark(named(a, b, contact), true)
    if random(30) == 1 then contact.sensor = true end
    if random(30) == 1 then contact.combinedFriction = contact:getPenetrationDepth() ^ 2 end
    meddle("added", 20, b)
end
physics.onContactPersisted3D = function(a, b, contact)
    assert(begun[named(a, b, contact)])
    meddle("persisted", 100, a)
end
physics.onContactRemoved3D = function(a, b, i, j)
    mark(name(a, b, i, j), false)
    meddle("removed", 30, b)
end
physics.onBodyActivated3D = function(body)
    mark(body.entity, true)
    meddle("activated", 10, body)
end
physics.onBodyDeactivated3D = function(body)
    mark(body.entity, false)
    meddle("deactivated", 4, body)
end
physics.shouldCollide3D = function(a, b)
    meddle("filter", 100, b)
    return (a.entity + b.entity) % 11 ~= 0
end

function stop()
    meddle = function() end
    for _, body in ipairs(bodies) do body:destroy() end
end
