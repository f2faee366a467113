if(SUREFOOT_APPS)
  surefoot_tests(surefoot_soak)
  target_compile_definitions(soak_tests PRIVATE CORNERS="${CMAKE_CURRENT_SOURCE_DIR}/corners")
endif()
