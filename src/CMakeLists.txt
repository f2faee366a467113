file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(surefoot ${sources})
surefoot_library(surefoot surefoot ${PROJECT_SOURCE_DIR}/include)
target_include_directories(surefoot PRIVATE .)

# Joining its files changes what is inlined, so it is only for builds whose speed is not judged.
option(SUREFOOT_JOIN_CORE "Compile each folder of the core as one file, in half the time" OFF)
set_target_properties(surefoot PROPERTIES UNITY_BUILD ${SUREFOOT_JOIN_CORE} UNITY_BUILD_MODE GROUP)
if(SUREFOOT_JOIN_CORE AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  target_compile_options(surefoot PRIVATE -Wno-subobject-linkage)  # It takes them for headers.
endif()
foreach(source ${sources})
  get_filename_component(folder ${source} DIRECTORY)
  get_filename_component(folder ${folder} NAME)
  # The first five instantiate whole classes, of which their neighbours instantiate parts.
  if(NOT source MATCHES "/(characters|dynamic_bvh|scene|shape|world|kernels|kernels_avx2)[.]cpp$")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
  endif()
endforeach()

find_package(Threads REQUIRED)
target_link_libraries(surefoot PRIVATE Threads::Threads)

if(MSVC)
  target_compile_options(surefoot PRIVATE /GR-)
else()
  target_compile_options(surefoot PRIVATE -fno-exceptions -fno-rtti)
endif()

# A parent project's flags must not change the bits. At link time, code could be compiled again with
# the game's flags. And GCC 12 fuses paired multiplies and adds, if it may, despite -ffp-contract.
set_target_properties(surefoot PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64" AND NOT EMSCRIPTEN)
  set(x86 ON)
endif()
if(NOT MSVC)
  target_compile_options(surefoot PRIVATE -fno-lto)
endif()
if(x86 AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  target_compile_options(surefoot PRIVATE -mno-fma -mno-fma4 -mno-avx512f -mfpmath=sse)
endif()

option(SUREFOOT_WASM_SIMD "With Emscripten, use WebAssembly's 128-bit instructions" ON)
if(EMSCRIPTEN AND SUREFOOT_WASM_SIMD)
  target_compile_options(surefoot PRIVATE -msimd128)
endif()

# GCC pairs up a vector's coordinates by storing them singly and loading them as one, which stalls
# the processor. Moving a body copies poses and boxes whole, and there the pairing pays.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  target_compile_options(surefoot PRIVATE -fno-tree-slp-vectorize)
endif()
if(x86 AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set_source_files_properties(math/rotation.cpp scene/bodies.cpp scene/scene.cpp
    spatial/bulk_moves.cpp spatial/dynamic_bvh.cpp PROPERTIES COMPILE_OPTIONS -ftree-slp-vectorize)
endif()

# It also clears and copies structs with string instructions, which are slow to start.
if(x86 AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT SUREFOOT_JOIN_CORE)
  file(GLOB moving CONFIGURE_DEPENDS movement/*.cpp)
  set_source_files_properties(${moving} world/character_batches.cpp world/character_moves.cpp
    world/world.cpp snapshot/saved_characters.cpp baked/baked_bvh.cpp PROPERTIES
    COMPILE_OPTIONS -mstringop-strategy=libcall)
endif()

# A move is many small steps on vectors, which GCC passes through memory unless it inlines them.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT SUREFOOT_JOIN_CORE)
  file(GLOB moving CONFIGURE_DEPENDS movement/*.cpp)
  set_property(SOURCE ${moving} APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>
    -finline-limit=1000 --param=inline-unit-growth=300 --param=large-function-growth=600
    --param=large-stack-frame-growth=10000)
endif()

# Only these files may hold AVX2 instructions. They run once the processor is known to have them.
file(GLOB avx2_kernels CONFIGURE_DEPENDS */kernels_avx2.cpp)
if(x86)
  set_source_files_properties(${avx2_kernels} PROPERTIES
    COMPILE_OPTIONS $<IF:$<CXX_COMPILER_ID:MSVC>,/arch:AVX2,-mavx2>)
endif()

# No subsystem uses every operation on `Lanes`.
file(GLOB kernels CONFIGURE_DEPENDS */kernels.cpp)
set_property(SOURCE ${kernels} ${avx2_kernels} APPEND PROPERTY
  COMPILE_OPTIONS $<IF:$<CXX_COMPILER_ID:MSVC>,/wd4505,-Wno-unused-function>)
