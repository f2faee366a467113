# The add-on's library. Godot dumps its own C header and the description of its classes.
find_package(Python3 3.10 REQUIRED)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})

add_custom_command(OUTPUT ${generated}/extension_api.json ${generated}/gdextension_interface.h
  COMMAND ${SUREFOOT_GODOT} --headless --quiet --dump-extension-api --dump-gdextension-interface
  WORKING_DIRECTORY ${generated} VERBATIM)
add_custom_command(OUTPUT ${generated}/engine_interface.hpp ${generated}/engine_classes.hpp
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/generate_engine.py ${generated}
  DEPENDS generate_engine.py engine_api.txt ${generated}/extension_api.json VERBATIM)
file(GLOB fields CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tools/fields/*.py)
add_custom_command(OUTPUT ${generated}/character_fields.hpp
  COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/tools/fields/godot.py
          ${generated}/character_fields.hpp
  DEPENDS ${fields} ${PROJECT_SOURCE_DIR}/include/surefoot/character.hpp VERBATIM)
add_custom_target(surefoot_godot_headers
  DEPENDS ${generated}/engine_classes.hpp ${generated}/character_fields.hpp)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(surefoot_godot MODULE ${sources})
add_dependencies(surefoot_godot surefoot_godot_headers)
surefoot_options(surefoot_godot)
target_include_directories(surefoot_godot PRIVATE src)
target_include_directories(surefoot_godot SYSTEM PRIVATE ${generated})
target_link_libraries(surefoot_godot PRIVATE surefoot)
target_compile_options(surefoot_godot PRIVATE $<$<CONFIG:Release>:-O2> -fno-exceptions)

# The name is that of addon/surefoot.gdextension. In a unity build, each folder is one file.
string(TOLOWER surefoot.${CMAKE_SYSTEM_NAME}.${CMAKE_SYSTEM_PROCESSOR} name)
string(REPLACE amd64 x86_64 name ${name})
set_target_properties(surefoot_godot PROPERTIES PREFIX "" OUTPUT_NAME ${name}
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/godot/bin CXX_VISIBILITY_PRESET hidden
  UNITY_BUILD_MODE GROUP)
foreach(source ${sources})
  get_filename_component(folder ${source} DIRECTORY)
  get_filename_component(folder ${folder} NAME)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
endforeach()
if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  target_compile_options(surefoot_godot PRIVATE -Wno-subobject-linkage)  # It takes them for headers.
endif()

# Godot and the player's system may each have another C++ library than ours.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  file(CONFIGURE OUTPUT exports.map CONTENT "{ global: surefoot_godot_init; local: *; };\n")
  target_link_options(surefoot_godot PRIVATE -static-libstdc++ -static-libgcc LINKER:--no-undefined
    LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map)
endif()
