#include "gltf/meshopt.hpp"

#include <meshoptimizer.h>

#include "input/io.hpp"

namespace surefoot::loaders::gltf {
namespace {

// The highest compression ratio: one control byte for four bytes in each of 256 elements.
constexpr std::size_t best_ratio = 1024;

// meshoptimizer only asserts these conditions, so a file must not be able to break them.
void check_layout(const MeshoptStream& stream) {
  const std::size_t stride = stream.stride;
  const bool attributes = stream.mode == "ATTRIBUTES";
  if (attributes ? stride % 4 != 0 : stride != 2 && stride != 4) {
    fail("meshopt mode {} cannot have a byteStride of {}", stream.mode, stride);
  }
  if (stream.mode == "TRIANGLES" && stream.count % 3 != 0) {
    fail("meshopt mode TRIANGLES cannot have a count of {}", stream.count);
  }
  const bool filter_fits = stream.filter == "EXPONENTIAL" ||
                           (stream.filter == "QUATERNION" && stride == 8) ||
                           (stream.filter == "OCTAHEDRAL" && stride <= 8);
  if (stream.filter != "NONE" && !(attributes && filter_fits)) {
    fail("meshopt filter {} does not suit this geometry", stream.filter);
  }
  if (stream.count * stride / best_ratio > stream.bytes.size()) {
    fail("{} bytes of meshopt data cannot hold {} elements", stream.bytes.size(), stream.count);
  }
}

}  // namespace

std::string decode_meshopt(const MeshoptStream& stream) {
  check_layout(stream);
  std::string elements(stream.count * stream.stride, '\0');
  if (stream.mode == "ATTRIBUTES" && stream.bytes.starts_with('\xa1')) {
    decode_attributes_v1(stream, elements);
  } else {
    auto* decode = meshopt_decodeVertexBuffer;
    if (stream.mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
    if (stream.mode == "INDICES") decode = meshopt_decodeIndexSequence;
    if (decode(elements.data(), stream.count, stream.stride,
               reinterpret_cast<const unsigned char*>(stream.bytes.data()),
               stream.bytes.size()) != 0) {
      fail("the meshopt data is damaged");
    }
  }
  if (stream.filter != "NONE") {
    const auto filter = stream.filter == "EXPONENTIAL"  ? meshopt_decodeFilterExp
                        : stream.filter == "QUATERNION" ? meshopt_decodeFilterQuat
                                                        : meshopt_decodeFilterOct;
    filter(elements.data(), stream.count, stream.stride);
  }
  return elements;
}

}  // namespace surefoot::loaders::gltf
