# Where Godot's own character does well, ours must do the same. Each test runs both.
extends "case.gd"


# The two pass through each other.
func pair(feet: Variant) -> Array:
	var both := [walker(feet), walker(feet, "CharacterBody")]
	for each in both:
		each.collision_layer = 2
	return both


func give(both: Array, property: String, value: Variant):
	for each in both:
		each.set(property, value)


func agree(both: Array, tolerance: float):
	near(both[0].position, both[1].position, tolerance, "position")
	near(both[0].velocity, both[1].velocity, tolerance * 10, "velocity")
	for flag in ["is_on_floor", "is_on_wall", "is_on_ceiling", "is_on_floor_only"]:
		check(both[0].call(flag) == both[1].call(flag), flag)


func jump_under_ceiling_into_wall(both: Array, wall: Node, wanted: Variant, jump: float, near_by: float):
	await frames(60)
	agree(both, near_by)
	check(both[0].is_on_floor() and both[0].get_slide_collision(0).get_collider() == get_child(0))
	near(both[0].get_floor_normal(), both[1].get_floor_normal(), 1e-3)
	give(both, "wanted", wanted)
	give(both, "jump", jump)
	await frames(5)
	agree(both, near_by)
	check(not both[0].is_on_floor())
	near(both[0].get_real_velocity(), both[1].get_real_velocity(), near_by)
	await frames(100)
	agree(both, near_by * 8)
	check(both[0].ceiling_ticks == 1 and both[0].is_on_wall() and both[0].is_on_floor())
	near(both[0].get_wall_normal(), both[1].get_wall_normal(), 1e-2)
	var collision = both[0].get_last_slide_collision()
	check(collision.get_collider() == wall and collision.get_collider_rid() == wall.get_rid())
	check(collision.get_collider_shape() == wall.get_child(0))
	check(collision.get_local_shape() == both[0].get_child(0))
	near(collision.get_angle(), PI / 2, 1e-3)
	near(collision.get_position().x, wall.position.x - wall.get_child(0).shape.size.x / 2, near_by)
	check(both[0].last_collider_and_normal()[0] == wall, "through a KinematicCollision")
	near(both[0].last_collider_and_normal()[1], collision.get_normal(), 1e-2)


func test_jump_ceiling_and_wall_3d():
	floor3()
	box(Vector3(0, 3, 0), Vector3(40, 1, 40))
	var wall := box(Vector3(4.5, 1, 0), Vector3(1, 4, 40))
	await jump_under_ceiling_into_wall(pair(Vector3(0, 0.3, 0)), wall, Vector3(5, 0, 2), 4.5, 0.02)


func test_jump_ceiling_and_wall_2d():
	floor2()
	box(Vector2(0, -100), Vector2(2000, 20))
	var wall := box(Vector2(250, 0), Vector2(20, 400))
	await jump_under_ceiling_into_wall(pair(Vector2(0, -20)), wall, Vector2(300, 0), 400, 0.5)


func test_floor_max_angle_decides_what_is_a_slope():
	floor3()
	box(Vector3(3, 0, 0), Vector3(20, 0.1, 8)).rotation_degrees.z = 45
	var both := pair(Vector3.ZERO)
	give(both, "floor_max_angle", deg_to_rad(40))
	give(both, "wanted", Vector3(4, 0, 0))
	await frames(70)
	for each in both:
		check(feet_of(each).y < 0.2 and each.is_on_wall(), feet_of(each))
	give(both, "floor_max_angle", deg_to_rad(45))
	await frames(60)
	give(both, "wanted", Vector3.ZERO)
	await frames(5)
	var rest: Vector3 = both[0].position
	await frames(30)
	check(both[0].position == rest and feet_of(both[0]).y > 1.5 and feet_of(both[1]).y > 1.5)
	near(both[0].get_floor_angle(), both[1].get_floor_angle(), 0.01)


