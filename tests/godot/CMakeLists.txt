# The tests themselves run in Godot; see ./run godot test.
add_executable(surefoot_godot_twin EXCLUDE_FROM_ALL twin.cpp)
surefoot_options(surefoot_godot_twin)
target_link_libraries(surefoot_godot_twin PRIVATE surefoot)
