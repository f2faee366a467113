extends "case.gd"

var hero: SurefootCharacter3D
var lift: AnimatableBody3D


# twin.cpp builds the same world, and plays the same ticks.
func build_level():
	floor3()
	stairs3()
	lift = box(Vector3(-3, -0.125, 0), Vector3(4, 0.5, 4), "AnimatableBody")
	lift.sync_to_physics = false
	hero = add(SurefootCharacter3D.new(), {position = Vector3(-3, 0.125, 0)})


func play(tick: int):
	lift.position.y = -0.125 + (tick + 1) / 256.0
	var fall := 0.0 if hero.is_on_floor() else hero.velocity.y - 0.25
	hero.velocity = Vector3(4, 5.0 if tick == 130 else fall, 0.5 if tick % 32 < 16 else -0.25)
	hero.move_and_slide()


func test_the_same_bits_as_cpp():
	build_level()
	var world := SurefootWorld3D.of(hero)
	world.update()
	var states := []
	for tick in 180:
		play(tick)
		states.append(hero.surefoot_get_state().hex_encode())
		await frames(1)
	near(hero.position.y, 1.25, 0.01)
	floor2()
	stairs2()
	var flat := add(SurefootCharacter2D.new(), {position = Vector2(0, -20), surefoot_feel_acceleration = 800.0})
	flat.surefoot_step = 8
	for tick in 180:
		flat.surefoot_input_velocity = Vector2(128, 0)
		flat.surefoot_input_jump_height = 32 if tick == 120 else 0
		flat.surefoot_move(DT)
		states.append(flat.surefoot_get_state().hex_encode())
	near(flat.position.y, -46.4, 0.01)
	var twin := Array(FileAccess.get_file_as_string("res://twin.txt").split("\n", false))
	check(twin.size() == states.size())
	for i in states.size():
		check(states[i] == twin[i], "state %d differs" % i)


func test_a_replay_in_one_frame_repeats_the_frames():
	build_level()
	var rival := add(SurefootCharacter3D.new(), {position = Vector3(0.5, 0, 0.3)})
	var world := SurefootWorld3D.of(hero)
	var snapshots := []
	var results := []
	var run := func(tick):
		play(tick)
		rival.surefoot_input_velocity = Vector3(-0.2, 0, 0)
		rival.surefoot_move(DT)
		return [hero.surefoot_get_state(), hero.position, hero.velocity, rival.position]
	for tick in 150:
		snapshots.append(world.save())
		results.append(run.call(tick))
		await frames(1)
	check(hero.position.x > 3, hero.position)
	for start in [10, 100, 0, 40]:
		check(world.restore(snapshots[start]))
		check(lift.position.y == -0.125 + start / 256.0)
		for tick in range(start, 150):
			check(run.call(tick) == results[tick], "tick %d after %d" % [tick, start])


func test_nodes_come_and_go_between_save_and_restore():
	floor3()
	var old_wall := box(Vector3(2.5, 1, 0), Vector3(1, 6, 9))
	var old_character := walker(Vector3(4, 0, 0))
	var character := walker(Vector3.ZERO)
	var world := SurefootWorld3D.of(character)
	var snapshot := world.save()
	old_wall.free()
	old_character.free()
	box(Vector3(6.5, 1, 0), Vector3(1, 6, 9))
	var new_character := walker(Vector3(0, 0, 2))
	for each in [character, new_character]:
		each.wanted = Vector3(9, 0, 0)
	await frames(20)
	world.restore(snapshot)
	check(character.position.x == 0 and new_character.position.x > 2)
	await frames(60)
	near(character.position.x, 5.75, 0.01)
	near(new_character.position.x, 5.75, 0.01)


func test_a_packed_state_puts_a_character_back():
	build_level()
	for tick in 70:
		play(tick)
	var state := hero.surefoot_get_state()
	var place := hero.position
	hero.position = Vector3(0, 9, 9)
	hero.move_and_slide()
	hero.surefoot_set_state(state)
	check(hero.position == place and hero.surefoot_get_state() == state)


func test_casts():
	var ground := floor3()
	var character := walker(Vector3.ZERO)
	var world := SurefootWorld3D.of(character)
	var above := Vector3(0, 10, 0)
	check(world.cast_ray(above, -above).collider == character)
	check(world.cast_ray(above, -above, 2).is_empty())
	var hit := world.cast_ray(above, -above, 1, character)
	check(hit.collider == ground and hit.normal == Vector3.UP and hit.fraction == 0.5, hit)
	hit = world.cast_shape(SphereShape3D.new(), Transform3D(Basis(), above), -above)
	near(hit.distance, 7.5, 1e-6)
	var flat := floor2()
	var down := Vector2(0, 100)
	hit = SurefootWorld2D.of(flat).cast_shape(RectangleShape2D.new(), Transform2D(PI / 4, -down), down)
	near(hit.distance, 100 - 10 * sqrt(2), 1e-4)