func test_lift_carries_and_adds_its_velocity_to_a_jump():
	var lift := box(Vector3(0, -0.5, 0), Vector3(8, 1, 8), "AnimatableBody")
	var both := pair(Vector3.ZERO)
	await frames(10)
	give(both, "air_ticks", 0)
	for i in 60:
		lift.position += Vector3(1, 2, 0) * DT
		await frames(1)
	near(feet_of(both[0]), Vector3(1, 2, 0), 0.05)
	check(both[0].air_ticks == 0)
	near(both[0].get_platform_velocity(), Vector3(1, 2, 0), 1e-3)
	give(both, "jump", 4.0)
	lift.position += Vector3(1, 2, 0) * DT
	await frames(1)
	near(both[0].velocity, Vector3(1, 6, 0), 1e-3)
	agree(both, 0.05)


func test_lift_2d_goes_down_with_its_rider():
	var lift := box(Vector2(0, 8), Vector2(100, 16), "AnimatableBody")
	var rider := walker(Vector2.ZERO)
	await frames(10)
	rider.air_ticks = 0
	create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS).tween_property(
		lift, "position", Vector2(120, 208), 1
	)
	await frames(70)
	near(feet_of(rider), Vector2(120, 200), 0.01)
	check(rider.air_ticks == 0)


func test_turning_platform_and_conveyor():
	var disc := box(Vector3(0, -0.5, 0), Vector3(8, 1, 8), "AnimatableBody")
	var belt := box(Vector3(20, -0.5, 0), Vector3(8, 1, 8))
	belt.rotation.y = 1
	belt.constant_linear_velocity = Vector3(0, 0, 2)
	var rider := walker(Vector3(2, 0, 0))
	var both := pair(Vector3(20, 0, 0))
	await frames(2)
	for i in 60:
		disc.rotation.y = (i + 1) * PI / 120
		await frames(1)
	near(rider.get_platform_angular_velocity(), Vector3(0, PI / 2, 0), 0.01)
	await frames(2)
	near(feet_of(rider), Vector3(0, 0, -2), 0.01)
	check(both[0].position.z > 2)
	agree(both, 0.15)


func test_floating_slides_along_walls_and_keeps_its_velocity():
	box(Vector2(110, 0), Vector2(20, 2000))
	box(Vector3(3.5, 0, 0), Vector3(1, 80, 80))
	for each in [[Vector2.ZERO, Vector2(200, 100), 2.5], [Vector3.ZERO, Vector3(6, 3, 0), 0.07]]:
		var both := pair(each[0])
		give(both, "motion_mode", CharacterBody2D.MOTION_MODE_FLOATING)
		give(both, "velocity", each[1])
		for character in both:
			character.set_physics_process(false)
			for i in 60:
				character.move()
		agree(both, each[2])
		check(both[0].velocity == each[1] and both[0].is_on_wall_only())


func test_setting_the_position_teleports():
	floor3()
	box(Vector3(3, 1, 0), Vector3(1, 4, 4))
	var both := pair(Vector3.ZERO)
	await frames(10)
	give(both, "position", Vector3(6, 1.05, 0))
	give(both, "air_ticks", 0)
	await frames(3)
	agree(both, 0.01)
	check(both[0].air_ticks == 0 and both[0].position.x == 6)
	give(both, "position", Vector3(0, 9, 0))
	await frames(20)
	agree(both, 0.01)


func test_move_and_collide_and_test_move():
	floor3()
	var wall := box(Vector3(3.5, 1, 0), Vector3(1, 4, 4))
	var character := walker(Vector3.ZERO)
	await frames(10)
	check(not character.test_move(character.global_transform, Vector3.RIGHT))
	check(character.move_and_collide(Vector3(9, 0, 0)).get_collider() == wall)
	await frames(3)
	near(feet_of(character), Vector3(2.75, 0, 0), 0.02)
	check(character.is_on_floor())


