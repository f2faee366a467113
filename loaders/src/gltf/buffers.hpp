// The binary data of a glTF. Buffers are loaded on first use, so images and animations are never
// read.
#pragma once

#include <filesystem>
#include <map>

#include "gltf/document.hpp"
#include "input/bytes.hpp"

namespace surefoot::loaders::gltf {

class Buffers {
 public:
  // `binary` is a GLB's BIN chunk.
  Buffers(const Document& document, std::filesystem::path file, std::string_view binary)
      : document_(document), file_(std::move(file)), binary_(binary) {}

  // The bytes of a buffer view, decompressed. They stay valid as long as this object.
  std::string_view view(int index);

  UnpackBudget& budget() { return budget_; }

 private:
  std::string_view buffer(int index);
  std::string_view part_of_buffer(int index, std::size_t offset, std::size_t size);
  std::string fetch(const std::string& uri, std::size_t size);
  std::string unpack(const tinygltf::Value& meshopt, std::size_t size);

  const Document& document_;
  std::filesystem::path file_;
  std::string_view binary_;
  std::map<int, std::string> fetched_buffers_;
  std::map<int, std::string> unpacked_views_;
  UnpackBudget budget_;
};

}  // namespace surefoot::loaders::gltf
