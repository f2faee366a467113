# Keeps ten seconds of snapshots, and goes back through them while Backspace is down.
extends Node3D

var history: Array[SurefootSnapshot3D] = []

@onready var world := SurefootWorld3D.of(self)


func _physics_process(_delta: float) -> void:
	if not Input.is_key_pressed(KEY_BACKSPACE):
		history.append(world.save())
		if history.size() > 600:
			history.pop_front()
	elif history:
		world.restore(history.pop_back())