func test_floor_snap_length_beyond_the_step():
	floor3()
	box(Vector3(0, 0.4, 0), Vector3(2, 0.8, 20))
	var snapping := walker(Vector3(0, 0.8, 0))
	var falling := walker(Vector3(0, 0.8, 4))
	snapping.floor_snap_length = 1
	await frames(5)
	give([snapping, falling], "air_ticks", 0)
	give([snapping, falling], "wanted", Vector3(5, 0, 0))
	await frames(50)
	check(snapping.air_ticks == 0 and falling.air_ticks > 10, snapping.air_ticks)
	falling.set_physics_process(false)
	falling.velocity = Vector3.UP * 3
	falling.move_and_slide()
	check(not falling.is_on_floor())
	falling.apply_floor_snap()
	check(falling.is_on_floor())
	near(feet_of(falling).y, 0.0, 0.01)


func test_up_direction():
	box(Vector2(0, -150), Vector2(2000, 100))
	var character := walker(Vector2.ZERO)
	character.set_physics_process(false)
	character.up_direction = Vector2.DOWN
	for i in 60:
		character.velocity = Vector2(60, character.velocity.y - 20)
		character.move_and_slide()
	near(character.position, Vector2(60, -84), 0.01)
	check(character.is_on_floor_only() and character.velocity == Vector2(60, 0))


func test_walks_around_a_planet():
	body("StaticBody3D", make("SphereShape3D", {radius = 6.0}), Vector3.ZERO)
	var character := walker(Vector3(0, 6, 0))
	character.set_physics_process(false)
	var air_ticks := 0
	for i in 240:
		var up: Vector3 = character.position.normalized()
		character.up_direction = up
		character.basis = Basis(up.cross(Vector3.BACK), up, Vector3.BACK)
		character.velocity = character.basis.x * 5 - up * (0 if character.is_on_floor() else 1)
		character.move_and_slide()
		air_ticks += int(not character.is_on_floor())
	near(character.position.length(), 7.0, 0.01)
	check(character.position.y < -6 and air_ticks == 0, [character.position, air_ticks])


func test_masks_exceptions_and_axis_locks():
	floor3()
	var walls := [3, 6, 9].map(func(x): return box(Vector3(x, 1, 0), Vector3(1, 4, 40)))
	walls[0].collision_layer = 4
	walls[2].rotation.y = 0.5
	var character := walker(Vector3.ZERO)
	character.axis_lock_linear_z = true
	character.set_collision_mask_value(3, true)
	character.wanted = Vector3(8, 0, 1)
	await frames(30)
	near(character.position.x, 2.25, 0.01)
	character.set_collision_mask_value(3, false)
	await frames(30)
	near(character.position.x, 5.25, 0.01)
	character.add_collision_exception_with(walls[1])
	await frames(60)
	near(character.position, Vector3(8.15, 1, 0), 0.1)
	check(character.position.z == 0)


func test_crouching_by_the_collision_shape():
	floor3()
	box(Vector3(4, 2, 0), Vector3(4, 1.5, 4))
	var character := walker(Vector3.ZERO)
	character.wanted = Vector3(4, 0, 0)
	await frames(40)
	near(character.position.x, 1.75, 0.01)
	character.air_ticks = 0
	character.get_child(0).shape.height = 1
	character.get_child(0).position.y = -0.5
	await frames(30)
	character.get_child(0).shape.height = 2
	character.get_child(0).position.y = 0
	await frames(5)
	near(character.position, Vector3(4.08, 1, 0), 0.02, "under the roof it waits for room")
	await frames(45)
	var world := SurefootWorld3D.of(character)
	near(world.cast_ray(character.position + Vector3.UP * 5, character.position).position.y, 2.0, 0.01)
	near(character.position, Vector3(7.08, 1, 0), 0.02)
	check(character.air_ticks == 0)
	character.get_child(0).disabled = true
	await frames(30)
	check(character.position.y < 0, "with no shape it falls through the floor")


