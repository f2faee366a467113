file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(surefoot_kit ${sources})
add_library(surefoot::kit ALIAS surefoot_kit)
surefoot_options(surefoot_kit)
target_include_directories(surefoot_kit PUBLIC include)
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
  add_library(surefoot::kit_sdl ALIAS surefoot_kit_sdl)
  surefoot_options(surefoot_kit_sdl)
  target_link_libraries(surefoot_kit_sdl
    PUBLIC surefoot::kit surefoot::loaders SDL2::SDL2
    PRIVATE SDL2_ttf::SDL2_ttf PkgConfig::stb)
endif()
