# Its acceleration, coyote time and double jump are set in the inspector.
extends SurefootCharacter2D


func _physics_process(delta: float) -> void:
	surefoot_input_velocity = Vector2(Input.get_axis("ui_left", "ui_right") * 130.0, 0)
	if Input.is_action_just_pressed("ui_accept"):
		surefoot_input_jump_height = 56.0
	surefoot_input_jump_held = Input.is_action_pressed("ui_accept")
	surefoot_input_drop_through = Input.is_action_pressed("ui_down")
	surefoot_move(delta)
