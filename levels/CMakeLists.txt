file(GLOB sources CONFIGURE_DEPENDS generator/*.cpp)
add_executable(surefoot_levels ${sources})
surefoot_options(surefoot_levels)
target_link_libraries(surefoot_levels PRIVATE surefoot_common)
