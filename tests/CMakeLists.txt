find_package(GTest REQUIRED)
include(GoogleTest)

# Gives a target the tests' flags. More optimisation would cost more time than the tests take.
function(surefoot_test_options target)
  surefoot_options(${target})
  target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-O1>)
  target_link_libraries(${target} PRIVATE surefoot GTest::gtest_main)
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
endfunction()

# Test files reuse private names, so a unity build fails. They share a precompiled header instead.
if(CMAKE_UNITY_BUILD)
  file(CONFIGURE OUTPUT empty.cpp CONTENT "")
  add_library(test_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
  surefoot_test_options(test_headers)
  target_precompile_headers(test_headers PRIVATE
    <gtest/gtest.h> <algorithm> <cmath> <filesystem> <fstream> <random>)
endif()

# Makes `<folder>_tests` from the .cpp files of the calling folder. Arguments are more libraries.
function(surefoot_tests)
  get_filename_component(name ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_tests ${sources})
  surefoot_test_options(${name}_tests)
  if(TARGET test_headers)
    target_precompile_headers(${name}_tests REUSE_FROM test_headers)
  endif()
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${name}_tests PRIVATE surefoot_test_support ${ARGN})
  gtest_discover_tests(${name}_tests TEST_PREFIX ${name}/ DISCOVERY_MODE PRE_TEST
    PROPERTIES TIMEOUT 300)
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
list(FILTER lists EXCLUDE REGEX /support/CMakeLists.txt$)  # The top level adds it.
foreach(list ${lists})
  get_filename_component(folder ${list} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
