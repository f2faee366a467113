# Moves an animatable body, in 2D or 3D, to `top` and back.
extends Node

@export var top: Variant


func _ready() -> void:
	var tween := create_tween().set_loops().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	tween.set_trans(Tween.TRANS_SINE)
	tween.tween_property(self, "position", top, 3.0).set_delay(1.0)
	tween.tween_property(self, "position", get("position"), 3.0).set_delay(1.0)
