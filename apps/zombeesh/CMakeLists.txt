# The rules and the files need no window.
file(GLOB sources CONFIGURE_DEPENDS rules/*.cpp files/*.cpp)
add_library(zombeesh_rules STATIC ${sources})
surefoot_options(zombeesh_rules)
target_link_libraries(zombeesh_rules PUBLIC surefoot::kit surefoot_common)

find_package(ZLIB REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS art/*.cpp)
add_executable(zombeesh_art ${sources})
surefoot_options(zombeesh_art)
target_link_libraries(zombeesh_art PRIVATE surefoot_common PkgConfig::stb ZLIB::ZLIB)

if(SUREFOOT_WINDOWS)
  find_package(SDL2 REQUIRED)
  file(GLOB sources CONFIGURE_DEPENDS window/*.cpp)
  add_library(zombeesh_window STATIC ${sources})
  surefoot_options(zombeesh_window)
  target_link_libraries(zombeesh_window PUBLIC zombeesh_rules surefoot::kit_sdl)

  add_executable(zombeesh main.cpp)
  surefoot_options(zombeesh)
  target_link_libraries(zombeesh PRIVATE zombeesh_window)
endif()
