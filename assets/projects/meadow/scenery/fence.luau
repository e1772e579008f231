--- A row of posts, which it sets out itself as you change it. They are not saved.
local Fence = class("meadow::fence", Node2D, { icon = "fence", tool = true })

--- The picture of one post.
Fence.post = property("Texture?")
--- How many posts there are.
Fence.posts = property("integer", 4, { min = 0, max = 255, range = { 1, 40 } })
--- From one post to the next, in pixels.
Fence.step = property("vector", vec(16, 0), { handle = "point" })
Fence.made = field("{Node}")

function Fence.process(self: Fence, _delta: number)
	local made: { any } = self.made
	if #made ~= self.posts then
		made = table.clone(made)
		while #made < self.posts do
			table.insert(made, self:add_internal_child(Sprite2D.new(), "front"))
		end
		while #made > self.posts do
			(table.remove(made) :: Node):free()
		end
		self.made = made
	end
	for index, post: Sprite2D in made do
		post.texture = self.post
		post.position = self.step * (index - 1)
	end
end
