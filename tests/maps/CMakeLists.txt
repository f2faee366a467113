if(NOT SUREFOOT_LOADERS)
  return()
endif()

# The tests write their own files, compressed ones too.
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
surefoot_tests(surefoot::loaders PkgConfig::zstd ZLIB::ZLIB)
target_compile_definitions(maps_tests PRIVATE SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
