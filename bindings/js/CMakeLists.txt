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
target_compile_definitions(surefoot PRIVATE SUREFOOT_NO_SCALAR SUREFOOT_COMPACT_ARRAYS)

# No game's code is linked in here, so the whole may be optimised as one. Clang only makes bitcode.
set(parts surefoot surefoot_c surefoot_c2 surefoot_c3)
foreach(part ${parts})
  target_compile_options(${part} PRIVATE -flto -Xclang -disable-llvm-passes)
  list(APPEND objects $<TARGET_OBJECTS:${part}>)
endforeach()
set(kernels "$<FILTER:${objects},INCLUDE,/kernels[.]cpp>")
set(rest "$<FILTER:${objects},EXCLUDE,/kernels[.]cpp>")

# Every function of the C headers is exported, but for those that need threads, files, a stream
# or Recast, or that the TypeScript does by other calls.
file(GLOB headers CONFIGURE_DEPENDS ../c/include/surefoot/c/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
set(exports "")
foreach(header ${headers})
  file(READ ${header} text)
  string(REGEX MATCHALL "sft[23]?_[a-z_]+[(]" names "${text}")
  list(TRANSFORM names REPLACE "(.*)[(]" "\\1")
  list(APPEND exports ${names})
endforeach()
list(FILTER exports EXCLUDE REGEX "_pool_|_load_level|_log_to_stderr|_add_level|_level_marker")
list(FILTER exports EXCLUDE REGEX "build_nav_mesh|_default_nav_settings|_level_nav_mesh")
list(JOIN exports , api)
list(JOIN exports ,_ exports)

# Only the LLVM that Emscripten uses reads its own IR as text. LLVM 19 makes smaller code than the
# earlier ones, and reads their bitcode.
string(REGEX MATCH "^[0-9]+" llvm ${CMAKE_CXX_COMPILER_VERSION})
find_program(LLVM_LINK NAMES llvm-link-${llvm} llvm-link REQUIRED)
find_program(LLVM_AS NAMES llvm-as-${llvm} llvm-as REQUIRED)
if(llvm LESS 19)
  set(llvm 19)
endif()
find_program(LATER_LINK NAMES llvm-link-${llvm} llvm-link REQUIRED)
find_program(LATER_OPT NAMES opt-${llvm} opt REQUIRED)
find_program(LATER_LLC NAMES llc-${llvm} llc REQUIRED)

set(edit ${PROJECT_SOURCE_DIR}/edit_ir.js)

# The kernels inline as usual.
add_custom_command(OUTPUT kernels.bc DEPENDS ${parts} "${kernels}" ${edit}
  VERBATIM COMMAND_EXPAND_LISTS
  COMMAND ${LLVM_LINK} -S "${kernels}" -o kernels.ll
  COMMAND node ${edit} before kernels.ll
  COMMAND ${LLVM_AS} kernels.ll -o edited_kernels.bc
  COMMAND ${LATER_OPT} "-passes=lto-pre-link<Os>" edited_kernels.bc -o kernels.bc)
# The rest inlines only what makes it smaller. LLVM would also inline any local function that has
# one caller, and then gzip could not match it with similar functions, so none is left local.
add_custom_command(OUTPUT rest.bc DEPENDS ${parts} "${rest}" ${edit} VERBATIM COMMAND_EXPAND_LISTS
  COMMAND ${LLVM_LINK} -S "${rest}" -o rest.ll
  COMMAND node ${edit} before rest.ll
  COMMAND sed "s/^define internal/define linkonce_odr hidden/" rest.ll | ${LLVM_AS} -o edited_rest.bc
  COMMAND ${LATER_OPT} "-passes=lto-pre-link<Oz>" -inline-threshold=-24 edited_rest.bc -o rest.bc
  COMMAND ${CMAKE_COMMAND} -E rm rest.ll)
# Functions become local again. The inline threshold outweighs LLVM's bonus for a sole caller.
# Pairing a vector's coordinates into SIMD saves bytes even where LLVM expects no gain in speed.
add_custom_command(OUTPUT whole.o DEPENDS kernels.bc rest.bc ${edit} VERBATIM
  COMMAND ${LATER_LINK} kernels.bc rest.bc -o joined.bc
  COMMAND ${LATER_OPT} "-passes=internalize,lto<O2>,mergefunc" -inline-threshold=-20000 -slp-threshold=-2
    -internalize-public-api-list=${api} joined.bc -S -o whole.ll
  COMMAND node ${edit} after whole.ll
  COMMAND ${LATER_LLC} -mcpu=mvp -filetype=obj whole.ll -o whole.o)

add_executable(core copies.cpp no_printing.cpp ${PROJECT_BINARY_DIR}/whole.o)
surefoot_options(core)
target_compile_options(core PRIVATE -msimd128)
set_target_properties(core PROPERTIES SUFFIX .wasm)
target_link_options(core PRIVATE -O1 --no-entry -sEXPORTED_FUNCTIONS=_malloc,_free,_${exports}
  -sWASM_BIGINT -Wl,--wrap=fiprintf,--wrap=vfprintf -sMALLOC=emmalloc
  -sALLOW_MEMORY_GROWTH -sFILESYSTEM=0 -sTOTAL_STACK=2097152)
