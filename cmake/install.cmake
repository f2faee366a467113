# What `cmake --install` puts where. The installed files find each other by relative paths.
include(CMakePackageConfigHelpers)

set(libraries "")
foreach(name surefoot surefoot_kit surefoot_io surefoot_loaders surefoot_nav_builder
    surefoot_kit_sdl surefoot_c)
  if(TARGET ${name})
    list(APPEND libraries ${name})
  endif()
endforeach()
set(programs "")
foreach(name surefoot_cli surefoot_explore zombeesh)
  if(TARGET ${name})
    list(APPEND programs ${name})
  endif()
endforeach()

add_custom_target(surefoot_installed)
add_dependencies(surefoot_installed ${libraries} ${programs})

if(APPLE)
  set(here @loader_path)
else()
  set(here $ORIGIN)
endif()
if(BUILD_SHARED_LIBS)
  file(RELATIVE_PATH libraries_from_programs ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_property(TARGET ${libraries} PROPERTY INSTALL_RPATH ${here})
  set_property(TARGET ${programs} PROPERTY INSTALL_RPATH ${here}/${libraries_from_programs})
endif()

install(TARGETS ${libraries} EXPORT surefoot INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ kit/include/ bindings/c/include/ TYPE INCLUDE)
if(SUREFOOT_LOADERS)
  install(DIRECTORY loaders/include/ TYPE INCLUDE)
endif()
if(SUREFOOT_NAV_BUILDER)
  install(DIRECTORY nav_builder/include/ TYPE INCLUDE)
endif()
if(programs)
  install(TARGETS ${programs})
  install(DIRECTORY levels DESTINATION ${CMAKE_INSTALL_DATADIR}/surefoot
    PATTERN generator EXCLUDE PATTERN CMakeLists.txt EXCLUDE)
endif()
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/surefoot)
install(EXPORT surefoot NAMESPACE surefoot:: FILE surefoot-targets.cmake DESTINATION ${cmake_folder})
configure_file(cmake/surefoot-config.cmake.in surefoot-config.cmake @ONLY)
write_basic_package_version_file(surefoot-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/surefoot-config.cmake
  ${PROJECT_BINARY_DIR}/surefoot-config-version.cmake DESTINATION ${cmake_folder})

# Installs `name`.pc. REQUIRES names our other packages; LINKS is used only for a static library.
function(surefoot_pkg_config name description)
  cmake_parse_arguments(PARSE_ARGV 2 pc "" "REQUIRES;LINKS" "")
  string(REPLACE - _ library ${name})
  get_target_property(type ${library} TYPE)
  if(NOT type STREQUAL STATIC_LIBRARY)
    set(pc_LINKS "")
  endif()
  set(folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
  file(RELATIVE_PATH headers ${folder} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  file(CONFIGURE OUTPUT ${name}.pc @ONLY CONTENT [[
Name: @name@
Description: @description@
Version: @PROJECT_VERSION@
Requires: @pc_REQUIRES@
Cflags: -I${pcfiledir}/@headers@
Libs: -L${pcfiledir}/.. -l@library@ @pc_LINKS@
]])
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

surefoot_pkg_config(surefoot "${PROJECT_DESCRIPTION}, in C++20" LINKS -pthread)
surefoot_pkg_config(surefoot-kit "Entities, messages and a camera for Surefoot" REQUIRES surefoot)
if(SUREFOOT_NAV_BUILDER)
  surefoot_pkg_config(surefoot-nav-builder "Surefoot's builder of navigation meshes"
    REQUIRES surefoot LINKS -lRecast)
endif()
set(under_c surefoot)
if(SUREFOOT_LOADERS)
  surefoot_pkg_config(surefoot-loaders "Surefoot's readers of levels and maps" REQUIRES surefoot
    LINKS "-lsurefoot_io -ldraco -lfmt -lmeshoptimizer -lpugixml -lsodium -lunistring -lzstd -lz")
  set(under_c surefoot-loaders)
endif()
if(SUREFOOT_NAV_BUILDER)
  string(PREPEND under_c "surefoot-nav-builder ")
endif()
if(SUREFOOT_C_SHARED)
  surefoot_pkg_config(surefoot-c "${PROJECT_DESCRIPTION}, in C")
else()
  list(TRANSFORM CMAKE_CXX_IMPLICIT_LINK_LIBRARIES PREPEND -l OUTPUT_VARIABLE runtime)
  list(FILTER runtime INCLUDE REGEX "c[+][+]$|^-lm$")
  list(JOIN runtime " " runtime)
  surefoot_pkg_config(surefoot-c "${PROJECT_DESCRIPTION}, in C" REQUIRES ${under_c} LINKS "${runtime}")
endif()
