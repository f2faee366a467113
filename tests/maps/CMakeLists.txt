if(NOT SUREFOOT_LOADERS)
  return()
endif()

# The tests write their own files, compressed ones too.
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
surefoot_tests(surefoot::loaders PkgConfig::zstd ZLIB::ZLIB)
