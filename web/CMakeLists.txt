# The C API as one WebAssembly module, without Emscripten's JavaScript. `npm run build` drives it.
cmake_minimum_required(VERSION 3.22)
project(surefoot_web LANGUAGES CXX)

set(SUREFOOT_JOIN_CORE ON)
# Whatever has SIMD has these extensions too.
set(CMAKE_CXX_FLAGS_RELEASE "-Os -DNDEBUG -mbulk-memory -msign-ext -mnontrapping-fptoint")
add_subdirectory(.. surefoot)

# With -Os, Emscripten 3.1 inlines nothing. That keeps the module small, but a move would take five
# times as long. So the kernels inline as usual, and a character's arithmetic what costs no room.
set(inlining -sINLINING_LIMIT=0 -mno-bulk-memory)
set(joined ${PROJECT_BINARY_DIR}/surefoot/src/CMakeFiles/surefoot.dir/Unity)
set_source_files_properties(../src/simd/wasm.cpp TARGET_DIRECTORY surefoot
  PROPERTIES COMPILE_OPTIONS "${inlining}")
set_source_files_properties(${joined}/unity_movement_cxx.cxx ${joined}/unity_geometry_cxx.cxx
  TARGET_DIRECTORY surefoot PROPERTIES COMPILE_OPTIONS "${inlining};-mllvm;-inline-threshold=0")
set_source_files_properties(../src/simd/dispatch.cpp TARGET_DIRECTORY surefoot
  PROPERTIES COMPILE_DEFINITIONS SUREFOOT_NO_SCALAR)
# No game's code is linked in here, so the whole may be optimised as one.
foreach(part surefoot surefoot_c surefoot_c2 surefoot_c3)
  target_compile_options(${part} PRIVATE -flto)
endforeach()

# Every function of the C headers is exported, but for those that need threads, files or a stream.
file(GLOB headers CONFIGURE_DEPENDS ../capi/include/surefoot/c/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
set(exports _malloc _free)
foreach(header ${headers})
  file(READ ${header} text)
  string(REGEX MATCHALL "sft[23]?_[a-z_]+[(]" names "${text}")
  list(TRANSFORM names REPLACE "(.*)[(]" "_\\1")
  list(APPEND exports ${names})
endforeach()
list(FILTER exports EXCLUDE REGEX "_pool_|_load_level|_log_to_stderr")
list(JOIN exports , exports)

file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_executable(core ${PROJECT_BINARY_DIR}/empty.cpp)
set_target_properties(core PROPERTIES SUFFIX .wasm)
target_link_libraries(core PRIVATE surefoot::c)
target_link_options(core PRIVATE -O1 --no-entry -sEXPORTED_FUNCTIONS=${exports} -sWASM_BIGINT
  -Wl,-mllvm,-inline-threshold=0 -sALLOW_MEMORY_GROWTH -sFILESYSTEM=0 -sTOTAL_STACK=2097152)
