--- An sRGB colour, each part from 0 to 1. Multiplying two tints one with the other.
declare extern type Color with
	r: number
	g: number
	b: number
	a: number
	function __mul(self, tint: Color): Color
end

--- A class as a value: a parent to give to `class`, or the way to its `new` and its callbacks.
type ClassTable = { [string]: any }

--- A step changes a property `to` or `by` a value, or makes a `call`, or is a `wait`.
type TweenStep = {
	property: string?,
	target: Node?,
	to: any,
	by: any,
	from: any,
	seconds: number?,
	transition: string?,
	ease: string?,
	call: (() -> ...any)?,
	wait: number?,
	delay: number?,
	parallel: boolean?,
}

--- Declares a class, named with its package as "game::player".
declare function class(name: string, parent: any, options: { icon: string?, tool: boolean?, internal: boolean? }?): any
--- A class by its full name.
declare function class_named(name: string): ClassTable
--- Declares named functions: each function put in the result is `package::name`.
declare function functions(package: string): any
--- Declares state that scenes keep and the inspector shows.
declare function property(type: string, default: any, options: {
	min: number?,
	max: number?,
	range: { number }?,
	flags: { string }?,
	file: { string }?,
	angle: boolean?,
	multiline: boolean?,
	handle: string?,
}?): any
--- Declares state that is neither saved nor shown.
declare function field(type: string, default: any): any
--- Declares a signal, with each argument as "name: type".
declare function signal(...: string): any
--- Makes a vector.
declare function vec(x: number, y: number): vector
--- The vector of length 1 that points the same way, or zero for zero.
declare function direction(way: vector): vector
--- Makes a colour.
declare function rgb(r: number, g: number, b: number, a: number?): Color
