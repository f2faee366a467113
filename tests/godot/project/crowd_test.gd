extends "case.gd"


func square(count: int, place: Callable) -> Array:
	return range(count * count).map(func(i): return place.call(i % count, i / count))


func test_2d_horde_goes_around_a_wall_and_fills_the_multimesh():
	box(Vector2(600, 200), Vector2(20, 700))
	var crowd: SurefootCrowd2D = add(SurefootCrowd2D.new(), {order_speed = 200.0, position = Vector2(7, 9)})
	var arrived := {}
	crowd.agent_arrived.connect(func(index, reached): arrived[index] = reached)
	check(crowd.add_agents(square(20, func(x, y): return Vector2(x, y) * 20)) == 0)
	crowd.send_to(Vector2(1000, 200))
	await frames(900)
	check(arrived.size() == 400 and arrived.values().all(func(reached): return reached), arrived.size())
	var positions := crowd.get_agent_positions()
	var buffer := crowd.multimesh.buffer
	check(crowd.multimesh.instance_count == 400)
	for i in 400:
		near(positions[i], Vector2(1000, 200), 250)
		near(Vector2(buffer[8 * i + 3], buffer[8 * i + 7]) + crowd.position, positions[i], 1e-3)
	var hit := SurefootWorld2D.of(crowd).cast_ray(positions[7], positions[7] + Vector2.ONE, 2)
	check(hit.collider == crowd and hit.agent == 7)
	crowd.remove_agent(7)
	check(crowd.get_agent_count() == 399 and crowd.get_agent_position(7) == positions[399])


func test_3d_horde_follows_up_stairs_and_around_a_wall():
	add(CSGBox3D.new(), {size = Vector3(80, 1, 80), position = Vector3(0, -0.5, 0), use_collision = true})
	stairs3()
	box(Vector3(-4, 1, 0), Vector3(1, 2, 16))
	var target := add(Node3D.new(), {position = Vector3(9, 1.25, 0)})
	var crowd: SurefootCrowd3D = add(SurefootCrowd3D.new(), {order_speed = 5.0, mesh_offset = Vector3.UP})
	crowd.add_agents(square(4, func(x, z): return Vector3(x - 12, 0, z - 2)))
	var path := crowd.find_path(Vector3(-12, 0, 0), target.position)
	near(path[-1], target.position, 0.1)
	crowd.follow(target)
	await frames(600)
	var buffer := crowd.multimesh.buffer
	for i in 16:
		var position := crowd.get_agent_position(i)
		near(position, target.position, 4)
		near(position.y, 1.25, 0.01)
		near(Vector3(buffer[12 * i + 3], buffer[12 * i + 7], buffer[12 * i + 11]), position + Vector3.UP, 1e-4)
	var hero := walker(Vector3(-10, 0, 20))
	target.free()
	crowd.follow(hero, [0], 1)
	hero.reparent(add(Node3D.new()))
	await frames(600)
	near(crowd.get_agent_position(0), feet_of(hero), 2)
	near(crowd.get_agent_position(1).y, 1.25, 0.01)


func test_3d_steering_without_navigation():
	floor3()
	stairs3()
	var crowd: SurefootCrowd3D = add(SurefootCrowd3D.new(), {navigation = false})
	crowd.add_agents([Vector3.ZERO, Vector3(0, 3, 9)])
	crowd.set_wanted_velocities([Vector3(6, 0, 0), Vector3(0, 0, 1)])
	await frames(60)
	near(crowd.get_agent_position(0), Vector3(6, 1.25, 0), 0.01)
	near(crowd.get_agent_position(1), Vector3(0, 0, 10), 0.01)
	near(crowd.get_agent_velocities()[0], Vector3(6, 0, 0), 0.01)
	near(crowd.multimesh.buffer[2], -1.0, 1e-6, "the X of its +Z")
	crowd.stop([0])
	crowd.teleport_agent(1, Vector3(9, 0, 9))
	crowd.reparent(add(Node3D.new()))
	await frames(60)
	near(crowd.get_agent_position(0), Vector3(6, 1.25, 0), 0.01)
	near(crowd.get_agent_position(1), Vector3(9, 0, 10), 0.01)


func test_agents_may_come_before_the_level_and_after_the_order():
	var crowd: SurefootCrowd3D = add(SurefootCrowd3D.new())
	crowd.follow(add(Node3D.new(), {position = Vector3(6, 0, 0)}))
	crowd.add_agent(Vector3.ZERO)
	floor3()
	box(Vector3(3, 1, 0), Vector3(1, 2, 4))
	await frames(240)
	near(crowd.get_agent_position(0), Vector3(6, 0, 0), 0.5)


