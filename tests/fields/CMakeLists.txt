if(SUREFOOT_APPS)
  surefoot_tests(surefoot_scenario)
endif()

find_package(Python3 3.10 QUIET)
if(Python3_FOUND)
  add_test(NAME fields/generated_files_are_current
    COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/tools/fields/generate.py --check)
  add_test(NAME fields/generator
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/generator_test.py)
  set_tests_properties(fields/generator PROPERTIES
    ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR}/tools/fields)
endif()
