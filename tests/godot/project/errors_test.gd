# Bad values give an error that names the node, and change nothing.
extends "case.gd"


func test_settings_out_of_range():
	var hero := add(SurefootCharacter3D.new(), {name = "Hero"})
	var bad := {
		surefoot_step = -1.0,
		surefoot_radius = NAN,
		surefoot_gravity = INF,
		surefoot_shape = 3,
		surefoot_feel_air_control = 2.0,
		surefoot_feel_air_jumps = -1,
		surefoot_input_velocity = Vector3.INF,
	}
	for property in bad:
		var before: Variant = hero.get(property)
		hero.set(property, bad[property])
		logged(["/Hero", property, "must be"])
		check(hero.get(property) == before)


func test_bad_moves():
	floor3()
	var hero: SurefootCharacter3D = add(SurefootCharacter3D.new(), {name = "Hero"})
	hero.velocity = Vector3(NAN, 0, 0)
	hero.move_and_slide()
	logged(["/Hero", "velocity"])
	hero.velocity = Vector3.RIGHT
	hero.floor_max_angle = NAN
	hero.move_and_slide()
	logged(["/Hero", "floor_max_angle"])
	hero.floor_max_angle = 1
	hero.surefoot_move_and_slide(-1)
	logged(["/Hero", "delta"])
	check(hero.get_slide_collision(9) == null)
	logged(["/Hero", "no slide collision 9"])
	hero.surefoot_set_state(PackedByteArray([1, 2, 3]))
	logged(["/Hero"])
	var thread := Thread.new()
	thread.start(hero.surefoot_move.bind(DT))
	thread.wait_to_finish()
	logged(["main thread"])
	check(hero.position == Vector3.ZERO)
	hero.position.x = 1e20
	hero.move_and_slide()
	logged(["/Hero", "position"])
	hero.position.x = 0
	remove_child(hero)
	hero.move_and_slide()
	logged(["Hero", "not in the scene tree"])
	add_child(hero)
	hero.surefoot_move_and_slide(1)
	near(hero.position, Vector3.RIGHT, 0.01)


func test_bad_shapes_and_transforms():
	var empty := body("StaticBody2D", ConvexPolygonShape2D.new(), Vector2.ZERO)
	empty.name = "Empty"
	var block := box(Vector2(0, 50), Vector2(100, 100))
	var world := SurefootWorld2D.of(block)
	var hits := func():
		world.update()
		return not world.cast_ray(Vector2(0, -9), Vector2(0, 9)).is_empty()
	check(hits.call())
	logged(["/Empty", "leaves out"])
	block.position.x = NAN
	check(not hits.call())
	logged([block.name, "not a number"])
	block.position.x = 0
	check(hits.call())


func test_bad_queries_and_snapshots():
	var ground := floor3()
	var world := SurefootWorld3D.of(ground)
	var freed := Node3D.new()
	freed.free()
	for node in [null, self, 7]:
		check(SurefootWorld3D.of(node) == null)
		logged(["needs a Node3D"])
	check(SurefootWorld3D.of(freed) == null)
	logged(["needs a Node3D"])
	check(SurefootWorld3D.new().save() == null)
	logged(["SurefootWorld3D.of"])
	check(world.cast_ray(Vector3.INF, Vector3.ZERO).is_empty())
	logged(["SurefootWorld3D"])
	check(world.cast_shape(CircleShape2D.new(), Transform3D(), Vector3.UP).is_empty())
	logged(["needs a Shape3D"])
	var other := add(Node3D.new(), {}, add(SubViewport.new(), {own_world_3d = true}))
	for snapshot in [null, SurefootSnapshot3D.new(), SurefootWorld3D.of(other).save(), world]:
		check(not world.restore(snapshot))
		logged(["needs a snapshot"])
	check(SurefootCollision3D.new().get_collider() == null)


func test_bad_crowd_calls():
	var crowd: SurefootCrowd3D = add(SurefootCrowd3D.new(), {name = "Horde"})
	crowd.add_agent(Vector3.ZERO)
	await frames(3)
	logged(["/Horde", "floor"])
	crowd.clear_agents()
	floor3()
	check(crowd.add_agents([Vector3.ZERO, Vector3.INF]) == -1 and crowd.get_agent_count() == 0)
	logged(["/Horde", "position"])
	crowd.add_agent(Vector3.ZERO)
	var calls := [
		crowd.remove_agent.bind(1),
		crowd.get_agent_position.bind(-1),
		crowd.teleport_agent.bind(0, Vector3.INF),
		crowd.set_wanted_velocities.bind(PackedVector3Array()),
		crowd.set_wanted_velocity.bind(0, Vector3.INF),
		crowd.send_to.bind(Vector3.ZERO, [5]),
		crowd.send_to.bind(Vector3.INF),
		crowd.follow.bind(null),
		crowd.step.bind(NAN),
		crowd.load_navigation.bind(PackedByteArray([1, 2])),
		crowd.set_radius.bind(0),
	]
	for call in calls:
		call.call()
		logged(["/Horde"])
	await frames(3)
	near(crowd.get_agent_position(0), Vector3.ZERO, 0.01)
