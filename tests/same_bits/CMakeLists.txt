# This folder is also a project of its own, which takes Surefoot in as a game would.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  cmake_minimum_required(VERSION 3.22)
  project(same_bits LANGUAGES CXX)
  add_subdirectory(../.. surefoot)
  set(CMAKE_UNITY_BUILD ON)
endif()

# Without `surefoot_options`: it must get by with any flags.
add_library(same_bits_scenes OBJECT
  agents.cpp characters.cpp denormals.cpp events.cpp horde.cpp queries.cpp scenery.cpp)
target_include_directories(same_bits_scenes PUBLIC ..)
target_link_libraries(same_bits_scenes PUBLIC surefoot::surefoot)
add_executable(same_bits main.cpp)
target_link_libraries(same_bits PRIVATE same_bits_scenes)

set(SAME_BITS_CALLER_FLAGS "" CACHE STRING "Flags for the scenes, and not for Surefoot")
separate_arguments(caller_flags NATIVE_COMMAND "${SAME_BITS_CALLER_FLAGS}")
target_compile_options(same_bits_scenes PUBLIC ${caller_flags})
target_link_options(same_bits PRIVATE ${caller_flags})

if(EMSCRIPTEN)
  target_link_options(same_bits PRIVATE
    -sSINGLE_FILE=1 -sNODERAWFS=1 -sALLOW_MEMORY_GROWTH=1 -sEXIT_RUNTIME=1 -sTOTAL_STACK=4194304)
elseif(CMAKE_CROSSCOMPILING)
  target_link_options(same_bits PRIVATE -static)
endif()

if(COMMAND surefoot_tests)
  target_compile_options(same_bits_scenes PUBLIC $<$<NOT:$<BOOL:${MSVC}>>:-O1>)
  add_test(NAME same_bits COMMAND same_bits ${CMAKE_CURRENT_SOURCE_DIR}/recorded.txt)
endif()
