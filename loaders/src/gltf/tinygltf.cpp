// Compiles the header-only tinygltf; loaders/CMakeLists.txt configures it.
#include <fstream>

#include <nlohmann/json.hpp>

#define TINYGLTF_IMPLEMENTATION
#include <tiny_gltf.h>
