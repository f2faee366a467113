if(NOT SUREFOOT_APPS)
  return()
endif()
find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
surefoot_tests(surefoot_common PkgConfig::stb)
add_dependencies(cli_tests surefoot_cli surefoot_levels)
set_source_files_properties(program.cpp PROPERTIES
  COMPILE_DEFINITIONS PROGRAMS_FOLDER="$<TARGET_FILE_DIR:surefoot_cli>")
