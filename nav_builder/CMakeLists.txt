find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS bot/*.cpp src/*.cpp)
add_library(surefoot_nav_builder ${sources})
surefoot_library(surefoot_nav_builder nav_builder ${CMAKE_CURRENT_SOURCE_DIR}/include)
target_include_directories(surefoot_nav_builder PRIVATE .)
target_include_directories(surefoot_nav_builder SYSTEM PRIVATE ${RECAST_INCLUDE_DIR})
target_link_libraries(surefoot_nav_builder PUBLIC surefoot PRIVATE
  $<BUILD_INTERFACE:${RECAST_LIBRARY}> $<INSTALL_INTERFACE:Recast>)
