# Switches between the demo's scenes with the number keys.
extends Node

const SCENES: Array[String] = ["stairs", "platformer", "horde", "horde_2d"]

var scene: Node


func _ready() -> void:
	open(0)


func _unhandled_key_input(event: InputEvent) -> void:
	var index: int = event.keycode - KEY_1
	if event.is_pressed() and index >= 0 and index < SCENES.size():
		open(index)


func open(index: int) -> void:
	if scene:
		scene.free()
	scene = load("res://%s.tscn" % SCENES[index]).instantiate()
	add_child(scene)
