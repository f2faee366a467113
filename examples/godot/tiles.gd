# Paints the layer from a plan: # is a wall, / a slope and - a one-way plank.
@tool
extends TileMapLayer

@export_multiline var plan: String


func _ready() -> void:
	var rows := plan.split("\n")
	for y: int in rows.size():
		for x: int in rows[y].length():
			var tile := "#/-".find(rows[y][x])
			if tile >= 0:
				set_cell(Vector2i(x, y), tile, Vector2i.ZERO)
