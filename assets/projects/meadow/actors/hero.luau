--- The player's character. The arrow keys or WASD steer it.
local Hero = class("meadow::hero", Sprite2D, { icon = "person-standing" })

--- How fast it walks, in pixels a second.
Hero.speed = property("number", 90, { range = { 0, 300, 5 } })
Hero.score = field("integer", 0)

function Hero.process(self: Hero, delta: number)
	local heading = direction(vec(input.axis("left", "right"), input.axis("up", "down")))
	self.x += heading.x * self.speed * delta
	self.y += heading.y * self.speed * delta
	if heading.x ~= 0 then
		self.flip_h = heading.x < 0
	end
end

--- Counts a gem that it has found.
function Hero.take_gem(self: Hero, worth: number)
	self.score += worth
	print(`Found a gem worth {worth}. Score: {self.score}`)
end
