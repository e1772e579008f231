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

local MovingSprite = class("bench::moving-sprite", Sprite2D)

MovingSprite.speed = field("number", 60)

function MovingSprite.process(self: MovingSprite, delta: number)
	self.x += self.speed * delta
end

local Filler = class("bench::filler", TileMapLayer)

function Filler.fill(self: Filler, side: number)
	for y = 0, side - 1 do
		for x = 0, side - 1 do
			self:set_cell(vec(x, y), 0, vec(x % 4, y % 4))
		end
	end
end