func test_a_link_leads_off_a_ledge():
	floor3()
	box(Vector3(0, 1, 0), Vector3(4, 2, 4))
	var crowd: SurefootCrowd3D = add(SurefootCrowd3D.new())
	crowd.add_agent(Vector3(0, 2, 0))
	check(crowd.find_path(Vector3(0, 2, 0), Vector3(8, 0, 0))[-1].y > 1.9)
	check(crowd.add_link(Vector3(1.5, 2, 0), Vector3(3.5, 0, 0)))
	crowd.send_to(Vector3(8, 0, 0))
	await frames(240)
	near(crowd.get_agent_position(0), Vector3(8, 0, 0), 0.4)


# scripts/godot copies levels/building.obj here, and bakes it.
func test_agents_cross_the_building_on_either_mesh():
	var faces := PackedVector3Array()
	var vertices := []
	for line in FileAccess.get_file_as_string("res://building.txt").split("\n"):
		var numbers := line.substr(2).split_floats(" ", false)
		if line.begins_with("v "):
			vertices.append(Vector3(numbers[0], numbers[1], numbers[2]))
		elif line.begins_with("f "):
			for last in range(2, numbers.size()):
				faces.append_array([0, last, last - 1].map(func(i): return vertices[numbers[i] - 1]))
	body("StaticBody3D", make("ConcavePolygonShape3D", {data = faces}), Vector3.ZERO)
	for is_loaded in [false, true]:
		var crowd: SurefootCrowd3D = add(SurefootCrowd3D.new(), {auto_step = false})
		if is_loaded:
			check(crowd.load_navigation(FileAccess.get_file_as_bytes("res://building.baked")))
		crowd.add_agents([Vector3(-11, 0, -7), Vector3(-6, 6.6, 0)])
		crowd.send_to(Vector3(-6, 6.6, 0), [0])
		crowd.send_to(Vector3(-11, 0, -7), [1])
		for i in 2400:
			crowd.step(DT)
		near(crowd.get_agent_position(0), Vector3(-6, 6.6, 0), 0.5)
		near(crowd.get_agent_position(1), Vector3(-11, 0, -7), 0.5)
		crowd.free()


func test_a_multimesh_with_colours_keeps_its_instances():
	var mesh := make("MultiMesh", {use_colors = true, instance_count = 9})
	var crowd: SurefootCrowd2D = add(SurefootCrowd2D.new(), {multimesh = mesh})
	crowd.add_agents([Vector2.ZERO, Vector2(50, 0)])
	await frames(1)
	check(mesh.instance_count == 9)
	check(mesh.visible_instance_count == 2)


func test_two_crowds_step_once_a_frame():
	var crowds := [add(SurefootCrowd2D.new()), add(SurefootCrowd2D.new())]
	for i in 2:
		crowds[i].set_wanted_velocity(crowds[i].add_agent(Vector2(0, 100 * i)), Vector2(60, 0))
	await frames(60)
	for crowd in crowds:
		near(crowd.get_agent_position(0).x, 60.0, 0.01)


func test_rollback_on_any_number_of_threads():
	floor3()
	stairs3()
	var flat := add(SurefootCrowd2D.new(), {auto_step = false})
	var solid := add(SurefootCrowd3D.new(), {auto_step = false})
	flat.add_agents(square(8, func(x, y): return Vector2(x, y) * 14))
	solid.add_agents(square(8, func(x, z): return Vector3(x - 9, 0, z - 4)))
	flat.send_to(Vector2(-50, 0))
	solid.send_to(Vector3(9, 1.25, 0))
	for pair in [[flat, SurefootWorld2D.of(flat)], [solid, SurefootWorld3D.of(solid)]]:
		var crowd: Node = pair[0]
		var start: Variant = crowd.get_agent_positions()
		var snapshot: RefCounted = pair[1].save()
		var ends := []
		for threads in [1, 2]:
			pair[1].restore(snapshot)
			crowd.threads = threads
			for i in 90:
				crowd.step(DT)
			ends.append(crowd.get_agent_positions())
			crowd.remove_agent(3)
		check(ends[0] == ends[1] and ends[0].size() == 64 and ends[0][0] != start[0])


func test_a_receiver_may_remove_agents_and_the_crowd():
	var crowd: SurefootCrowd2D = add(SurefootCrowd2D.new())
	crowd.add_agents(square(3, func(x, y): return Vector2(x, y) * 20))
	crowd.agent_arrived.connect(
		func(index, _reached):
			crowd.remove_agent(index)
			if crowd.get_agent_count() == 4:
				remove_child(crowd)
	)
	crowd.send_to(Vector2(20, 20), [], 100)
	await frames(10)
	check(crowd.get_agent_count() == 4)
	crowd.free()
