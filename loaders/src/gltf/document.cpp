#include "gltf/document.hpp"

#include <nlohmann/json.hpp>

#include "gltf/schema.hpp"
#include "input/io.hpp"
#include "input/limits.hpp"

namespace surefoot::loaders::gltf {
namespace {

using nlohmann::json;

std::vector<BufferSource> take_buffers(json& root) {
  std::vector<BufferSource> buffers;
  for (json& buffer : root["buffers"]) {
    BufferSource& source = buffers.emplace_back();
    source.size = buffer["byteLength"].get<std::size_t>();
    if (buffer.contains("uri")) source.uri = std::move(buffer["uri"].get_ref<std::string&>());
  }
  clear_without_allocating(root["buffers"]);
  root.erase("buffers");
  return buffers;
}

// tinygltf rejects index accessors that have no buffer view, such as Draco's and purely sparse
// ones. They are given an empty view while it parses.
void add_placeholder_view(json& root) {
  json& views = root["bufferViews"];
  for (json& accessor : root["accessors"]) accessor.emplace("bufferView", views.size());
  views.push_back({{"buffer", 0}, {"byteLength", 0}});
}

void remove_placeholder_view(tinygltf::Model& model) {
  model.bufferViews.pop_back();
  for (tinygltf::Accessor& accessor : model.accessors) {
    if (accessor.bufferView == std::ssize(model.bufferViews)) accessor.bufferView = -1;
  }
}

// A file may be a library of meshes with no nodes. Each then stands at the origin.
void place_loose_meshes(tinygltf::Model& model) {
  if (!model.nodes.empty()) return;
  model.scenes.clear();
  for (int mesh = 0; mesh < std::ssize(model.meshes); ++mesh)
    model.nodes.emplace_back().mesh = mesh;
}

}  // namespace

Document parse_document(std::string_view text, bool ignore_physics) {
  Document document;
  std::string checked;
  {
    const JsonDocument parsed(text, {max_json_depth, max_json_values});
    apply_schema(parsed.root());
    if (!ignore_physics) document.physics = read_physics(parsed.root());
    json& root = parsed.root().raw();
    document.buffers = take_buffers(root);
    add_placeholder_view(root);
    checked = root.dump();
  }
  std::string error;
  std::string warning;
  if (!tinygltf::TinyGLTF().LoadASCIIFromString(&document.model, &error, &warning, checked.data(),
                                                static_cast<unsigned>(checked.size()), "")) {
    fail("not valid glTF: {}", in_quotes(trimmed(error)));
  }
  remove_placeholder_view(document.model);
  place_loose_meshes(document.model);
  return document;
}

const tinygltf::Value* find_extension(const tinygltf::ExtensionMap& extensions, const char* name) {
  const auto found = extensions.find(name);
  return found == extensions.end() ? nullptr : &found->second;
}

int integer_in(const tinygltf::Value& object, const char* key, int absent) {
  return object.Has(key) ? object.Get(key).GetNumberAsInt() : absent;
}

int attribute_in(const tinygltf::Value& extension, const char* name) {
  return extension.Has("attributes") ? integer_in(extension.Get("attributes"), name) : -1;
}

}  // namespace surefoot::loaders::gltf
