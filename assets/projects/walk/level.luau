--- Sends its player back to the start when it reaches the edge.
local Level = class("walk::level", Node2D)

function Level.ready(self: Level)
	self:get_node("player"):connect("reached_edge", self, "back_to_start")
end

function Level.back_to_start(self: Level)
	self:get_node("player").x = 20
end
