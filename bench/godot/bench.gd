# Times 300 steering characters on an OBJ level: Godot's own on Jolt, Surefoot's, and a crowd's
# agents. Each has a world of its own, and they take turns of half a second.
extends SceneTree

const Row := preload("row.gd")
const COUNT := 300
const SPEED := 4.0
const TURNS := 7  # The first is not timed.
const TICKS_PER_TURN := 30

var random := RandomNumberGenerator.new()


func _initialize() -> void:
	var level := read_obj(OS.get_cmdline_user_args()[0])
	if level.get_faces().is_empty():
		printerr("%s has no faces." % OS.get_cmdline_user_args()[0])
		quit(1)
		return
	await physics_frame
	var stock := Row.Stock.new("CharacterBody3D", false)
	var stock_blocking := Row.Stock.new("CharacterBody3D, blocking each other", true)
	var peers: Dictionary[Row, Row] = {
		stock: stock,
		Row.Ours.new("SurefootCharacter3D", false): stock,
		Row.Crowd.new("SurefootCrowd3D, no navigation", false): stock,
		stock_blocking: stock_blocking,
		Row.Ours.new("SurefootCharacter3D, blocking each other", true): stock_blocking,
		Row.Crowd.new("SurefootCrowd3D, avoiding each other", true): stock_blocking,
	}
	for row: Row in peers:
		row.build_level(root, level)
	var starts := find_starts(stock.level, level.get_faces())
	for row: Row in peers:
		row.populate(starts)
	await play(peers.keys())
	quit(0 if report(peers) else 1)


# Each character turns by a degree in every tick.
func play(rows: Array[Row]) -> void:
	var velocities := PackedVector3Array()
	for i: int in COUNT:
		velocities.append(Vector3.FORWARD.rotated(Vector3.UP, random.randf() * TAU) * SPEED)
	for turn: int in TURNS:
		var ticks: Array[PackedVector3Array] = []
		for tick: int in TICKS_PER_TURN:
			for i: int in COUNT:
				velocities[i] = velocities[i].rotated(Vector3.UP, deg_to_rad(1 if i % 2 else -1))
			ticks.append(velocities.duplicate())
		for row: Row in rows:
			for wanted: PackedVector3Array in ticks:
				await physics_frame
				row.play(wanted, turn > 0)


# Returns whether each row went about as far as its peer, and so did the same work.
func report(peers: Dictionary[Row, Row]) -> bool:
	var is_fair := true
	print("%-42s %9s %7s %9s" % ["Medians over the ticks", "us a move", "ratio", "m walked"])
	for row: Row in peers:
		var ratio := peers[row].median_time() / row.median_time()
		var cells := [row.title, row.median_time() / COUNT, ratio, row.walked / COUNT]
		print("%-42s %9.2f %7.1f %9.1f" % cells)
		if row.walked < 0.8 * peers[row].walked or row.walked < COUNT:
			printerr("%s walked too little to be compared." % row.title)
			is_fair = false
	return is_fair


# Places with room to stand, spread over the level's floors by area.
func find_starts(level: Node3D, faces: PackedVector3Array) -> PackedVector3Array:
	random.seed = 1
	var areas := PackedFloat32Array()
	for i: int in range(0, faces.size(), 3):
		var normal := (faces[i + 2] - faces[i]).cross(faces[i + 1] - faces[i])
		areas.append(normal.y if normal.normalized().y > 0.9 else 0.0)
	var world := SurefootWorld3D.of(level)
	var starts := PackedVector3Array()
	for attempt: int in 100 * COUNT:
		var first := 3 * random.rand_weighted(areas)
		var on_edge := faces[first + 1].lerp(faces[first + 2], random.randf())
		var feet := faces[first].lerp(on_edge, sqrt(random.randf())) + Vector3.UP * 0.05
		var place := Transform3D(Basis(), feet + Row.MIDDLE)
		if starts.size() < COUNT and not world.cast_shape(Row.capsule(), place, Vector3.UP * 0.1):
			starts.append(feet)
	return starts


func read_obj(path: String) -> ConcavePolygonShape3D:
	var vertices := PackedVector3Array()
	var faces := PackedVector3Array()
	for line: String in FileAccess.get_file_as_string(path).split("\n"):
		var words := line.strip_edges().split(" ", false)
		if line.begins_with("v "):
			vertices.append(Vector3(float(words[1]), float(words[2]), float(words[3])))
		elif line.begins_with("f "):
			# Clockwise is Godot's front.
			for last: int in range(3, words.size()):
				for corner: int in [1, last, last - 1]:
					var number := int(words[corner].get_slice("/", 0))
					faces.append(vertices[number - 1 if number > 0 else number])
	var shape := ConcavePolygonShape3D.new()
	shape.set_faces(faces)
	return shape
