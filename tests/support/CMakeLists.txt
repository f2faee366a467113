# The helpers that the unit tests and the fuzz targets share. Only its own files see src/.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(surefoot_test_support STATIC EXCLUDE_FROM_ALL ${sources})
surefoot_options(surefoot_test_support)
target_compile_options(surefoot_test_support PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-O1>)
set_target_properties(surefoot_test_support PROPERTIES UNITY_BUILD OFF)
target_include_directories(surefoot_test_support PUBLIC .. PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(surefoot_test_support PUBLIC surefoot)
