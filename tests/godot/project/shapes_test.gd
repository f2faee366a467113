# Every kind of collision must be where Godot's own raycasts find it.
extends "case.gd"

var random := RandomNumberGenerator.new()


func spot(like: Variant, reach: float) -> Variant:
	var point := Vector3(random.randf(), random.randf(), random.randf()) * 2 - Vector3.ONE
	return (Vector2(point.x, point.y) if like is Vector2 else point) * reach


# Casts rays from afar at points within `reach` of the origin. One that grazes may disagree.
func compare(node: Node, reach: float, tolerance: float, what: String):
	await frames(3)
	random.seed = 1
	var is_2d := node is Node2D
	var world: RefCounted = SurefootWorld2D.of(node) if is_2d else SurefootWorld3D.of(node)
	var state: Object = (node.get_world_2d() if is_2d else node.get_world_3d()).direct_space_state
	var hits := 0
	var wrong := 0
	for i in 100:
		var from: Variant = spot(node.position, 1).normalized() * reach * 8
		var to: Variant = spot(node.position, reach)
		if what.begins_with("WorldBoundary") or what.begins_with("HeightMap"):
			from = node.global_transform * (from * 0.3 + (Vector2.UP if is_2d else Vector3.UP) * reach * 4)
		to += to - from
		var ours: Dictionary = world.cast_ray(from, to)
		var query := make("PhysicsRayQueryParameters" + ("2D" if is_2d else "3D"), {from = from, to = to})
		if not is_2d:
			query.hit_back_faces = false
		var theirs: Dictionary = state.intersect_ray(query)
		hits += int(not ours.is_empty())
		if ours and theirs:
			var gap: float = absf((ours.position - theirs.position).dot(theirs.normal))
			wrong += int(gap > tolerance or ours.collider != theirs.collider)
		else:
			wrong += int(ours.is_empty() != theirs.is_empty())
	check(hits >= 15 and wrong <= 2, "%s: %d hits, %d wrong" % [what, hits, wrong])


func test_3d_shapes():
	var heights := PackedFloat32Array(range(20).map(func(i): return sin(i * i)))
	# With Jolt, Godot 4.6 puts a world boundary at the opposite of its distance.
	var distance := 0.0 if ProjectSettings.get("physics/3d/physics_engine") == "Jolt Physics" else 0.3
	var shapes := [
		make("BoxShape3D", {size = Vector3(1, 2, 3)}),
		make("SphereShape3D", {radius = 1.0}),
		make("CapsuleShape3D", {radius = 0.7, height = 3.0}),
		make("CylinderShape3D", {radius = 0.8, height = 2.0}),
		make("PrismMesh", {size = Vector3(2, 2, 3)}).create_convex_shape(),
		make("TorusMesh", {rings = 8, ring_segments = 6, outer_radius = 1.5}).create_trimesh_shape(),
		make("HeightMapShape3D", {map_width = 5, map_depth = 4, map_data = heights}),
		make("WorldBoundaryShape3D", {plane = Plane(Vector3(0.1, 1, 0).normalized(), distance)}),
	]
	for shape in shapes:
		var node := body("StaticBody3D", shape, Vector3(0.1, 0.2, 0.3))
		node.rotation = Vector3(2.3, 0.5, 0.2)
		node.scale *= 1.25
		node.get_child(0).transform = Transform3D(Basis(Vector3.RIGHT, 0.2), Vector3(0.2, 0, 0))
		await compare(node, 1, 0.03, shape.get_class())
		node.free()


