--- What enemies can share.
local Stats = class("arena::stats", Resource)

Stats.health = property("integer", 3, { min = 0 })

--- A red circle, as large as it is healthy.
local Enemy = class("arena::enemy", Node2D)

Enemy.stats = property("Stats")
Enemy.target = property("Node?")
Enemy.died = signal()

function Enemy.draw(self: Enemy, canvas: Canvas)
	canvas:circle(vec(0, 0), 4 * self.stats.health, rgb(0.8, 0.2, 0.2))
end
