surefoot_tests()
target_compile_definitions(baked_tests PRIVATE SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
