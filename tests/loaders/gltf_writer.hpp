// Builds small glTF files.
#pragma once

#include <nlohmann/json.hpp>

#include "loaders/level_files.hpp"

namespace surefoot::test {

using nlohmann::json;

// glTF's codes for the types of numbers.
inline constexpr int int8 = 5120, uint8 = 5121, int16 = 5122, uint16 = 5123, uint32 = 5125,
                     float32 = 5126;

template <class T>
std::string bytes_of(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

inline std::string chunk(const std::string& type, std::string data, char padding) {
  data.resize((data.size() + 3) / 4 * 4, padding);
  return bytes_of<std::uint32_t>({static_cast<std::uint32_t>(data.size())}) + type + data;
}

// It starts with one node that shows one triangle: accessor 0, in buffer view 0.
class Gltf : public LevelFiles {
 protected:
  Gltf() : LevelFiles("level.gltf") { add<float>({0, 0, 0, 1, 0, 0, 0, 2, 0}, float32, 3); }

  std::size_t add_view(const std::string& bytes) {
    data.resize((data.size() + 3) / 4 * 4);
    root["bufferViews"].push_back(
        {{"buffer", 0}, {"byteOffset", data.size()}, {"byteLength", bytes.size()}});
    data += bytes;
    root["buffers"][0]["byteLength"] = data.size();
    return root["bufferViews"].size() - 1;
  }

  std::size_t add_accessor(int component_type, std::size_t width, std::size_t count) {
    root["accessors"].push_back({{"componentType", component_type},
                                 {"type", width == 1 ? "SCALAR" : "VEC" + std::to_string(width)},
                                 {"count", count}});
    return root["accessors"].size() - 1;
  }

  // An accessor with a view of its own.
  template <class T>
  std::size_t add(const std::vector<T>& values, int component_type, std::size_t width) {
    const std::size_t index = add_accessor(component_type, width, values.size() / width);
    root["accessors"][index]["bufferView"] = add_view(bytes_of(values));
    return index;
  }

  json& primitive() { return root["meshes"][0]["primitives"][0]; }
  void set_nodes(const char* text) { root["nodes"] = json::parse(text); }

  std::string glb(const std::string& more_chunks = "") const {
    const std::string chunks =
        chunk("JSON", root.dump(), ' ') + chunk({"BIN\0", 4}, data, '\0') + more_chunks;
    return "glTF" + bytes_of<std::uint32_t>({2, static_cast<std::uint32_t>(chunks.size() + 12)}) +
           chunks;
  }

  std::string with_uri(const std::string& uri) const {
    json copy = root;
    copy["buffers"][0]["uri"] = uri;
    return copy.dump(1);
  }

  Points shown(const LevelOptions& options = {}) const {
    return corners(read(glb(), options).mesh);
  }

  // The file with one value set, given by its JSON pointer, must be rejected with `cause`.
  testing::AssertionResult fails_with(const std::string& pointer, const json& value,
                                      const std::string& cause) {
    const json before = root;
    root[json::json_pointer(pointer)] = value;
    const std::string bytes = glb();
    root = before;
    return fails(bytes, cause);
  }

  // Sets each value of the JSON in turn to each of some troublesome ones.
  void expect_survives_any_value() {
    const json before = root;
    const json leaves = root.flatten();
    for (const auto& [pointer, unused] : leaves.items()) {
      for (const json& value :
           json::parse(R"([-1, 0, 1, 2, 4, 7, 256, 5121, 2147483647, "", {}])")) {
        root[json::json_pointer(pointer)] = value;
        expect_error_or_valid(glb());
      }
      root = before;
    }
  }

  const Points triangle = {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}};
  std::string data;
  json root = json::parse(R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
                              "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]})");
};

}  // namespace surefoot::test
