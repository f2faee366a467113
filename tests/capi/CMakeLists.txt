surefoot_tests(surefoot::c)
# Structs that are initialized by position leave their later fields zero, as C callers' may.
target_compile_options(capi_tests PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-Wno-missing-field-initializers>)
target_compile_definitions(capi_tests PRIVATE HAS_NAV_BUILDER=$<BOOL:${SUREFOOT_NAV_BUILDER}>
  NAV_SAMPLES="${PROJECT_SOURCE_DIR}/tests/navigation/samples")
if(SUREFOOT_LOADERS)
  target_sources(capi_tests PRIVATE files/levels_test.cpp)
  set_source_files_properties(files/levels_test.cpp PROPERTIES
    COMPILE_DEFINITIONS LEVELS_FOLDER="${PROJECT_SOURCE_DIR}/levels")
endif()

if(SUREFOOT_C_SHARED AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_test(NAME capi/exports_just_what_it_declares
    COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:surefoot_c>
            -P ${CMAKE_CURRENT_SOURCE_DIR}/check_exports.cmake)
endif()

add_executable(capi_first_release first_release.c)
target_link_libraries(capi_first_release PRIVATE surefoot::c)
add_test(NAME capi/source_for_the_first_release_works COMMAND capi_first_release)
