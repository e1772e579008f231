--- How a slime takes to company. Slimes can share one.
local Temper = class("meadow::temper", Resource, { icon = "smile" })

--- What it does when its target is in sight.
Temper.mood = property("curious | shy", "curious")
--- How fast it goes, in pixels a second.
Temper.speed = property("number", 35, { range = { 0, 200, 5 } })
--- How far it sees, in pixels.
Temper.sight = property("number", 80, { range = { 0, 400, 5 } })

--- Follows its target, or flees from it.
local Slime = class("meadow::slime", Sprite2D, { icon = "ghost" })

--- The node that it watches.
Slime.target = property("Node?")
--- What it makes of its target.
Slime.temper = property("Temper")

local POLITE_DISTANCE = 18

function Slime.process(self: Slime, delta: number)
	local target, temper = self.target, self.temper
	if not target then
		return
	end
	local way = target:global_position() - self:global_position()
	local distance = vector.magnitude(way)
	if distance > temper.sight then
		return
	elseif temper.mood == "shy" then
		self.position -= direction(way) * temper.speed * delta
	elseif distance > POLITE_DISTANCE then
		self.position += direction(way) * temper.speed * delta
	end
end
