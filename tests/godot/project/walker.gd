# A movement script as Godot's users write them. It declares names that they often use, none of
# which may clash with the add-on's.
extends CharacterBody3D

signal landed

var gravity: Vector3
var acceleration := 0.0
var step := 0.0
var height := 0.0
var radius := 0.0
var wanted := Vector3.ZERO
var jump := 0.0
var floor_ticks := 0
var air_ticks := 0
var wall_ticks := 0
var ceiling_ticks := 0


func _physics_process(delta: float) -> void:
	gravity = get_gravity()
	if is_on_floor():
		floor_ticks += 1
		velocity += up_direction * jump
		jump = 0
	else:
		air_ticks += 1
		velocity += gravity * delta
	velocity = wanted + velocity.project(up_direction)
	move()
	wall_ticks += int(is_on_wall())
	ceiling_ticks += int(is_on_ceiling())


func move() -> void:
	move_and_slide()


func last_collider_and_normal() -> Array:
	var collision: KinematicCollision3D = get_last_slide_collision()
	return [collision.get_collider(), collision.get_normal()]
