// Draco and meshopt streams. They are put into a valid glTF, so that every mutation reaches a
// decoder.
#include <fmt/core.h>

#include "helpers/levels.hpp"

namespace surefoot::fuzz {
namespace {

std::string draco_members(std::size_t size) {
  return fmt::format(R"("bufferViews":[{{"buffer":0,"byteLength":{}}}],
    "accessors":[{{"componentType":5126,"type":"VEC3","count":3000}}],
    "meshes":[{{"primitives":[{{"attributes":{{"POSITION":0}},"extensions":{{
      "KHR_draco_mesh_compression":{{"bufferView":0,"attributes":{{"POSITION":0}}}}}}}}]}}])",
                     size);
}

// The first three bytes give the mode with the filter, the stride and the count.
std::string meshopt_members(std::string_view input) {
  constexpr const char* modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES"};
  constexpr const char* filters[] = {"NONE", "EXPONENTIAL", "OCTAHEDRAL", "QUATERNION"};
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(input[at]); };
  const int mode = byte(0) % 3, stride = byte(1), count = 3 * byte(2);
  const bool indices = mode != 0;
  return fmt::format(
      R"("bufferViews":[{{"buffer":0,"byteLength":{0},"byteStride":{1},"extensions":{{
      "EXT_meshopt_compression":{{"buffer":0,"byteOffset":3,"byteLength":{2},"byteStride":{3},
        "count":{4},"mode":"{5}","filter":"{6}"}}}}}},{{"buffer":0,"byteLength":0}}],
    "accessors":[{{"bufferView":0,"componentType":{7},"type":"{8}","count":{4}}},
      {{"componentType":5126,"type":"VEC3","count":300,"sparse":{{"count":0,
        "indices":{{"bufferView":1,"componentType":5121}},"values":{{"bufferView":1}}}}}}],
    "meshes":[{{"primitives":[{{{9}}}]}}])",
      count * stride, indices ? 0 : stride, input.size() - 3, stride, count, modes[mode],
      filters[byte(0) / 3 % 4], indices && stride == 4 ? 5125 : 5123, indices ? "SCALAR" : "VEC3",
      indices ? R"("attributes":{"POSITION":1},"indices":0)" : R"("attributes":{"POSITION":0})");
}

}  // namespace

Verdict fuzz_compressed(std::string_view input) {
  const bool draco = input.size() < 3 || input.starts_with("DRA");
  const std::string files = fmt::format(
      R"({{"asset":{{"version":"2.0"}},"buffers":[{{"uri":"data.bin","byteLength":{}}}],{}}})"
      "\n--- data.bin\n{}",
      input.size(), draco ? draco_members(input.size()) : meshopt_members(input), input);
  return try_level(write_inputs("level.gltf", files), 0);
}

}  // namespace surefoot::fuzz
