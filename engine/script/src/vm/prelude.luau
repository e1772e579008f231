-- The part of the API that is simplest in Luau. It runs once in each VM, before the sandbox closes.
local native, globals = ...

-- Colours

local Color = {}

local function rgb(r, g, b, a)
	if type(r) ~= "number" or type(g) ~= "number" or type(b) ~= "number" or type(a or 1) ~= "number" then
		error("rgb takes three or four numbers from 0 to 1: red, green, blue and alpha", 2)
	end
	return table.freeze(setmetatable({ r = r, g = g, b = b, a = a or 1 }, Color))
end

function Color.__mul(x, y)
	return rgb(x.r * y.r, x.g * y.g, x.b * y.b, x.a * y.a)
end

function Color.__eq(x, y)
	return x.r == y.r and x.g == y.g and x.b == y.b and x.a == y.a
end

function Color.__tostring(color)
	return string.format("rgb(%.4g, %.4g, %.4g, %.4g)", color.r, color.g, color.b, color.a)
end

table.freeze(Color)
globals.rgb = rgb

-- Vectors

globals.vec = vector.create

local Vector = table.clone(getmetatable(vector.zero))
Vector.__tostring = native.vector_text

function Vector.__newindex()
	error("a vector's parts cannot be set; assign a whole vec(x, y), or a 2D node's own x or y", 2)
end

table.freeze(Vector)

function globals.direction(way)
	return if way == vector.zero then way else vector.normalize(way)
end

-- Printing and errors

function globals.print(...)
	local words = {}
	for index = 1, select("#", ...) do
		words[index] = tostring((select(index, ...)))
	end
	native.print(table.concat(words, " "))
end

local protected = pcall

local function finish(handler, ok, ...)
	if ok then
		return true, ...
	end
	return false, handler(native.explain((...)))
end

local function unchanged(problem)
	return problem
end

-- An error of the engine's reaches a script as text, as Luau's own do.
function globals.pcall(...)
	return finish(unchanged, protected(...))
end

function globals.xpcall(work, handler, ...)
	return finish(handler, protected(work, ...))
end

-- Declarations

-- While a file is being loaded, `loading.declared` is what it has declared so far.
local loading = {}

local function require_top_level()
	if loading.declared == nil then
		error("classes and named functions are declared at the top level of a file", 3)
	end
end

-- A top level cannot know other files' classes, so what it uses is checked when they are linked.
-- Returns whether the check is done.
local function check_class(name, member)
	if loading.declared == nil then
		native.check_class(name, member)
		return true
	end
	local uses, key = loading.declared.uses, `{name}.{member}`
	if not uses[key] then
		uses[key] = true
		table.insert(uses, { class = name, member = member, line = native.line() })
	end
	return false
end

-- Each member finds its class when it is called, and so follows a redefinition.
local function class_table(name, members, kind)
	local found = {}
	return setmetatable({ __class = name }, {
		__index = function(_, key)
			if found[key] or kind == "functions" or type(key) ~= "string" then
				return found[key]
			elseif string.match(key, "^%u") then
				native.misused_class(name, key)
			end
			local function member(...)
				return native.call_of_class(name, key, ...)
			end
			found[key] = if check_class(name, key) then member else nil
			return member
		end,
		__call = function()
			native.misused_class(name)
		end,
		__newindex = function(_, key, value)
			require_top_level()
			if members == nil then
				error(`{name} gets its members in the file that declares it`, 2)
			end
			table.insert(members, { name = key, value = value, line = native.line() })
			found[key] = if type(value) == "function" then value else nil
		end,
		__tostring = function()
			return name
		end,
		__metatable = false,
	})
end

local function declare(kind, name, parent, options)
	local members = {}
	table.insert(loading.declared, {
		kind = kind,
		name = name,
		parent = if type(parent) == "table" then parent.__class else parent,
		options = options,
		members = members,
		line = native.line(),
	})
	return class_table(name, members, kind)
end

function globals.class(name, parent, options)
	require_top_level()
	return declare("class", name, parent, options)
end

function globals.functions(package)
	require_top_level()
	return declare("functions", package)
end

function globals.class_named(name)
	return class_table(name)
end

function globals.property(type, default, options)
	return { __member = "property", type = type, default = default, options = options, line = native.line() }
end

function globals.field(type, default)
	return { __member = "field", type = type, default = default, line = native.line() }
end

function globals.signal(...)
	return { __member = "signal", arguments = { ... }, line = native.line() }
end

-- A capitalised global is a class, or else an error.
local classes, checked = {}, { Resource = true }

local function find_global(_, name)
	local global = globals[name]
	if global == nil and type(name) == "string" and string.match(name, "^%u") then
		checked[name] = checked[name] or check_class(name)
		classes[name] = classes[name] or class_table(name)
		return classes[name]
	end
	return global
end

local Environment = table.freeze({ __index = find_global, __metatable = false })

return {
	color = Color,
	vector = Vector,
	new_environment = function()
		return setmetatable({}, Environment)
	end,
	loading = loading,
}
