# The C API as one WebAssembly module, without Emscripten's JavaScript. `npm run build` drives it.
cmake_minimum_required(VERSION 3.22)
project(surefoot_web LANGUAGES CXX)

set(SUREFOOT_JOIN_CORE ON)
# Whatever has SIMD has these extensions too. With -Oz alone, Emscripten 3.1 would inline nothing.
set(CMAKE_CXX_FLAGS_RELEASE
  "-Oz -sINLINING_LIMIT=0 -DNDEBUG -mbulk-memory -msign-ext -mnontrapping-fptoint")
add_subdirectory(../.. surefoot)

get_target_property(kernel_sources surefoot SOURCES)
list(FILTER kernel_sources INCLUDE REGEX "/kernels[.]cpp$")
set_property(SOURCE ${kernel_sources} TARGET_DIRECTORY surefoot
  APPEND PROPERTY COMPILE_OPTIONS -Os -mno-bulk-memory)
target_compile_definitions(surefoot PRIVATE SUREFOOT_NO_SCALAR)

# No game's code is linked in here, so the whole may be optimised as one. Clang only makes bitcode.
set(parts surefoot surefoot_c surefoot_c2 surefoot_c3)
foreach(part ${parts})
  target_compile_options(${part} PRIVATE -flto -Xclang -disable-llvm-passes)
  list(APPEND objects $<TARGET_OBJECTS:${part}>)
endforeach()
set(kernels "$<FILTER:${objects},INCLUDE,/kernels[.]cpp>")
set(rest "$<FILTER:${objects},EXCLUDE,/kernels[.]cpp>")

# These must be of the LLVM that Emscripten uses.
string(REGEX MATCH "^[0-9]+" llvm ${CMAKE_CXX_COMPILER_VERSION})
find_program(LLVM_LINK NAMES llvm-link-${llvm} llvm-link REQUIRED)
find_program(LLVM_OPT NAMES opt-${llvm} opt REQUIRED)

# The kernels inline as usual.
add_custom_command(OUTPUT kernels.o DEPENDS ${parts} "${kernels}" VERBATIM COMMAND_EXPAND_LISTS
  COMMAND ${LLVM_LINK} "${kernels}" -o kernels.bc
  COMMAND ${LLVM_OPT} "-passes=lto-pre-link<Os>" kernels.bc -o kernels.o)
# The rest inlines only what makes it smaller. LLVM would also inline any local function that has
# one caller, and then gzip could not match it with similar functions, so none is left local.
add_custom_command(OUTPUT rest.o DEPENDS ${parts} "${rest}" VERBATIM COMMAND_EXPAND_LISTS
  COMMAND ${LLVM_LINK} -S "${rest}" -o joined.ll
  COMMAND sed "s/^define internal/define linkonce_odr hidden/" joined.ll > rest.ll
  COMMAND ${LLVM_OPT} "-passes=lto-pre-link<Oz>" -inline-threshold=-10 rest.ll -o rest.o
  COMMAND ${CMAKE_COMMAND} -E rm joined.ll rest.ll)

# Every function of the C headers is exported, but for those that need threads, files or a stream.
file(GLOB headers CONFIGURE_DEPENDS ../c/include/surefoot/c/*.h)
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

add_executable(core no_printing.cpp ${PROJECT_BINARY_DIR}/kernels.o ${PROJECT_BINARY_DIR}/rest.o)
surefoot_options(core)
set_target_properties(core PROPERTIES SUFFIX .wasm)
# The linker makes functions local again. This threshold outweighs LLVM's bonus for a sole caller.
target_link_options(core PRIVATE -O1 --no-entry -sEXPORTED_FUNCTIONS=${exports} -sWASM_BIGINT
  -Wl,-mllvm,-inline-threshold=-20000,-mllvm,-enable-merge-functions
  -Wl,--wrap=fiprintf,--wrap=vfprintf -sMALLOC=emmalloc
  -sALLOW_MEMORY_GROWTH -sFILESYSTEM=0 -sTOTAL_STACK=2097152)
