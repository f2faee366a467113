#include "gltf/schema.hpp"

#include <set>

#include <nlohmann/json.hpp>

#include "gltf/document.hpp"
#include "input/json_rules.hpp"
#include "input/limits.hpp"
#include "input/refusal.hpp"

namespace surefoot::loaders::gltf {
namespace {

using nlohmann::json;
using namespace rules;

// tinygltf keeps some sizes in an `int`.
Rule amount() { return whole(0, std::numeric_limits<std::int32_t>::max()); }
Rule stride() { return whole(0, 252, 4); }
Rule entries(Rule element) { return list(std::move(element), max_gltf_entries); }

Rule component_type() {
  return whole(TINYGLTF_COMPONENT_TYPE_BYTE, TINYGLTF_COMPONENT_TYPE_DOUBLE);
}

void check_version(json& value, const Place& place) {
  text()(value, place);
  const auto& version = value.get_ref<const std::string&>();
  if (version != "2" && !version.starts_with("2.")) {
    refuse("{}: this is glTF {}, and only version 2 is read", place.path(), excerpt(version));
  }
}

class Schema {
 public:
  explicit Schema(const json& root) : root_(root) {}

  // Members are checked in this order, so the version comes first and `needed_` is ready.
  Rule document() {
    const Rule note_needed = [this](json& name, const Place& place) {
      text()(name, place);
      needed_.insert(name.get<std::string>());
    };
    return object({{"asset", object({{"version", check_version, required}}), required},
                   {"extensionsRequired", entries(note_needed)},
                   {"buffers", entries(buffer())},
                   {"bufferViews", entries(view())},
                   {"accessors", entries(accessor())},
                   {"materials", list(object({{"name", text()}}), max_gltf_materials)},
                   {"meshes", entries(mesh())},
                   {"nodes", entries(node())},
                   {"scenes", entries(object({{"nodes", entries(index("nodes"))}}))},
                   {"scene", index("scenes")}});
  }

 private:
  Rule index(const char* name) const {
    const auto found = root_.find(name);
    return index_into(name, found == root_.end() ? 0 : found->size());
  }

  // `extensionsRequired` alone misleads: most of what it lists is about looks. An unknown one
  // matters only where it is attached to geometry.
  Rule geometry_extensions(const std::vector<Member>& known) const {
    std::set<std::string> names;
    for (const Member& member : known) names.insert(member.key);
    return [this, names, keep_known = object(known)](json& value, const Place& place) {
      for (const auto& [name, unused] : value.items()) {
        if (needed_.contains(name) && !names.contains(name) && !name.starts_with("KHR_materials")) {
          refuse("{}: the geometry needs the extension {}, which is not supported", place.path(),
                 excerpt(name));
        }
      }
      keep_known(value, place);
    };
  }

  Rule meshopt_extension(const Rule& rule) const {
    return geometry_extensions({{meshopt_extensions[0], rule}, {meshopt_extensions[1], rule}});
  }

  Rule buffer() const {
    return object({{"uri", text()},
                   {"byteLength", amount(), required},
                   {"extensions", meshopt_extension(object({}))}});
  }  // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks): it loses track of std::function in a list

  Rule view() const {
    const Rule packed =
        object({{"buffer", index("buffers"), required},
                {"byteOffset", amount()},
                {"byteLength", amount(), required},
                {"byteStride", whole(2, 256), required},
                {"count", amount(), required},
                {"mode", one_of({"ATTRIBUTES", "TRIANGLES", "INDICES"}), required},
                {"filter", one_of({"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"})}});
    return object({{"buffer", index("buffers"), required},
                   {"byteOffset", amount()},
                   {"byteLength", amount(), required},
                   {"byteStride", stride()},
                   {"extensions", meshopt_extension(packed)}});
  }  // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks): as above

  Rule accessor() const {
    const Member source = {"bufferView", index("bufferViews"), required};
    const Member offset = {"byteOffset", amount()};
    const Member component = {"componentType", component_type(), required};
    const Rule sparse = object({{"count", amount(), required},
                                {"indices", object({source, offset, component}), required},
                                {"values", object({source, offset}), required}});
    return object(
        {{"bufferView", index("bufferViews")},
         offset,
         component,
         {"normalized", boolean()},
         {"count", amount(), required},
         {"type", one_of({"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"}), required},
         {"sparse", sparse},
         {"extensions", geometry_extensions({})}});
  }

  Rule mesh() const {
    const Rule draco = object({{"bufferView", index("bufferViews"), required},
                               {"attributes", object({{"POSITION", amount()}}), required}});
    const Rule primitive =
        object({{"attributes", object({{"POSITION", index("accessors")}}), required},
                {"indices", index("accessors")},
                {"material", index("materials")},
                {"mode", whole(TINYGLTF_MODE_POINTS, TINYGLTF_MODE_TRIANGLE_FAN)},
                {"extensions", geometry_extensions({{draco_extension, draco}})}});
    return object({{"name", text()}, {"primitives", entries(primitive)}});
  }

  Rule node() const {
    const Rule copies = object({{"attributes", object({{"TRANSLATION", index("accessors")},
                                                       {"ROTATION", index("accessors")},
                                                       {"SCALE", index("accessors")}})}});
    return object({{"name", text()},
                   {"mesh", index("meshes")},
                   {"children", entries(index("nodes"))},
                   {"matrix", numbers(16)},
                   {"translation", numbers(3)},
                   {"rotation", numbers(4)},
                   {"scale", numbers(3)},
                   {"extensions", object({{instancing_extension, copies}})}});
  }

  const json& root_;
  std::set<std::string> needed_;
};

}  // namespace

void apply_schema(json& root) {
  if (!root.contains("asset")) refuse("this JSON is not glTF: it has no \"asset\"");
  Schema schema(root);
  schema.document()(root, {});
}

}  // namespace surefoot::loaders::gltf
