local Spin = { properties = { { name = "speed", type = "float", default = 90 } } }

function Spin:init()
  self.object = Object(self.scene, self.entity)
  self.angle = 0
  RegisterEngineEvent(self, "onUpdate")
end

function Spin:onUpdate()
  self.angle = self.angle + self.speed * Engine.deltatime
  self.object:setRotation(0, 0, self.angle)
end

return Spin
