# Writes godot_layouts.jsonl: seeded arrangements of controls, with the rectangles that Godot gives them.
#   godot4 --headless --script godot_layouts.gd
extends SceneTree

const CLASSES := {
	"control": "Control", "h-box-container": "HBoxContainer", "v-box-container": "VBoxContainer",
	"grid-container": "GridContainer", "margin-container": "MarginContainer",
	"center-container": "CenterContainer",
}
const FLAGS := {"fill": 1, "shrink-begin": 0, "shrink-center": 4, "shrink-end": 8}
const GROW := ["start", "end", "both"]
const ALIGNMENTS := ["begin", "center", "end"]
var random := RandomNumberGenerator.new()

func pick(options: Array):
	return options[random.randi_range(0, options.size() - 1)]

# Returns the node, and its description in Pyssel's names.
func make(kind: String, depth: int, is_contained: bool) -> Array:
	var node: Control = ClassDB.instantiate(CLASSES[kind])
	var own := {}
	if depth == 0 or random.randf() < 0.3:
		node.custom_minimum_size = Vector2(random.randi_range(0, 120), random.randi_range(0, 90))
		own["custom-minimum-size"] = [node.custom_minimum_size.x, node.custom_minimum_size.y]
	if is_contained:
		for axis in ["horizontal", "vertical"]:
			var flag: String = pick(["fill", "fill"] + FLAGS.keys())
			var expands := random.randf() < 0.45
			node.set("size_flags_" + axis, FLAGS[flag] | (2 if expands else 0))
			if flag != "fill": own["size-flags-" + axis] = flag
			if expands: own["expand-" + axis] = true
		node.size_flags_stretch_ratio = pick([1.0, 1.0, 2.0, 0.5, 3.0])
		if node.size_flags_stretch_ratio != 1.0: own["stretch-ratio"] = node.size_flags_stretch_ratio
		if random.randf() < 0.08:
			node.visible = false
			own["visible"] = false
	else:
		for pair in [["left", "right", "horizontal"], ["top", "bottom", "vertical"]]:
			var span: Array = pick([[0, 0], [0, 1], [0, 1], [0.5, 0.5], [1, 1], [0.25, 0.75]])
			for end in [1, 0]:
				own["anchor-" + pair[end]] = span[end]
				own["offset-" + pair[end]] = random.randi_range(-40, 40) + (end * 260 if span[0] == span[1] else 0)
				node.set_anchor(["left", "top", "right", "bottom"].find(pair[end]), span[end], true, false)
			for end in 2: node.set("offset_" + pair[end], own["offset-" + pair[end]])
			own["grow-" + pair[2]] = pick(GROW)
			node.set("grow_" + pair[2], GROW.find(own["grow-" + pair[2]]))
	var constants := []
	if node is BoxContainer:
		constants = ["separation"]
		own["alignment"] = pick(ALIGNMENTS)
		node.alignment = ALIGNMENTS.find(own["alignment"])
	elif node is GridContainer:
		constants = ["h-separation", "v-separation"]
		node.columns = random.randi_range(1, 4)
		own["columns"] = node.columns
	elif node is MarginContainer:
		constants = ["margin-left", "margin-top", "margin-right", "margin-bottom"]
	for constant in constants:
		own[constant] = random.randi_range(0, 12)
		node.add_theme_constant_override(constant.replace("-", "_"), own[constant])
	var children := []
	var most := 6 if node is BoxContainer or node is GridContainer else 2
	for index in random.randi_range(1, most) if depth > 0 else 0:
		var is_leaf := depth == 1 or random.randf() < 0.6
		var child := make("control" if is_leaf else pick(CLASSES.keys()), 0 if is_leaf else depth - 1, node is Container)
		node.add_child(child[0])
		children.append(child[1])
	return [node, {"class": kind, "properties": own, "children": children}]

func measure(node: Control, description: Dictionary) -> void:
	if node.visible:
		description["rect"] = [node.position.x, node.position.y, node.size.x, node.size.y]
		for index in node.get_child_count():
			measure(node.get_child(index), description["children"][index])

func _initialize() -> void:
	random.seed = 7
	var screen := SubViewport.new()
	screen.size = Vector2i(800, 600)
	root.add_child(screen)
	var cases := []
	for index in 72:
		cases.append(make(CLASSES.keys()[index % CLASSES.size()], 1 + index / 36, false))
		screen.add_child(cases[-1][0])
	for frame in 8: await process_frame
	var file := FileAccess.open("godot_layouts.jsonl", FileAccess.WRITE)
	for case in cases:
		measure(case[0], case[1])
		file.store_line(JSON.stringify(case[1], "", false).replace(".0,", ",").replace(".0]", "]").replace(",\"children\":[]", ""))
	file.close()
	quit()
