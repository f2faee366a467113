extends "case.gd"


func climb(character: Node, wanted: Variant, top: Variant, tolerance: float):
	await frames(10)
	character.air_ticks = 0
	character.wanted = wanted
	await frames(90)
	near(feet_of(character), top, tolerance, "at the top")
	character.wanted = -wanted
	await frames(90)
	near(feet_of(character), top * 0, tolerance, "back down")
	check(character.air_ticks == 0, character.air_ticks)


func test_3d():
	floor3()
	stairs3()
	var ours := walker(Vector3.ZERO)
	await climb(ours, Vector3(4, 0, 0), Vector3(6, 1.25, 0), 0.01)
	check(ours.wall_ticks == 0, "a stair is no wall")
	var stock := walker(Vector3(0, 0, 1), "CharacterBody")
	stock.wanted = Vector3(4, 0, 0)
	await frames(90)
	check(feet_of(stock).y < 0.1, "Godot's own character stays below")


func test_2d():
	floor2()
	stairs2()
	var ours := walker(Vector2.ZERO)
	await climb(ours, Vector2(200, 0), Vector2(300, -40), 0.01)
	check(ours.wall_ticks == 0)


func test_3d_with_a_script_that_extends_character_body():
	floor3()
	stairs3()
	var ours := walker(Vector3.ZERO, "SurefootCharacter", "CharacterBody")
	await climb(ours, Vector3(4, 0, 0), Vector3(6, 1.25, 0), 0.2)
	check(ours.is_on_floor(), "an untyped call reports Godot's move")
	ours.jump = 4.0
	await frames(20)
	check(feet_of(ours).y > 0.5 and not ours.is_on_floor())


func test_2d_with_a_script_that_extends_character_body():
	floor2()
	stairs2()
	var ours := walker(Vector2.ZERO, "SurefootCharacter", "CharacterBody")
	await climb(ours, Vector2(200, 0), Vector2(300, -40), 4)


func test_moved_through_a_variable_of_the_base_type():
	floor3()
	stairs3()
	var hero: CharacterBody3D = body("SurefootCharacter3D", CapsuleShape3D.new(), Vector3.UP)
	for i in 90:
		await frames(1)
		hero.velocity = Vector3(4, hero.velocity.y - 0.2, 0)
		hero.move_and_slide()
	near(feet_of(hero).y, 1.25, 0.01)
	check(hero.position.x > 5, "Godot's move slows only a little on each edge")


func test_nothing_above_the_step_height():
	floor3()
	var ledge := box(Vector3(7, 0.25, 0), Vector3(10, 0.5, 10))
	var both := [walker(Vector3.ZERO), walker(Vector3(0, 0, 2), "SurefootCharacter", "CharacterBody")]
	for each in both:
		each.wanted = Vector3(4, 0, 0)
	await frames(60)
	for each in both:
		check(feet_of(each).y < 0.01 and each.get_last_slide_collision().get_collider() == ledge)
		each.surefoot_step = 0.5
	await frames(30)
	for each in both:
		near(feet_of(each).y, 0.5, 0.01)


func test_own_input_and_feel():
	floor3()
	stairs3()
	var hero: SurefootCharacter3D = add(SurefootCharacter3D.new())
	hero.surefoot_feel_air_jumps = 1
	hero.surefoot_feel_eye_smoothing_time = 0.2
	var highest := 0.0
	for i in 120:
		if i == 0 or i == 19:
			hero.surefoot_input_jump_height = 1
		hero.surefoot_move(DT)
		check(hero.surefoot_has_jumped() == (i == 0 or i == 19))
		highest = maxf(highest, hero.position.y)
	near(highest, 2.0, 0.01)
	hero.velocity = Vector3(-6, 0, 0)
	for i in 60:
		hero.surefoot_move(DT)
	near(hero.position.x, -0.6, 0.01, "a knockback")
	hero.surefoot_input_velocity = Vector3(4, 0, 0)
	var lowest_eye := 0.0
	for i in 90:
		hero.surefoot_move(DT)
		lowest_eye = minf(lowest_eye, hero.surefoot_get_eye_offset())
	near(hero.position, Vector3(5.4, 1.25, 0), 0.01)
	check(lowest_eye < -0.1 and hero.is_on_floor())
