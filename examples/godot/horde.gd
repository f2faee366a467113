extends SurefootCrowd3D

@export var target: Node3D


func _ready() -> void:
	for row: int in 20:
		for column: int in 50:
			add_agent(Vector3(column * 0.75 - 18, 0, row * 0.75 - 28))
	follow(target)
