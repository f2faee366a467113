# Runs each `test_` method of each *_test.gd, or those whose names contain the first argument.
# An error or a warning in Godot's log fails a test, unless the test expects it.
extends SceneTree


class Log:
	extends Logger
	var lines: Array[String] = []

	func _log_error(_function, file, line, code, rationale, _notify, _type, _backtraces):
		# Jolt complains when a busy machine starves its threads.
		if not file.ends_with("jolt_job_system.cpp"):
			lines.append("%s %s (%s:%d)" % [code, rationale, file, line])


func _initialize():
	var log := Log.new()
	OS.add_logger(log)
	var arguments := OS.get_cmdline_user_args()
	var filter := arguments[0] if arguments else ""
	var ran := 0
	var failed := 0
	await physics_frame
	for file in DirAccess.get_files_at("res://"):
		if not file.ends_with("_test.gd"):
			continue
		var script: GDScript = load(file)
		for method in script.get_script_method_list():
			var title: String = file.get_basename() + "." + method.name
			if not method.name.begins_with("test_") or (filter and filter not in title):
				continue
			var test: Node = script.new()
			test.log_lines = log.lines
			root.add_child(test)
			await test.call(method.name)
			var problems: Array = test.failures if test.checks > 0 else ["It checked nothing."]
			test.free()
			await physics_frame
			problems.append_array(log.lines)
			log.lines.clear()
			ran += 1
			if problems:
				failed += 1
				print("FAILED ", title, "\n  ", "\n  ".join(problems.slice(0, 12)))
	print("%d of %d tests passed." % [ran - failed, ran])
	OS.remove_logger(log)
	quit(1 if failed > 0 or ran == 0 or log.lines else 0)
