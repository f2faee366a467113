file(GLOB single CONFIGURE_DEPENDS src/single/*.cpp)
file(GLOB both CONFIGURE_DEPENDS src/both/*.cpp)

if(SUREFOOT_C_SHARED AND NOT EMSCRIPTEN)
  add_library(surefoot_c SHARED ${single})
  target_compile_definitions(surefoot_c INTERFACE $<$<PLATFORM_ID:Windows>:SFT_DLL>)
  set(exporting SFT_EXPORTING)
  # Export only the C API, not the core or the standard library's templates.
  if(APPLE)
    target_link_options(surefoot_c PRIVATE LINKER:-exported_symbol,_sft*)
  elseif(NOT WIN32)
    file(CONFIGURE OUTPUT exports.map CONTENT "{ global: sft*; local: *; };\n")
    target_link_options(surefoot_c PRIVATE
      LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map)
  endif()
else()
  add_library(surefoot_c STATIC ${single})
endif()
surefoot_library(surefoot_c c ${CMAKE_CURRENT_SOURCE_DIR}/include)
# New fields take a struct's reserved bytes, so this number rises only if those run out.
set(abi 2)
set_target_properties(surefoot_c PROPERTIES SOVERSION ${abi} VERSION ${abi}.${PROJECT_VERSION}
  WINDOWS_EXPORT_ALL_SYMBOLS OFF INTERFACE_COMPILE_FEATURES "")

# The files of both/ are compiled once for each number of dimensions.
foreach(dimensions 2 3)
  set(part surefoot_c${dimensions})
  add_library(${part} OBJECT ${both})
  surefoot_options(${part})
  get_target_property(movable surefoot POSITION_INDEPENDENT_CODE)
  set_target_properties(${part} PROPERTIES POSITION_INDEPENDENT_CODE ${movable})
  target_compile_definitions(${part} PRIVATE SFT_DIMENSIONS=${dimensions})
  # GCC would clear and copy each move's outcome with string instructions, which are slow to start.
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64" AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_compile_options(${part} PRIVATE -mstringop-strategy=libcall)
  endif()
  target_sources(surefoot_c PRIVATE $<TARGET_OBJECTS:${part}>)
endforeach()

foreach(part surefoot_c surefoot_c2 surefoot_c3)
  target_include_directories(${part} PRIVATE include src)
  target_compile_definitions(${part} PRIVATE ${exporting}
    SFT_VERSION="${PROJECT_VERSION}" SFT_HAS_LOADERS=$<BOOL:${SUREFOOT_LOADERS}>
    SFT_HAS_NAV_BUILDER=$<BOOL:${SUREFOOT_NAV_BUILDER}>)
  target_compile_options(${part} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-fno-exceptions -fno-rtti>)
  target_link_libraries(${part} PRIVATE surefoot)
  if(SUREFOOT_LOADERS)
    target_link_libraries(${part} PRIVATE surefoot_loaders)
  endif()
endforeach()
if(SUREFOOT_NAV_BUILDER)
  target_link_libraries(surefoot_c PRIVATE surefoot_nav_builder)
endif()
