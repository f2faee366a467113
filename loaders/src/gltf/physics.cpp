#include "gltf/physics.hpp"

#include <algorithm>
#include <set>

#include <nlohmann/json.hpp>

#include "input/io.hpp"

namespace surefoot::loaders::gltf {
namespace {

using Kind = Geometry::Kind;

std::optional<JsonValue> extension_in(const JsonValue& owner, const char* name) {
  const auto all = owner.find("extensions");
  return all ? all->find(name) : std::nullopt;
}

std::vector<JsonValue> list_in(const std::optional<JsonValue>& owner, const char* key) {
  return owner ? owner->list_in(key) : std::vector<JsonValue>();
}

double length_in(const std::optional<JsonValue>& owner, const char* key, double absent) {
  const auto value = owner ? owner->find(key) : std::nullopt;
  return value ? value->number(0) : absent;
}

// OMI writes -1 for an index that is absent.
std::optional<JsonValue> index_in(const JsonValue& owner, const char* key) {
  const auto value = owner.find(key);
  return value && value->raw() == -1 ? std::nullopt : value;
}

int checked_index(const JsonValue& value, const char* list, std::size_t size) {
  return static_cast<int>(value.index(list, size));
}

bool has_any(std::string_view name, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](auto word) { return name.find(word) != name.npos; });
}

// Whether an extension is either read, or known to have no bearing on what blocks.
bool is_understood(std::string_view name) {
  return name == khr_bodies || name == khr_shapes || name == omi_bodies || name == omi_shapes ||
         has_any(name,
                 {"_material", "_texture", "_light", "_audio", "_technique", "_animation", "_xmp",
                  "_node_visibility", "_node_selectability", "_node_hoverability", "_physics_joint",
                  "_physics_gravity", "KHR_mesh_quantization", "KHR_draco_mesh_compression",
                  "KHR_meshopt_compression", "EXT_meshopt_compression", "EXT_mesh_gpu_instancing"});
}

class PhysicsReader {
 public:
  explicit PhysicsReader(const JsonValue& root)
      : root_(root),
        nodes_(list_in(root, "nodes")),
        mesh_count_(list_in(root, "meshes").size()),
        khr_shapes_(list_in(extension_in(root, khr_shapes), "shapes")),
        omi_shapes_(list_in(extension_in(root, omi_shapes), "shapes")) {
    for (const JsonValue& name : list_in(root, "extensionsRequired")) required_.insert(name.text());
  }

  Physics read() && {
    check_other_extensions();
    for (int i = 0; i < std::ssize(nodes_); ++i) {
      // An exporter that writes both describes one body twice.
      if (const auto khr = extension_in(nodes_[i], khr_bodies)) {
        physics_.nodes[i] = read_node(*khr, khr_bodies, i);
      } else if (const auto omi = extension_in(nodes_[i], omi_bodies)) {
        physics_.nodes[i] = read_node(*omi, omi_bodies, i);
      }
      if (const auto old = extension_in(nodes_[i], omi_shapes)) {
        cannot_read(*old, omi_shapes, "a shape on a node, as in an early draft, is not supported");
      }
    }
    return std::move(physics_);
  }

 private:
  void check_other_extensions() {
    std::set<std::string> names = required_;
    for (const nlohmann::json& name : root_.raw().value("extensionsUsed", nlohmann::json())) {
      if (name.is_string()) names.insert(name.get<std::string>());
    }
    for (const std::string& name : names) {
      if (is_understood(name)) continue;
      const bool collides = has_any(name, {"physics", "collision", "collider", "rigid", "_shape"});
      if (collides && required_.contains(name)) {
        fail(
            "the file's collision needs the extension {}, which is not supported; with "
            "`ignore_physics` its meshes block instead",
            in_quotes(name));
      }
      if (!collides && !required_.contains(name)) continue;
      warn(fmt::format("the extension {} is not supported, and may change what blocks",
                       in_quotes(name)));
    }
  }

  void warn(std::string text) { physics_.warnings.push_back(std::move(text)); }

  void cannot_read(const JsonValue& place, const char* extension, const std::string& cause) {
    if (required_.contains(extension)) place.fail(cause);
    warn(fmt::format("{}: {}", extension, cause));
  }

  NodePhysics read_node(const JsonValue& body, const char* extension, int node) {
    NodePhysics physics = {extension};
    if (const auto motion = body.find("motion")) {
      const auto type = motion->find("type");
      physics.moves = !type || type->text() != "static";
    }
    if (const auto collider = body.find("collider")) {
      physics.collider = read_geometry(*collider, extension, node);
      if (index_in(*collider, "collisionFilter")) {
        warn("collision filters are not applied, so every collider blocks; `skip` leaves some out");
      }
    }
    if (const auto trigger = body.find("trigger")) {
      for (const JsonValue& member : list_in(trigger, "nodes")) {
        physics.trigger_nodes.push_back(checked_index(member, "nodes", nodes_.size()));
      }
      if (physics.trigger_nodes.empty() || trigger->find("geometry") || trigger->find("shape")) {
        physics.trigger = read_geometry(*trigger, extension, node);
      }
    }
    return physics;
  }

