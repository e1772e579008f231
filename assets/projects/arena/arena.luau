local Arena = functions("arena")

function Arena.cheer(arena: Node)
	print(`{arena.name} lost an enemy.`)
end

--- Returns the text of arena.scene. Try it in the console: scene:call("arena::build")
function Arena.build(): string
	local arena = Node2D.new({ name = "arena" })
	local player = arena:add_child(Node2D.new({ name = "player", position = vec(40, 100) }))
	local brute = Stats.new({ health = 6 })
	for _, x in { 160, 240 } do
		local enemy = arena:add_child(Enemy.new({ position = vec(x, 100), stats = brute, target = player }))
		enemy:connect("died", arena, "arena::cheer", { persist = true })
	end
		local text = tree.pack_scene(arena)
	arena:free()
	return text
end
