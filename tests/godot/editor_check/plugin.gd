# Opens each scene of the demo in the editor, where the nodes must keep still and must not fail.
@tool
extends EditorPlugin

var calm_frames := 0


# The editor reloads all scripts when it finds the add-on, which would end a coroutine.
func _process(_delta: float) -> void:
	calm_frames = 0 if EditorInterface.get_resource_filesystem().is_scanning() else calm_frames + 1
	if calm_frames == 60:
		set_process(false)
		open_scenes()


func open_scenes() -> void:
	for title: String in ["level", "platformer", "horde", "horde_2d"]:
		EditorInterface.open_scene_from_path("res://%s.tscn" % title)
		await get_tree().process_frame
		var player := EditorInterface.get_edited_scene_root().find_child("Player")
		var start: Variant = player.position
		EditorInterface.inspect_object(player)
		player.surefoot_step = 0.5
		await get_tree().create_timer(0.2).timeout
		if player.position != start or player.surefoot_step != 0.5:
			push_error("The player of %s has moved, or has lost a setting." % title)
	get_tree().quit()
