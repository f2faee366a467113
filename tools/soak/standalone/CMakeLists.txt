# Builds `soak_scenes`, which plays the soak's generated scenes with the core library alone.
cmake_minimum_required(VERSION 3.22)
project(soak_scenes LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
add_subdirectory(../../.. surefoot EXCLUDE_FROM_ALL)

file(GLOB sources CONFIGURE_DEPENDS ../scene_*.cpp)
add_executable(soak_scenes main.cpp ${sources})
surefoot_options(soak_scenes)
target_include_directories(soak_scenes PRIVATE ../..)
target_link_libraries(soak_scenes PRIVATE surefoot::surefoot)
