if(NOT SUREFOOT_LOADERS)
  return()
endif()

# The tests write their own files, compressed ones too.
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
surefoot_tests(surefoot::loaders draco::draco meshoptimizer::meshoptimizer
  nlohmann_json::nlohmann_json)
