# Each file is a program, and a test that it runs from the project's root and exits with 0.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(example_${name} ${source})
  surefoot_options(example_${name})
  target_link_libraries(example_${name} PRIVATE surefoot::surefoot surefoot::loaders surefoot::kit)
  if(SUREFOOT_TESTS)
    add_test(NAME examples/${name} COMMAND example_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(examples/${name} PROPERTIES TIMEOUT 60)
  endif()
endforeach()

if(SUREFOOT_TESTS)
  add_test(NAME examples/are_what_the_docs_show
    COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/check_docs.cmake)
endif()
