--- A square that walks left and right.
local Player = class("walk::player", Node2D)

--- How fast it walks, in pixels a second.
Player.velocity = property("single", 120, { range = { 0, 500 } })
Player.reached_edge = signal()

function Player.draw(self: Player, canvas: Canvas)
	canvas:rect(vec(-10, -10), vec(20, 20), rgb(1, 0.6, 0.2), 4)
end

function Player.process(self: Player, delta: number)
	self.x += input.axis("left", "right") * self.velocity * delta
	if self.x > 300 then
		self:emit("reached_edge")
	end
end
