# What the tests share. Each test runs in a node of its own, which is freed with its children.
extends Node

const DT := 1.0 / 60

var failures: Array[String] = []
var checks := 0
var log_lines: Array[String]


func check(condition: bool, what: Variant = ""):
	checks += 1
	if not condition:
		var callers := get_stack().filter(func(frame): return frame.source != "res://case.gd")
		failures.append("line %s: %s" % [callers[0].line if callers else "?", what])


func near(value: Variant, wanted: Variant, tolerance: float, what := ""):
	var gap: float = absf(value - wanted) if value is float else value.distance_to(wanted)
	check(gap <= tolerance, "%s is %s, not %s" % [what, value, wanted])


# Demands a line of the log that has all of the words, and takes all such lines out.
func logged(words: Array):
	var others := log_lines.filter(func(line): return words.any(func(word): return word not in line))
	check(others.size() < log_lines.size(), "the log has no %s" % [words])
	log_lines.assign(others)


func frames(count: int):
	for i in count:
		await get_tree().physics_frame


func add(node: Node, properties := {}, parent: Node = self) -> Node:
	for property in properties:
		node.set(property, properties[property])
	parent.add_child(node)
	return node


func make(type: String, properties := {}) -> Object:
	var object: Object = ClassDB.instantiate(type)
	for property in properties:
		object.set(property, properties[property])
	return object


func body(type: String, shape: Resource, position: Variant, parent: Node = self) -> Node:
	var node: Node = make(type, {position = position})
	add(make("CollisionShape" + type.right(2), {shape = shape}), {}, node)
	return add(node, {}, parent)


func box(center: Variant, size: Variant, type := "StaticBody", parent: Node = self) -> Node:
	if center is Vector2:
		return body(type + "2D", make("RectangleShape2D", {size = size}), center, parent)
	return body(type + "3D", make("BoxShape3D", {size = size}), center, parent)


# Their tops are at 0.
func floor3() -> StaticBody3D:
	return box(Vector3(0, -0.5, 0), Vector3(80, 1, 80))


func floor2() -> StaticBody2D:
	return box(Vector2(0, 50), Vector2(8000, 100))


# Five steps from x = 2 or 100 up to a landing, which is 1.25 or 40 high.
func stairs3():
	for i in 5:
		box(Vector3(7 + 0.4 * i, 0.125 + 0.25 * i, 0), Vector3(10, 0.25, 4))


func stairs2():
	for i in 5:
		box(Vector2(400 + 20 * i, -4 - 8 * i), Vector2(600, 8))


# A character whose origin is in its middle, with its feet at `feet`. It runs walker.gd, in which
# `base` replaces the class that the script extends.
func walker(feet: Variant, type := "SurefootCharacter", base := "") -> Node:
	var suffix := "2D" if feet is Vector2 else "3D"
	var script := GDScript.new()
	script.source_code = FileAccess.get_file_as_string("res://walker.gd")
	script.source_code = script.source_code.replace("CharacterBody", base if base else type)
	if feet is Vector2:
		script.source_code = script.source_code.replace("3D", "2D").replace("Vector3", "Vector2")
	script.reload()
	var node: Node = make(type + suffix)
	node.set_script(script)
	var shape := CollisionShape3D.new() if feet is Vector3 else null
	if shape:
		shape.shape = make("CapsuleShape3D", {radius = 0.25, height = 2.0})
		add(shape, {}, node)
		return add(node, {position = feet + Vector3.UP})
	add(make("CollisionShape2D", {shape = make("RectangleShape2D", {size = Vector2(16, 32)})}), {}, node)
	return add(node, {position = feet + Vector2(0, -16)})


func feet_of(character: Node) -> Variant:
	if character is Node2D:
		return character.global_position + Vector2(0, 16)
	return character.global_position - Vector3.UP
