extends SurefootCharacter3D


func _physics_process(delta: float) -> void:
	var stick := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down") * 5.0
	velocity = Vector3(stick.x, velocity.y, stick.y) + get_gravity() * delta
	if is_on_floor() and Input.is_action_just_pressed("ui_accept"):
		velocity.y = 4.5
	move_and_slide()
