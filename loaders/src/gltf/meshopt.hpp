// Unpacks buffer views of EXT_meshopt_compression and KHR_meshopt_compression.
#pragma once

#include <string>
#include <string_view>

namespace surefoot::loaders::gltf {

struct MeshoptStream {
  std::string_view bytes;
  std::size_t count = 0;
  std::size_t stride = 0;
  std::string mode;
  std::string filter;
};

// Gives `count * stride` bytes.
std::string decode_meshopt(const MeshoptStream& stream);

// Version 1 of the attribute stream, which came with the KHR extension. Debian's and Ubuntu's
// meshoptimizer cannot read it. The stride is a multiple of 4 up to 256.
void decode_attributes_v1(const MeshoptStream& stream, std::string& elements);

}  // namespace surefoot::loaders::gltf
