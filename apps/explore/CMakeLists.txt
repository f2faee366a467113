# All of the explorer that needs no window.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(surefoot_explorer STATIC ${sources})
surefoot_options(surefoot_explorer)
target_include_directories(surefoot_explorer PUBLIC ..)
find_package(Threads REQUIRED)
target_link_libraries(surefoot_explorer PUBLIC
  surefoot_audit surefoot_scenario surefoot_walking surefoot::kit surefoot::nav_builder
  Threads::Threads)

if(NOT SUREFOOT_WINDOWS)
  return()
endif()
find_package(SDL2 REQUIRED)
find_package(OpenGL REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

file(GLOB sources CONFIGURE_DEPENDS window/*.cpp)
add_executable(surefoot_explore ${sources})
surefoot_options(surefoot_explore)
set_target_properties(surefoot_explore PROPERTIES OUTPUT_NAME surefoot-explore)
target_link_libraries(surefoot_explore PRIVATE
  surefoot_explorer surefoot_picture PkgConfig::imgui SDL2::SDL2 OpenGL::GL ${CMAKE_DL_LIBS})
