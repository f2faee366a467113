#include "gltf/buffers.hpp"

#include <charconv>

#include "gltf/meshopt.hpp"
#include "input/formats.hpp"
#include "input/io.hpp"

namespace surefoot::loaders::gltf {
namespace {

// A '%' that is not followed by two hexadecimal digits is kept.
std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char* const at = &text[i];
    unsigned char byte = 0;
    const bool coded = *at == '%' && i + 2 < text.size() &&
                       std::from_chars(at + 1, at + 3, byte, 16).ptr == at + 3;
    decoded += coded ? static_cast<char>(byte) : *at;
    if (coded) i += 2;
  }
  return decoded;
}

std::string decode_data_uri(std::string_view uri) {
  const std::size_t comma = uri.find(',');
  if (comma == std::string_view::npos) fail("the data URI has no comma before its data");
  std::string data = percent_decoded(uri.substr(comma + 1));
  if (!lower_case(uri.substr(0, comma)).ends_with(";base64")) return data;
  return decode_base64(std::move(data));
}

// Some exporters do not percent-encode URIs, so "100%25.bin" may be the file's real name.
std::filesystem::path locate(const std::filesystem::path& from, const std::string& uri) {
  std::filesystem::path decoded = referenced_file(from, percent_decoded(uri));
  std::filesystem::path literal = referenced_file(from, uri);
  std::error_code ignored;
  return !exists(decoded, ignored) && exists(literal, ignored) ? literal : decoded;
}

}  // namespace

std::string Buffers::fetch(const std::string& uri, std::size_t size) {
  budget_.spend(size);
  if (lower_case(uri.substr(0, 5)) == "data:") return decode_data_uri(uri);
  return with_context(in_quotes(uri), [&] {
    std::string bytes = read_file(locate(file_, uri), size);
    if (bytes.size() == size) return bytes;
    if (const std::string_view format = unsupported_format(bytes); !format.empty()) {
      fail("has {} of {} bytes, and looks like {}", bytes.size(), size, format);
    }
    fail("is cut short: it has {} of {} bytes", bytes.size(), size);
  });
}

std::string_view Buffers::buffer(int index) {
  const BufferSource& source = document_.buffers[index];
  std::string_view bytes = binary_;
  if (source.uri) {
    auto found = fetched_buffers_.find(index);
    if (found == fetched_buffers_.end()) {
      found = fetched_buffers_.emplace(index, fetch(*source.uri, source.size)).first;
    }
    bytes = found->second;
  } else if (index != 0 || binary_.empty()) {
    fail("has no \"uri\", and no GLB chunk holds it");
  }
  return slice(bytes, 0, source.size, "its data");
}

std::string_view Buffers::part_of_buffer(int index, std::size_t offset, std::size_t size) {
  const std::string name = fmt::format("buffers[{}]", index);
  return slice(with_context(name, [&] { return buffer(index); }), offset, size, name);
}

std::string Buffers::unpack(const tinygltf::Value& meshopt, std::size_t size) {
  const MeshoptStream stream = {
      .bytes = part_of_buffer(integer_in(meshopt, "buffer"), integer_in(meshopt, "byteOffset", 0),
                              integer_in(meshopt, "byteLength")),
      .count = static_cast<std::size_t>(integer_in(meshopt, "count")),
      .stride = static_cast<std::size_t>(integer_in(meshopt, "byteStride")),
      .mode = meshopt.Get("mode").Get<std::string>(),
      .filter = meshopt.Has("filter") ? meshopt.Get("filter").Get<std::string>() : "NONE"};
  if (std::uint64_t{stream.count} * stream.stride != size) {
    fail("{} compressed elements of {} bytes do not make its byteLength of {}", stream.count,
         stream.stride, size);
  }
  budget_.spend(size);
  return decode_meshopt(stream);
}

std::string_view Buffers::view(int index) {
  const tinygltf::BufferView& view = document_.model.bufferViews[index];
  return with_context(fmt::format("bufferViews[{}]", index), [&]() -> std::string_view {
    if (const auto done = unpacked_views_.find(index); done != unpacked_views_.end()) {
      return done->second;
    }
    for (const char* name : meshopt_extensions) {
      if (const tinygltf::Value* meshopt = find_extension(view.extensions, name)) {
        return unpacked_views_.emplace(index, unpack(*meshopt, view.byteLength)).first->second;
      }
    }
    return part_of_buffer(view.buffer, view.byteOffset, view.byteLength);
  });
}

}  // namespace surefoot::loaders::gltf
