# Each file is a program, and a test that it runs from the project's root and exits with 0. Those in
# other languages are run from their packages, by tests/consumers/run.
file(GLOB sources CONFIGURE_DEPENDS *.cpp *.c)
if(SUREFOOT_WINDOWS)
  list(APPEND sources windows/draw_a_map.cpp)
endif()
set(baked ${CMAKE_CURRENT_BINARY_DIR}/building.baked)
set(arguments_of_walk_a_baked_level ${baked})

foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(example_${name} ${source})
  surefoot_options(example_${name})
  # Optimising them would take longer than they run.
  target_compile_options(example_${name} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
  set_target_properties(example_${name} PROPERTIES UNITY_BUILD OFF C_STANDARD 99 C_EXTENSIONS OFF)
  if(source MATCHES "[.]c$")
    target_link_libraries(example_${name} PRIVATE surefoot::c)
  else()
    target_link_libraries(example_${name} PRIVATE surefoot::loaders surefoot::kit surefoot::nav_builder)
  endif()
  if(SUREFOOT_TESTS)
    add_test(NAME examples/${name} COMMAND example_${name} ${arguments_of_${name}}
      WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(examples/${name} PROPERTIES TIMEOUT 60 ENVIRONMENT SDL_VIDEODRIVER=offscreen
      FAIL_REGULAR_EXPRESSION "surefoot: ")  # An error was logged.
  endif()
endforeach()
if(SUREFOOT_WINDOWS)
  target_link_libraries(example_draw_a_map PRIVATE surefoot::kit_sdl)
endif()

if(NOT SUREFOOT_TESTS)
  return()
endif()
add_test(NAME examples/bake COMMAND surefoot_cli bake ${PROJECT_SOURCE_DIR}/levels/building.obj -o ${baked})
set_tests_properties(examples/bake PROPERTIES FIXTURES_SETUP baked_building)
set_tests_properties(examples/walk_a_baked_level PROPERTIES FIXTURES_REQUIRED baked_building)

add_test(NAME examples/are_what_the_docs_show
  COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/check_docs.cmake)
