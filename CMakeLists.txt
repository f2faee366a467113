cmake_minimum_required(VERSION 3.22)
project(surefoot VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Collision detection and character movement for games")

option(SUREFOOT_LOADERS "Build the level loaders" ${PROJECT_IS_TOP_LEVEL})
option(SUREFOOT_APPS "Build the command line and the examples" ${PROJECT_IS_TOP_LEVEL})
option(SUREFOOT_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SUREFOOT_BENCH "Build the benchmark" OFF)
option(SUREFOOT_WERROR "Treat the compiler's warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

include(cmake/options.cmake)
add_subdirectory(src)

if(SUREFOOT_LOADERS)
  add_subdirectory(loaders)
endif()

# (apps, levels, examples, bench)

if(SUREFOOT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
