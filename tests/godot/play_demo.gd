# Plays each scene of the demo with its own keys. Given a folder, it saves screenshots there.
extends SceneTree

var main: Node = load("res://main.tscn").instantiate()
var failures := 0


func _initialize() -> void:
	root.add_child(main)
	await play_stairs()
	await play_platformer()
	await play_hordes()
	quit(failures)


func play_stairs() -> void:
	var player: Node3D = await open(0)
	await hold(KEY_RIGHT, 50)
	await photograph("stairs")
	await hold(KEY_RIGHT, 40)
	expect(player.position.y > 3.39, "the player is on the terrace")
	await hold(KEY_BACKSPACE, 95)
	expect(player.position.x < 0.5, "the player is back at the start")


func play_platformer() -> void:
	var player: Node2D = await open(1)
	await hold(KEY_SPACE, 50)
	expect(is_equal_approx(player.position.y, 213), "the player is on a plank")
	await hold(KEY_DOWN, 30)
	await hold(KEY_RIGHT, 85)
	await photograph("platformer")
	await hold(KEY_RIGHT, 80)
	expect(player.position.x > 380 and player.position.y < 214, "the player is up the stairs and slope")


func play_hordes() -> void:
	for index: int in [2, 3]:
		var player: Node = await open(index)
		await hold(KEY_RIGHT, 90 if index == 2 else 1)
		await hold(KEY_SHIFT, 520)
		await photograph(main.SCENES[index])
		var near := 0
		for place: Variant in main.scene.get_node("Crowd").get_agent_positions():
			near += int(place.distance_to(player.position) < (4 if index == 2 else 50))
		expect(near >= 10, "the horde has reached the player")


func open(index: int) -> Node:
	await hold(KEY_1 + index, 3)
	return main.scene.find_child("Player")


func hold(key: int, frames: int) -> void:
	for is_down: bool in [true, false]:
		var event := InputEventKey.new()
		event.keycode = key as Key
		event.pressed = is_down
		Input.parse_input_event(event)
		for i: int in frames if is_down else 1:
			await process_frame


func photograph(title: String) -> void:
	for folder: String in OS.get_cmdline_user_args():
		RenderingServer.force_draw()
		root.get_texture().get_image().save_png(folder.path_join(title + ".png"))


func expect(condition: bool, what: String) -> void:
	if not condition:
		push_error("Not so: " + what)
		failures += 1
