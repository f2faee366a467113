file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(surefoot_cli ${sources})
surefoot_options(surefoot_cli)
set_target_properties(surefoot_cli PROPERTIES OUTPUT_NAME surefoot)
target_include_directories(surefoot_cli PRIVATE ..)
target_link_libraries(surefoot_cli PRIVATE
  surefoot_audit surefoot_picture surefoot_scenario surefoot_soak surefoot_traffic surefoot_walking
  surefoot::nav_builder)
