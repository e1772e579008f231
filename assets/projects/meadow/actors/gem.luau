--- Goes to the first member of the group "heroes" that comes near.
local Gem = class("meadow::gem", Node2D, { icon = "gem" })

--- What it adds to the score.
Gem.worth = property("integer", 1, { range = { 1, 10 } })
--- How near a hero must come, in pixels.
Gem.reach = property("number", 12, { handle = "radius" })
--- A hero has taken it.
Gem.collected = signal("worth: integer")

function Gem.process(self: Gem, _delta: number)
	for _, hero: Hero in tree.nodes_in_group("heroes") do
		if vector.magnitude(hero:global_position() - self:global_position()) < self.reach then
			hero:take_gem(self.worth)
			self:emit("collected", self.worth)
			self:queue_free()
			return
		end
	end
end