func test_2d_shapes():
	var points := PackedVector2Array([Vector2(-40, -30), Vector2(50, -10), Vector2(10, 60), Vector2(-30, 20)])
	var shapes := [
		make("RectangleShape2D", {size = Vector2(40, 90)}),
		make("CircleShape2D", {radius = 40.0}),
		make("CapsuleShape2D", {radius = 20.0, height = 100.0}),
		make("SegmentShape2D", {a = points[0], b = points[2]}),
		make("ConvexPolygonShape2D", {points = points}),
		make("ConcavePolygonShape2D", {segments = points}),
		make("WorldBoundaryShape2D", {distance = 10.0}),
	]
	for shape in shapes:
		var node := body("StaticBody2D", shape, Vector2(5, 3))
		node.rotation = 2.5
		await compare(node, 50, 0.01, shape.get_class())
		node.scale = Vector2(-1.5, 0.75)
		node.get_child(0).rotation = 0.3
		await compare(node, 50, 1.5, shape.get_class() + ", skewed")
		node.free()
	var outline := add(StaticBody2D.new())
	points.append(Vector2.ZERO)
	add(CollisionPolygon2D.new(), {polygon = points}, outline)
	await compare(outline, 50, 0.01, "CollisionPolygon2D")


func test_csg_and_its_changes():
	var block := add(CSGBox3D.new(), {size = Vector3(2, 2, 2), use_collision = true})
	check(SurefootWorld3D.of(block).cast_ray(Vector3.UP * 5, Vector3.ZERO).get("collider") == block)
	var world := SurefootWorld3D.of(block)
	var hole := add(CSGCylinder3D.new(), {height = 4.0, operation = CSGShape3D.OPERATION_SUBTRACTION}, block)
	await compare(block, 1, 0.01, "with a hole")
	check(world.cast_ray(Vector3.UP * 5, Vector3.DOWN * 5).is_empty())
	hole.position.x = 0.8
	await compare(block, 1, 0.01, "with the hole moved")
	block.use_collision = false
	await frames(1)
	check(world.cast_ray(Vector3.UP * 5, Vector3.DOWN * 5).is_empty())


func grid_map() -> GridMap:
	var library := MeshLibrary.new()
	var wedge: Shape3D = make("PrismMesh", {size = Vector3.ONE * 2, left_to_right = 0.0}).create_trimesh_shape()
	library.create_item(0)
	library.set_item_shapes(0, [make("BoxShape3D", {size = Vector3.ONE * 2}), Transform3D()])
	library.create_item(1)
	library.set_item_shapes(1, [wedge, Transform3D(Basis(), Vector3(0, 0.1, 0))])
	return add(GridMap.new(), {mesh_library = library})


func test_grid_map_and_its_changes():
	var map := grid_map()
	var world := SurefootWorld3D.of(map)
	map.rotation.y = 0.4
	for i in 24:
		map.set_cell_item(Vector3i(i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1) * 2, int(i > 2), i)
	await compare(map, 4, 0.02, "GridMap")
	map.set_cell_item(Vector3i.ZERO, 0)
	map.set_cell_item(Vector3i(2, 0, 0), -1)
	map.cell_scale = 1.5
	await compare(map, 4, 0.02, "GridMap, changed")
	map.clear()
	await frames(1)
	check(world.cast_ray(Vector3(1, 9, 1), Vector3(1, -9, 1)).is_empty())


func test_walking_on_a_large_grid_map_that_changes():
	var map := grid_map()
	for i in 100 * 100:
		map.set_cell_item(Vector3i(i % 100, -1, i / 100), 0)
	var character := walker(Vector3(25, 0, 31))
	character.wanted = Vector3(8, 0, 0)
	await frames(60)
	near(feet_of(character), Vector3(33, 0, 31), 0.2)
	check(character.wall_ticks == 0)
	map.set_cell_item(Vector3i(17, 0, 15), 0)
	await frames(12)
	near(character.position.x, 33.75, 0.01)


