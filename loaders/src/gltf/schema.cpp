#include "gltf/schema.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include <nlohmann/json.hpp>

#include "gltf/deformation.hpp"
#include "gltf/document.hpp"
#include "input/io.hpp"
#include "input/limits.hpp"

namespace surefoot::loaders::gltf {
namespace {

// Validates a value, and removes from it whatever the schema does not name.
using Rule = std::function<void(const JsonValue& value)>;

// A member whose value is null counts as absent.
struct Member {
  std::string key;
  Rule rule;
  bool is_required = false;
};

constexpr bool required = true;

Rule object(std::vector<Member> members) {
  return [members = std::move(members)](const JsonValue& value) {
    nlohmann::json& raw = value.raw();
    if (!raw.is_object()) value.expected("an object");
    for (const Member& member : members) {
      if (member.is_required || value.find(member.key)) member.rule(value.at(member.key));
    }
    for (auto item = raw.begin(); item != raw.end();) {
      const auto has_key = [&](const Member& member) { return member.key == item.key(); };
      const bool kept = !item->is_null() && std::any_of(members.begin(), members.end(), has_key);
      if (!kept) clear_without_allocating(*item);
      item = kept ? std::next(item) : raw.erase(item);
    }
  };
}

Rule list(Rule element, std::size_t limit) {
  return [element = std::move(element), limit](const JsonValue& value) {
    for (const JsonValue& each : value.list(limit)) element(each);
  };
}

Rule text() {
  return [](const JsonValue& value) {
    if (!value.is_text()) value.expected("text in quotes");
  };
}

// For what is checked where it is read.
Rule anything() {
  return [](const JsonValue& /*value*/) {};
}

Rule boolean() { return &JsonValue::boolean; }

Rule one_of(JsonValue::Words words) {
  return [words = std::move(words)](const JsonValue& value) { std::ignore = value.choice(words); };
}

Rule numbers(std::size_t count) {
  return [count](const JsonValue& value) {
    for (const JsonValue& each : value.tuple(count))
      std::ignore = each.number(-unlimited, unlimited);
  };
}

// A multiple of `step`. The value is stored again, because tinygltf ignores 4.0 where it expects 4.
Rule integer(std::uint32_t least, std::uint32_t most, std::uint32_t step = 1) {
  return [=](const JsonValue& value) {
    const std::uint32_t number = value.whole(least, most);
    if (number % step != 0) value.expected(fmt::format("a multiple of {}", step));
    value.raw() = number;
  };
}

// tinygltf keeps some sizes in an `int`.
Rule amount() { return integer(0, std::numeric_limits<std::int32_t>::max()); }
Rule stride() { return integer(0, 252, 4); }
Rule entries(Rule element) { return list(std::move(element), max_gltf_entries); }

Rule weights() {
  return entries([](const JsonValue& value) { std::ignore = value.number(); });
}

// The attributes that place a vertex.
Rule vertex_attributes(const Rule& rule) {
  std::vector<Member> members = {{"POSITION", rule}};
  for (const auto& set : skin_attributes) {
    for (const char* name : set) members.push_back({name, rule});
  }
  return object(std::move(members));
}

Rule component_type() {
  return integer(TINYGLTF_COMPONENT_TYPE_BYTE, TINYGLTF_COMPONENT_TYPE_DOUBLE);
}

void check_version(const JsonValue& value) {
  const std::string version = value.text();
  if (version != "2" && !version.starts_with("2.")) {
    value.fail(fmt::format("this is glTF {}, and only version 2 is read", in_quotes(version)));
  }
}

class Schema {
 public:
  explicit Schema(const nlohmann::json& root) : root_(root) {}

  // Members are checked in this order, so the version comes first and `needed_` is ready.
  Rule document() {
    const Rule note_needed = [this](const JsonValue& name) { needed_.insert(name.text()); };
    return object(
        {{"asset", object({{"version", check_version, required}}), required},
         {"extensionsRequired", entries(note_needed)},
         {"extensionsUsed", anything()},
         {"extensions", object({{khr_shapes, anything()}, {omi_shapes, anything()}})},
         {"buffers", entries(buffer())},
         {"bufferViews", entries(view())},
         {"accessors", entries(accessor())},
         {"materials", list(object({{"name", text()}}), max_gltf_materials)},
         {"meshes", entries(mesh())},
         {"nodes", entries(node())},
         {"skins", entries(object({{"joints", entries(index("nodes")), required},
                                   {"inverseBindMatrices", index("accessors")}}))},
         {"scenes", entries(object({{"name", anything()}, {"nodes", entries(index("nodes"))}}))},
         {"scene", index("scenes")}});
  }

 private:
  // An index into the top-level array `name`.
  Rule index(const char* name) const {
    const auto found = root_.find(name);
    const std::size_t size = found == root_.end() ? 0 : found->size();
    return [name, size](const JsonValue& value) { value.raw() = value.index(name, size); };
  }

  // Most extensions in `extensionsRequired` only affect rendering, so an unknown one is an error
  // only where it is attached to geometry.
  Rule geometry_extensions(const std::vector<Member>& known) const {
    std::set<std::string> names;
    for (const Member& member : known) names.insert(member.key);
    return [this, names, keep_known = object(known)](const JsonValue& value) {
      for (const auto& [name, unused] : value.raw().items()) {
        if (needed_.contains(name) && !names.contains(name) && !name.starts_with("KHR_materials")) {
          value.fail(fmt::format("the geometry needs the extension {}, which is not supported",
                                 in_quotes(name)));
        }
      }
      keep_known(value);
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
                {"byteStride", integer(2, 256), required},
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
                               {"attributes", vertex_attributes(amount()), required}});
    const Rule primitive =
        object({{"attributes", vertex_attributes(index("accessors")), required},
                {"targets", entries(object({{"POSITION", index("accessors")}}))},
                {"indices", index("accessors")},
                {"material", index("materials")},
                {"mode", integer(TINYGLTF_MODE_POINTS, TINYGLTF_MODE_TRIANGLE_FAN)},
                {"extensions", geometry_extensions({{draco_extension, draco}})}});
    return object({{"name", text()}, {"primitives", entries(primitive)}, {"weights", weights()}});
  }  // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks): as above

  Rule node() const {
    const Rule instances = object({{"attributes", object({{"TRANSLATION", index("accessors")},
                                                          {"ROTATION", index("accessors")},
                                                          {"SCALE", index("accessors")}})}});
    return object({{"name", text()},
                   {"mesh", index("meshes")},
                   {"skin", index("skins")},
                   {"weights", weights()},
                   {"children", entries(index("nodes"))},
                   {"matrix", numbers(16)},
                   {"translation", numbers(3)},
                   {"rotation", numbers(4)},
                   {"scale", numbers(3)},
                   {"extensions", object({{instancing_extension, instances},
                                          {khr_bodies, anything()},
                                          {omi_bodies, anything()},
                                          {omi_shapes, anything()}})}});
  }  // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks): as above

  const nlohmann::json& root_;
  std::set<std::string> needed_;
};

}  // namespace

void apply_schema(const JsonValue& root) {
  if (!root.raw().contains("asset")) fail("this JSON is not glTF: it has no \"asset\"");
  Schema(root.raw()).document()(root);
}

}  // namespace surefoot::loaders::gltf
