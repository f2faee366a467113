# The scene changes under a running character.
extends "case.gd"


# Walks at a wall whose face is at x = 2, after `change` has been given the wall.
func passes_after(change: Callable) -> bool:
	var wall := box(Vector3(2.5, 1, 0), Vector3(1, 6, 4))
	var character := walker(Vector3.ZERO)
	character.wanted = Vector3(6, 0, 0)
	await frames(30)
	near(character.position.x, 1.75, 0.01)
	change.call(wall)
	await frames(20)
	var passed: bool = character.position.x > 3.5
	character.free()
	if is_instance_valid(wall):
		wall.free()
	return passed


func try_all_changes():
	var elsewhere := add(SubViewport.new(), {own_world_3d = true})
	var openings := [
		func(wall): wall.free(),
		func(wall): wall.queue_free(),
		func(wall): remove_child(wall),
		func(wall): wall.reparent(elsewhere),
		func(wall): wall.position.z = 2.5,
		func(wall): wall.scale *= 0.1,
		func(wall): wall.collision_layer = 2,
		func(wall): wall.process_mode = PROCESS_MODE_DISABLED,
		func(wall): wall.get_child(0).disabled = true,
		func(wall): wall.get_child(0).free(),
		func(wall): wall.get_child(0).position.y = 9,
		func(wall): wall.get_child(0).shape.size.y = 0.1,
		func(wall): wall.get_child(0).shape = null,
	]
	for i in openings.size():
		var open := func(wall):
			if i == 5 or i == 11:
				wall.position.y = 2.6
			openings[i].call(wall)
		check(await passes_after(open), i)
	check(not await passes_after(func(wall): wall.reparent(add(Node3D.new()))))
	check(not await passes_after(func(wall): wall.hide()))


func test_a_wall_opens_in_every_way():
	floor3()
	await try_all_changes()


func test_the_same_among_thousands_of_bodies():
	floor3()
	for i in 3000:
		box(Vector3(i, -9, 0), Vector3.ONE)
	var world := SurefootWorld3D.of(get_child(0))
	await try_all_changes()
	var far := get_child(2000)
	far.position.z = 50
	world.update()
	check(world.cast_ray(far.position + Vector3.UP, far.position).get("collider") == far)


func test_a_body_blocks_as_soon_as_it_is_added():
	floor3()
	var character := walker(Vector3.ZERO)
	await frames(3)
	character.move_and_slide()
	box(Vector3(2.5, 1, 0), Vector3(1, 6, 4))
	character.velocity.x = 6000
	character.move_and_slide()
	near(character.position.x, 1.75, 0.01)


func test_a_static_floor_carries_only_if_it_keeps_moving():
	var ground := floor3()
	var character := walker(Vector3.ZERO)
	await frames(5)
	ground.position.x = 1
	await frames(5)
	check(character.position.x == 0)
	for i in 60:
		ground.position.z += 0.05
		await frames(1)
	near(character.position.z, 3.0, 0.06)


func test_the_floor_holds_in_a_pause():
	floor3()
	var character := walker(Vector3.ZERO)
	character.process_mode = PROCESS_MODE_ALWAYS
	get_tree().paused = true
	await frames(30)
	get_tree().paused = false
	check(character.floor_ticks > 25 and character.is_on_floor())


func test_rigid_bodies_block_and_can_be_pushed():
	floor3()
	var crate := box(Vector3(3, 2, 0), Vector3.ONE, "RigidBody")
	crate.mass = 50
	crate.lock_rotation = true
	var character := walker(Vector3.ZERO)
	await frames(90)
	character.wanted = Vector3(3, 0, 0)
	await frames(70)
	near(crate.position.x - character.position.x, 0.75, 0.03)
	var start: float = crate.position.x
	for i in 60:
		for j in character.get_slide_collision_count():
			var collision = character.get_slide_collision(j)
			if collision.get_collider() is RigidBody3D:
				collision.get_collider().apply_central_impulse(-collision.get_normal() * 40)
		await frames(1)
	check(crate.position.x > start + 0.5 and character.position.x < crate.position.x, crate.position)


func test_a_small_prop_is_no_stair_and_throws_nobody():
	floor3()
	var characters := []
	for z in 4:
		var base := "CharacterBody" if z % 2 else ""
		box(Vector3(2, 0.15, 9 * z), Vector3.ONE * 0.3, "RigidBody")
		characters.append(walker(Vector3(0, 0, 9 * z), "SurefootCharacter", base))
		characters[z].get_child(0).shape.radius = 0.5 if z < 2 else 0.25
		characters[z].wanted = Vector3(3, 0, 0)
	await frames(150)
	for character in characters:
		check(character.position.x > 1 and character.air_ticks < 10, character.air_ticks)
		near(feet_of(character).y, 0.0, 0.1)


func test_a_crate_on_its_head_does_not_hold_it():
	floor3()
	var character := box(Vector3.UP, Vector3(0.6, 2, 0.6), "SurefootCharacter")
	box(Vector3(0, 6, 0), Vector3.ONE, "RigidBody").lock_rotation = true
	for i in 150:
		character.velocity = Vector3(3 if i >= 90 else 0, -1, 0)
		character.move_and_slide()
		await frames(1)
	check(character.position.x > 2.5, character.position)
	near(character.position.y, 1.0, 0.01)


func test_a_character_outlives_its_level():
	var character := walker(Vector3(0, 1, 0))
	for height in [0.0, -1.0, -2.0]:
		var level := Node3D.new()
		box(Vector3(0, height - 0.5, 0), Vector3(9, 1, 9), "StaticBody", level).owner = level
		level.get_child(0).get_child(0).owner = level
		var scene := PackedScene.new()
		scene.pack(level)
		level.free()
		get_tree().change_scene_to_packed(scene)
		await frames(40)
		near(feet_of(character).y, height, 0.01)
	character.velocity.y = -1
	character.move_and_slide()
	var collision = character.get_slide_collision(0)
	get_tree().unload_current_scene()
	check(collision.get_collider() == null and collision.get_collider_shape() == null)
	check(character.get_slide_collision(0).get_collider() == null)


func test_a_character_is_saved_and_duplicated_with_its_settings():
	var original := add(SurefootCharacter2D.new(), {surefoot_step = 7.0, surefoot_feel_air_jumps = 2})
	var scene := PackedScene.new()
	scene.pack(original)
	check(scene.get_state().get_node_property_count(0) == 2)
	for copy in [scene.instantiate(), original.duplicate()]:
		add(copy)
		check(copy.surefoot_step == 7 and copy.surefoot_feel_air_jumps == 2)
		check(copy.surefoot_max_fall_speed == INF and copy.get_shape_owners().size() == 1)
	add(CollisionShape2D.new(), {shape = CircleShape2D.new()}, original)
	check(original.get_shape_owners().size() == 1, "its own shape replaces the default")
