--- A board with words on it.
local Sign = class("meadow::sign", Sprite2D, { icon = "signpost" })

--- What it says.
Sign.text = property("string", "Hello", { multiline = true })
--- The colour of the words.
Sign.ink = property("Color", rgb(0.27, 0.16, 0.11))

function Sign.draw(self: Sign, canvas: Canvas)
	Sprite2D.draw(self, canvas)
	canvas:text(self.text, vec(-28, -17), 8, self.ink)
end