  // The node's own meshes stand in for geometry that cannot be read.
  std::optional<Geometry> read_geometry(const JsonValue& owner, const char* extension, int node) {
    const Geometry own_meshes = {.kind = Kind::node, .index = node};
    if (extension == omi_bodies) {
      const auto shape = index_in(owner, "shape");
      if (!shape) return std::nullopt;  // It only groups its descendants.
      return read_shape(*shape, extension).value_or(own_meshes);
    }
    if (const auto geometry = owner.find("geometry")) {
      if (const auto shape = geometry->find("shape")) {
        return read_shape(*shape, extension).value_or(own_meshes);
      }
      const auto hull = geometry->find("convexHull");
      const bool is_hull = hull && hull->boolean();
      if (const auto source = geometry->find("node")) {
        return Geometry{.kind = Kind::node,
                        .index = checked_index(*source, "nodes", nodes_.size()),
                        .is_hull = is_hull};
      }
      if (const auto mesh = geometry->find("mesh")) return mesh_geometry(*mesh, is_hull);
    }
    cannot_read(owner, extension,
                "a collider or trigger has no \"geometry\" with a shape, node or mesh");
    return own_meshes;
  }

  Geometry mesh_geometry(const JsonValue& index, bool is_hull) const {
    return {.kind = Kind::mesh,
            .index = checked_index(index, "meshes", mesh_count_),
            .is_hull = is_hull};
  }

  std::optional<Geometry> read_shape(const JsonValue& index, const char* extension) {
    const bool is_omi = extension == omi_bodies && (khr_shapes_.empty() || !omi_shapes_.empty());
    const std::vector<JsonValue>& shapes = is_omi ? omi_shapes_ : khr_shapes_;
    const JsonValue& shape = shapes[checked_index(index, "shapes", shapes.size())];
    const std::string type = shape.at("type").text();
    const std::optional<JsonValue> numbers = shape.find(type);
    if (type == "box") {
      const auto size = numbers ? numbers->find("size") : std::nullopt;
      if (!size) return Geometry{};
      const std::vector<JsonValue> sides = size->tuple(3);
      return Geometry{Kind::box, {sides[0].number(0), sides[1].number(0), sides[2].number(0)}};
    }
    if (type == "sphere") {
      const double radius = length_in(numbers, "radius", 0.5);
      return Geometry{.kind = Kind::sphere, .bottom_radius = radius, .top_radius = radius};
    }
    if (type == "capsule") return read_round(Kind::capsule, numbers, is_omi);
    if (type == "cylinder") return read_round(Kind::cylinder, numbers, is_omi);
    if (type == "plane") {
      return Geometry{Kind::plane,
                      {length_in(numbers, "sizeX", 0), 0, length_in(numbers, "sizeZ", 0)}};
    }
    if (type == "convex" || type == "trimesh") {
      return mesh_geometry(shape.at(type).at("mesh"), type == "convex");
    }
    const char* shapes_extension = is_omi ? omi_shapes : khr_shapes;
    cannot_read(shape, required_.contains(extension) ? extension : shapes_extension,
                fmt::format("a shape of type {} is not supported", in_quotes(type)));
    return std::nullopt;
  }

  // The two families have different defaults. Earlier OMI files have one `radius`, and their
  // capsule's height includes its ends.
  static Geometry read_round(Kind kind, const std::optional<JsonValue>& numbers, bool is_omi) {
    const double radius = length_in(numbers, "radius", is_omi ? 0.5 : 0.25);
    const bool is_whole_height =
        is_omi && (kind == Kind::cylinder || (numbers && numbers->find("radius")));
    double height = length_in(numbers, "height", is_whole_height ? 2 : is_omi ? 1 : 0.5);
    if (is_whole_height && kind == Kind::capsule) height = std::max(height - 2 * radius, 0.0);
    return {.kind = kind,
            .height = height,
            .bottom_radius = length_in(numbers, "radiusBottom", radius),
            .top_radius = length_in(numbers, "radiusTop", radius)};
  }

  JsonValue root_;
  std::vector<JsonValue> nodes_;
  std::size_t mesh_count_;
  std::vector<JsonValue> khr_shapes_, omi_shapes_;
  std::set<std::string> required_;
  Physics physics_;
};

}  // namespace

Physics read_physics(const JsonValue& root) { return PhysicsReader(root).read(); }

}  // namespace surefoot::loaders::gltf
