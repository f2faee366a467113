find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
find_path(TINYGLTF_INCLUDE_DIR tiny_gltf.h REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(surefoot_loaders ${sources})
surefoot_library(surefoot_loaders loaders ${CMAKE_CURRENT_SOURCE_DIR}/include)
target_include_directories(surefoot_loaders PRIVATE src)
target_link_libraries(surefoot_loaders PUBLIC surefoot PRIVATE
  surefoot_io draco::draco meshoptimizer::meshoptimizer pugixml::pugixml ZLIB::ZLIB
  $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
  $<BUILD_INTERFACE:PkgConfig::zstd> $<INSTALL_INTERFACE:zstd>)

# We compile tinygltf under another namespace. Debian's Draco exports a different version of it,
# as a game may, and calls that reach the wrong copy crash.
target_include_directories(surefoot_loaders SYSTEM PRIVATE ${TINYGLTF_INCLUDE_DIR})
target_compile_definitions(surefoot_loaders PRIVATE tinygltf=surefoot_tinygltf
  TINYGLTF_NO_FS TINYGLTF_NO_INCLUDE_JSON TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
