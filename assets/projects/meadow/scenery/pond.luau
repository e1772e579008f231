--- Water, drawn from shapes.
local Pond = class("meadow::pond", Node2D, { icon = "droplets" })

--- Its width and height, in pixels.
Pond.size = property("vector", vec(80, 48), { handle = "size" })
--- The colour of the water.
Pond.water = property("Color", rgb(0.33, 0.62, 0.85))
--- What is drawn besides the water.
Pond.details = property("integer", 3, { min = 0, flags = { "bank", "ripples" } })
--- Where its lily pads float, from its centre.
Pond.lilies = property("{vector}", nil, { handle = "point" })

local BANK, RIPPLES = 1, 2

function Pond.draw(self: Pond, canvas: Canvas)
	local size = vector.abs(self.size)
	local corner, radius = size / -2, math.min(size.x, size.y) * 0.42
	if bit32.btest(self.details, BANK) then
		canvas:rect(corner - vec(4, 4), size + vec(8, 8), rgb(0.85, 0.76, 0.55), radius + 4)
	end
	canvas:rect(corner, size, self.water * rgb(0.8, 0.85, 0.92), radius)
	canvas:rect(corner + vec(0, 3), size - vec(0, 3), self.water, radius)
	if bit32.btest(self.details, RIPPLES) then
		for _, place in { vec(-0.22, -0.12), vec(0.1, 0.24), vec(0.2, -0.2) } do
			canvas:line({ place * size, place * size + vec(9, 0) }, rgb(1, 1, 1, 0.55))
		end
	end
	for _, lily in self.lilies do
		canvas:circle(lily, 4.5, rgb(0.27, 0.58, 0.33))
		canvas:circle(lily - vec(1, 1), 1.6, rgb(1, 0.75, 0.85))
	end
end
