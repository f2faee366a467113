file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(surefoot ${sources})
add_library(surefoot::surefoot ALIAS surefoot)
surefoot_options(surefoot)
target_include_directories(surefoot PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE .)

# Joining its files would save little, and would change what is inlined.
set_target_properties(surefoot PROPERTIES UNITY_BUILD OFF)

find_package(Threads REQUIRED)
target_link_libraries(surefoot PRIVATE Threads::Threads)

if(MSVC)
  target_compile_options(surefoot PRIVATE /GR-)
else()
  target_compile_options(surefoot PRIVATE -fno-exceptions -fno-rtti)
endif()

# GCC pairs up a vector's coordinates by storing them singly and loading them as one, which stalls
# the processor. Moving a body copies poses and boxes whole, and there the pairing pays.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  target_compile_options(surefoot PRIVATE -fno-tree-slp-vectorize)
  set_source_files_properties(math/rotation.cpp scene/bodies.cpp scene/scene.cpp
    spatial/dynamic_tree.cpp PROPERTIES COMPILE_OPTIONS -ftree-slp-vectorize)
endif()

# It also clears and copies structs with string instructions, which are slow to start.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  file(GLOB moving CONFIGURE_DEPENDS movement/*.cpp)
  set_source_files_properties(${moving} world/characters.cpp world/world.cpp PROPERTIES
    COMPILE_OPTIONS -mstringop-strategy=libcall)
endif()

# Only this file may hold AVX2 instructions; it runs after the processor has been asked.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64" AND NOT EMSCRIPTEN)
  set_source_files_properties(simd/avx2.cpp PROPERTIES
    COMPILE_OPTIONS $<IF:$<CXX_COMPILER_ID:MSVC>,/arch:AVX2,-mavx2>)
endif()