# The tiles are a square, a slope, and a square that is one-way.
func tile_map() -> TileMapLayer:
	var tiles := TileSet.new()
	tiles.add_physics_layer()
	var atlas := TileSetAtlasSource.new()
	atlas.texture = make("PlaceholderTexture2D", {size = Vector2(48, 16)})
	tiles.add_source(atlas, 0)
	var square := [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
	for i in 3:
		atlas.create_tile(Vector2i(i, 0))
		var tile := atlas.get_tile_data(Vector2i(i, 0), 0)
		tile.add_collision_polygon(0)
		tile.set_collision_polygon_points(0, 0, square.slice(1) if i == 1 else square)
		tile.set_collision_polygon_one_way(0, 0, i == 2)
	return add(TileMapLayer.new(), {tile_set = tiles})


func test_flipped_tiles():
	var map := tile_map()
	for i in 16:
		map.set_cell(Vector2i(i % 4 - 2, i / 4 - 2) * 2, 0, Vector2i(1, 0), i % 8 * 4096)
	await compare(map, 60, 0.05, "TileMapLayer")
	map.scale = Vector2(1.5, 1.5)
	map.erase_cell(Vector2i.ZERO)
	await compare(map, 60, 0.05, "TileMapLayer, changed")


func test_tiles_have_no_seams_and_can_be_dug():
	var map := tile_map()
	for i in 200 * 50:
		map.set_cell(Vector2i(i % 200 - 100, i / 200), 0, Vector2i.ZERO)
	map.set_cell(Vector2i(20, -1), 0, Vector2i(1, 0))
	for x in range(21, 40):
		map.set_cell(Vector2i(x, -1), 0, Vector2i.ZERO)
	var character := walker(Vector2(-72, 0))
	character.surefoot_step = 0
	character.wanted = Vector2(240, 0)
	await frames(120)
	near(feet_of(character), Vector2(408, -16), 0.01)
	check(character.wall_ticks == 0 and character.air_ticks <= 1)
	character.wanted = Vector2.ZERO
	for x in range(24, 27):
		map.erase_cell(Vector2i(x, -1))
	await frames(3)
	check(not character.is_on_floor())
	await frames(20)
	near(feet_of(character).y, 0.0, 0.01)
	map.collision_enabled = false
	await frames(3)
	check(not character.is_on_floor())


func jump_through_and_drop(platform: Node):
	floor2()
	var character := walker(Vector2(8, 0))
	character.jump = 400.0
	await frames(70)
	near(feet_of(character).y, -48.0, 0.01)
	check(character.ceiling_ticks == 0 and character.is_on_floor())
	character.velocity.y = 10
	character.move_and_slide()
	check(character.get_slide_collision(0).get_collider() == platform)
	character.position.y += 1
	await frames(40)
	near(feet_of(character).y, 0.0, 0.01, "after `position.y += 1`")
	character.jump = 400.0
	await frames(70)
	character.set_physics_process(false)
	character.surefoot_input_drop_through = true
	for i in 40:
		character.surefoot_move(DT)
	near(feet_of(character).y, 0.0, 0.01, "after drop_through")


func test_one_way_tile():
	var map := tile_map()
	for x in range(-2, 3):
		map.set_cell(Vector2i(x, -3), 0, Vector2i(2, 0))
	await jump_through_and_drop(map)


func test_one_way_shape():
	var plank := box(Vector2(0, -44), Vector2(100, 8))
	plank.get_child(0).one_way_collision = true
	await jump_through_and_drop(plank)


func test_a_flat_mesh_is_one_way_unless_it_has_backface_collision():
	floor3()
	var quad: Shape3D = make("PlaneMesh").create_trimesh_shape()
	body("StaticBody3D", quad, Vector3(0, 2.5, 0))
	var character := walker(Vector3.ZERO)
	for each in [[false, 2.5], [true, 0.0]]:
		quad.backface_collision = each[0]
		character.position = Vector3.UP
		await frames(3)
		character.jump = 8.0
		await frames(100)
		near(feet_of(character).y, each[1], 0.01)


func test_warnings_name_the_node():
	body("StaticBody3D", SeparationRayShape3D.new(), Vector3.ZERO).name = "Prop"
	var hero := body("SurefootCharacter3D", CylinderShape3D.new(), Vector3(5, 0, 0))
	hero.name = "Hero"
	hero.move_and_slide()
	logged(["/Prop", "separation rays"])
	logged(["/Hero", "upright capsule"])
