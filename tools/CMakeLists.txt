# The libraries that the programs share. They are not installed.
find_package(CLI11 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

# Makes the library `surefoot_<folder>` from a folder's sources. Arguments are what it uses.
function(surefoot_tool_library folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(surefoot_${folder} STATIC ${sources})
  surefoot_options(surefoot_${folder})
  target_include_directories(surefoot_${folder} PUBLIC .)
  target_link_libraries(surefoot_${folder} PUBLIC ${ARGN})
endfunction()

surefoot_tool_library(common surefoot::surefoot surefoot::loaders surefoot_io)
target_link_libraries(surefoot_common PRIVATE CLI11::CLI11)
set_source_files_properties(common/arguments.cpp PROPERTIES
  COMPILE_DEFINITIONS SUREFOOT_VERSION="${PROJECT_VERSION}")

# The build folder is laid out as an installation is.
file(RELATIVE_PATH levels_from_programs
  ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/surefoot/levels)
set_source_files_properties(common/bundled_level.cpp PROPERTIES
  COMPILE_DEFINITIONS LEVELS_FROM_PROGRAMS="${levels_from_programs}")
get_filename_component(built_levels ${PROJECT_BINARY_DIR}/bin/${levels_from_programs} ABSOLUTE)
get_filename_component(built_data ${built_levels} DIRECTORY)
file(MAKE_DIRECTORY ${built_data})
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/levels ${built_levels} RESULT link_error SYMBOLIC)
if(link_error)
  file(COPY ${PROJECT_SOURCE_DIR}/levels DESTINATION ${built_data})
endif()

surefoot_tool_library(picture surefoot_common)
target_link_libraries(surefoot_picture PRIVATE PkgConfig::stb)

surefoot_tool_library(scenario surefoot_common)
surefoot_tool_library(walking surefoot_common)
surefoot_tool_library(audit surefoot_picture surefoot_scenario surefoot_walking surefoot::nav_builder)
target_include_directories(surefoot_audit PUBLIC ../nav_builder)  # For its bot.
surefoot_tool_library(soak surefoot_scenario surefoot_walking)
surefoot_tool_library(traffic surefoot_common)
