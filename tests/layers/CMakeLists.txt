find_package(Python3 3.10 QUIET)
if(Python3_FOUND)
  add_test(NAME layers/checker
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/layers_test.py)
  set_tests_properties(layers/checker PROPERTIES
    ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR}/scripts)
endif()
