local Mover = class("bench::mover", Node2D)

Mover.speed = field("number", 60)

function Mover.process(self: Mover, delta: number)
	self.x += self.speed * delta
end

local Gun = class("bench::gun", Node)

Gun.fired = signal()
Gun.received = property("integer")

function Gun.fire(self: Gun, times: number)
	for _ = 1, times do
		self:emit("fired")
	end
end

function Gun.count(self: Gun)
	self.received += 1
end
