file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(surefoot_kit ${sources})
surefoot_library(surefoot_kit kit ${CMAKE_CURRENT_SOURCE_DIR}/include)
target_link_libraries(surefoot_kit PUBLIC surefoot)

if(SUREFOOT_WINDOWS)
  if(NOT SUREFOOT_LOADERS)
    message(FATAL_ERROR "SUREFOOT_WINDOWS needs SUREFOOT_LOADERS")
  endif()
  find_package(SDL2 2.0.22 REQUIRED)
  find_package(SDL2_ttf REQUIRED)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

  file(GLOB sources CONFIGURE_DEPENDS sdl/*.cpp)
  add_library(surefoot_kit_sdl ${sources})
  surefoot_library(surefoot_kit_sdl kit_sdl ${CMAKE_CURRENT_SOURCE_DIR}/include)
  target_link_libraries(surefoot_kit_sdl
    PUBLIC surefoot::kit surefoot::loaders SDL2::SDL2
    PRIVATE surefoot_io SDL2_ttf::SDL2_ttf $<BUILD_INTERFACE:PkgConfig::stb> $<INSTALL_INTERFACE:stb>)
endif()
