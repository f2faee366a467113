# One row of the benchmark. Only `move` is timed, in batches so short that a busy machine seldom
# interrupts one.
@abstract extends RefCounted

const Row := preload("row.gd")
const MIDDLE := Vector3(0, 0.9, 0)
const GRAVITY := 20.0
const DT := 1.0 / 60

var title: String
var meet_each_other: bool
var level := StaticBody3D.new()
var times: Array[PackedFloat64Array] = [[]]  # For each batch, in microseconds.
var walked := 0.0


static func capsule() -> CapsuleShape3D:
	var shape := CapsuleShape3D.new()
	shape.radius = 0.3
	shape.height = 1.8
	return shape


static func add_shape(body: CollisionObject3D, shape: Shape3D, center: Vector3) -> void:
	var node := CollisionShape3D.new()
	node.shape = shape
	node.position = center
	body.add_child(node)


func _init(row_title: String, they_meet: bool) -> void:
	title = row_title
	meet_each_other = they_meet


func build_level(parent: Node, shape: Shape3D) -> void:
	var viewport := SubViewport.new()
	viewport.own_world_3d = true
	add_shape(level, shape, Vector3.ZERO)
	viewport.add_child(level)
	parent.add_child(viewport)


func play(velocities: PackedVector3Array, is_timed: bool) -> void:
	var before := positions()
	steer(velocities)
	for batch: int in times.size():
		var start := Time.get_ticks_usec()
		move(batch)
		var time := Time.get_ticks_usec() - start
		if is_timed:
			times[batch].append(time)
	if is_timed:
		var after := positions()
		for i: int in after.size():
			walked += (after[i] - before[i]).slide(Vector3.UP).length()


func median_time() -> float:
	var sum := 0.0
	for batch: PackedFloat64Array in times:
		batch.sort()
		sum += batch[batch.size() >> 1]
	return sum


@abstract func populate(starts: PackedVector3Array) -> void
@abstract func steer(velocities: PackedVector3Array) -> void
@abstract func move(batch: int) -> void
@abstract func positions() -> PackedVector3Array


@abstract class Characters:
	extends Row
	const BATCH := 15
	var bodies: Array[CharacterBody3D]
	var shape := capsule()  # The instances of a scene share theirs too.

	func add_character(character: CharacterBody3D, feet: Vector3) -> void:
		add_shape(character, shape, MIDDLE)
		character.collision_layer = 2
		character.collision_mask = 3 if meet_each_other else 1
		character.position = feet
		level.add_sibling(character)
		bodies.append(character)
		times.resize(ceili(bodies.size() / float(BATCH)))

	func steer(velocities: PackedVector3Array) -> void:
		for i: int in bodies.size():
			var is_on_floor: bool = bodies[i].call("is_on_floor")
			var rise := 0.0 if is_on_floor else bodies[i].velocity.y - GRAVITY * DT
			bodies[i].velocity = velocities[i] + Vector3.UP * rise

	func positions() -> PackedVector3Array:
		return bodies.map(func(body: Node3D) -> Vector3: return body.position)


class Stock:
	extends Characters

	func populate(starts: PackedVector3Array) -> void:
		for feet: Vector3 in starts:
			add_character(CharacterBody3D.new(), feet)

	func move(batch: int) -> void:
		for i: int in range(batch * BATCH, mini((batch + 1) * BATCH, bodies.size())):
			bodies[i].move_and_slide()


class Ours:
	extends Characters
	var ours: Array[SurefootCharacter3D]

	func populate(starts: PackedVector3Array) -> void:
		for feet: Vector3 in starts:
			ours.append(SurefootCharacter3D.new())
			add_character(ours[-1], feet)

	func move(batch: int) -> void:
		for i: int in range(batch * BATCH, mini((batch + 1) * BATCH, ours.size())):
			ours[i].move_and_slide()


class Crowd:
	extends Row
	var crowd := SurefootCrowd3D.new()
	var wanted: PackedVector3Array

	func populate(starts: PackedVector3Array) -> void:
		crowd.navigation = meet_each_other
		crowd.auto_step = false
		level.add_sibling(crowd)
		crowd.add_agents(starts)

	func steer(velocities: PackedVector3Array) -> void:
		wanted = velocities

	# This also fills the MultiMesh.
	func move(_batch: int) -> void:
		crowd.set_wanted_velocities(wanted)
		crowd.step(DT)

	func positions() -> PackedVector3Array:
		return crowd.get_agent_positions()
