# Reading and writing files, for the loaders, the kit and the programs. It is not public API: the
# library is installed because the loaders link it, but its headers are not.
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
find_path(UNISTRING_INCLUDE_DIR uniconv.h REQUIRED)
find_library(UNISTRING_LIBRARY unistring REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(surefoot_io ${sources})
surefoot_library(surefoot_io io ${CMAKE_CURRENT_SOURCE_DIR}/include)
target_include_directories(surefoot_io SYSTEM PRIVATE ${UNISTRING_INCLUDE_DIR})
target_link_libraries(surefoot_io
  PUBLIC surefoot fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
  PRIVATE $<BUILD_INTERFACE:PkgConfig::sodium> $<INSTALL_INTERFACE:sodium>
          $<BUILD_INTERFACE:${UNISTRING_LIBRARY}> $<INSTALL_INTERFACE:unistring>)