func test_flipped_scaled_and_under_a_parent():
	floor2()
	box(Vector2(210, 0), Vector2(20, 400))
	var character := walker(Vector2(0, -40))
	character.reparent(add(Node2D.new(), {position = Vector2(33.3, -7.7)}))
	character.get_child(0).position.x = 2
	character.scale = Vector2(-2, 2)
	character.wanted = Vector2(300, 0)
	await frames(60)
	near(character.global_position, Vector2(188, -32), 0.01)


func test_areas_and_rays_see_it_with_and_without_a_shape():
	floor3()
	floor2()
	var entered := []
	for area in [box(Vector3(3, 1, 0), Vector3.ONE, "Area"), box(Vector2(100, -8), Vector2(8, 8), "Area")]:
		area.body_entered.connect(func(other): entered.append(other))
	var shaped := walker(Vector3(-3, 0, 0))
	var bare := add(SurefootCharacter3D.new())
	var flat := add(SurefootCharacter2D.new(), {position = Vector2(0, -6.4)})
	shaped.wanted = Vector3(5, 0, 0)
	bare.velocity = Vector3(5, 0, 0)
	flat.velocity = Vector2(100, 0)
	for i in 80:
		bare.move_and_slide()
		flat.move_and_slide()
		await frames(1)
	check(entered == [bare, flat, shaped], entered)
	check(shaped is CharacterBody3D and flat is CharacterBody2D)
	await frames(1)
	var query := PhysicsRayQueryParameters3D.create(bare.position + Vector3.UP * 5, bare.position)
	var hit: Dictionary = bare.get_world_3d().direct_space_state.intersect_ray(query)
	check(hit.collider == bare)
	near(hit.position.y, 1.8, 0.01)


func test_a_variable_of_the_base_type_sees_the_floor():
	floor3()
	var character: CharacterBody3D = walker(Vector3(0, 0.5, 0))
	for i in 120:
		if i == 40:
			character.jump = 4.0
		await frames(1)
		check(character.is_on_floor() == character.call("is_on_floor"), i)
	check(character.floor_ticks > 20 and character.air_ticks > 60)


func test_characters_block_and_push_each_other():
	floor3()
	var pusher := walker(Vector3.ZERO)
	var crate := body("SurefootCharacter3D", make("BoxShape3D"), Vector3(2, 0.5, 0))
	pusher.wanted = Vector3(3, 0, 0)
	await frames(60)
	near(pusher.position.x, 1.25, 0.01)
	check(pusher.get_last_slide_collision().get_collider() == crate)
	crate.surefoot_pushable = true
	await frames(60)
	near(crate.position.x, 5.0, 0.2)


func test_a_shape_that_grows_stays_on_a_one_sided_floor():
	body("StaticBody3D", make("PlaneMesh", {size = Vector2(9, 9)}).create_trimesh_shape(), Vector3.ZERO)
	var character := walker(Vector3.ZERO)
	for i in 50:
		await frames(1)
		character.get_child(0).shape.height += 0.02
	await frames(2)
	near(character.position, Vector3(0, 1.5, 0), 0.01)
	character.position.y -= 0.1
	await frames(20)
	near(character.position, Vector3(0, 1.5, 0), 0.01)


func test_it_enters_an_area_once():
	floor3()
	var events := []
	var area := box(Vector3.ZERO, Vector3(9, 9, 9), "Area")
	area.body_entered.connect(func(other): events.append(other))
	var hero: SurefootCharacter3D = add(SurefootCharacter3D.new())
	for i in 90:
		hero.surefoot_input_jump = 3 if i % 30 == 5 else 0
		hero.surefoot_step = i / 100.0
		add(Node.new(), {}, hero)
		hero.surefoot_move(DT)
		await frames(1)
	check(events.count(hero) == 1, events)
