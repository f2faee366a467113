#include "gltf/gltf.hpp"

#include "gltf/buffers.hpp"
#include "gltf/scene.hpp"
#include "input/io.hpp"

namespace surefoot::loaders {
namespace {

constexpr std::size_t glb_header_bytes = 12;
constexpr std::size_t chunk_header_bytes = 8;

struct Chunks {
  std::string_view json;
  std::string_view binary;
};

Chunks split_glb(std::string_view bytes) {
  if (bytes.size() < glb_header_bytes) fail("byte {}: the GLB header is cut short", bytes.size());
  if (const std::uint32_t version = little_endian(&bytes[4], 4); version != 2) {
    fail("byte 4: this is GLB version {}, and only version 2 is read", version);
  }
  const std::uint32_t size = little_endian(&bytes[8], 4);
  if (size > bytes.size()) {
    fail("byte {}: the file is cut short; its header promises {} bytes", bytes.size(), size);
  }
  bytes = bytes.substr(0, size);

  Chunks chunks;
  for (std::size_t at = glb_header_bytes; at + chunk_header_bytes <= bytes.size();) {
    const std::size_t length = little_endian(&bytes[at], 4);
    const std::string_view type = bytes.substr(at + 4, 4);
    if (length > bytes.size() - at - chunk_header_bytes) {
      fail("byte {}: a chunk of {} bytes runs past the end, at byte {}", at, length, size);
    }
    const std::string_view data = bytes.substr(at + chunk_header_bytes, length);
    if (type == "JSON" && chunks.json.empty()) chunks.json = data;
    if (type == std::string_view("BIN\0", 4) && chunks.binary.empty()) chunks.binary = data;
    at += chunk_header_bytes + length;
  }
  // It should be padded with spaces, but zeros occur.
  while (chunks.json.ends_with('\0')) chunks.json.remove_suffix(1);
  if (chunks.json.empty()) fail("byte {}: there is no JSON chunk", glb_header_bytes);
  return chunks;
}

void read_document(const std::filesystem::path& file, const gltf::Document& document,
                   std::string_view binary, LevelBuilder& level) {
  gltf::Buffers buffers(document, file, binary);
  gltf::add_scene(document, buffers, level);
}

}  // namespace

void read_gltf(const std::filesystem::path& file, std::string_view text, LevelBuilder& level) {
  read_document(file, gltf::parse_document(text, level.options().ignore_physics), {}, level);
}

void read_glb(const std::filesystem::path& file, std::string_view bytes, LevelBuilder& level) {
  const Chunks chunks = split_glb(bytes);
  const gltf::Document document = with_context("JSON chunk", [&] {
    return gltf::parse_document(decode_text(std::string(chunks.json)),
                                level.options().ignore_physics);
  });
  read_document(file, document, chunks.binary, level);
}

}  // namespace surefoot::loaders
