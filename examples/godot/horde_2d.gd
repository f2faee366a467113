extends SurefootCrowd2D

@export var target: Node2D


func _ready() -> void:
	for row: int in 60:
		for column: int in 50:
			add_agent(Vector2(780 + column * 7, 140 + row * 7))
	follow(target)
