// Bakes a 3D level, and loads a baked one. A mesh item's `data` holds each triangle's object,
// run-length encoded as pairs of an object index and a count. With solids, it starts with each
// solid's object and material.
#include <cstring>

#include "baked/baked.hpp"
#include "input/io.hpp"
#include "mesh/level_builder.hpp"
#include "mesh/vertex_remapper.hpp"

namespace surefoot {
namespace loaders {
namespace {

constexpr std::string_view object_name_class = "object name";
constexpr std::string_view warning_class = "warning";
constexpr std::string_view property_class = "property";  // Of the item before it.

using ObjectRun = std::array<std::uint32_t, 2>;

std::vector<ObjectRun> data_of(const LevelMesh& mesh) {
  std::vector<ObjectRun> runs;
  runs.reserve(mesh.solids.size());
  for (const LevelSolid& solid : mesh.solids) {
    runs.push_back({mesh.objects[solid.first_triangle], mesh.materials[solid.first_triangle]});
  }
  for (const std::uint32_t object :
       std::span(mesh.objects).first(mesh.mesh_def().triangles.size())) {
    if (runs.size() == mesh.solids.size() || runs.back()[0] != object) runs.push_back({object, 0});
    ++runs.back()[1];
  }
  return runs;
}

std::vector<std::byte> bake_items_of(const Level3& level, std::span<const BakedItem3> more) {
  std::vector<BakedItem3> items;
  std::vector<std::vector<ObjectRun>> runs;
  std::vector<std::vector<Shape3>> solids;
  const auto add_mesh = [&](BakedItem3 item, const LevelMesh& mesh) {
    item.mesh = mesh.mesh_def();
    solids.emplace_back();
    for (const LevelSolid& solid : mesh.solids) solids.back().push_back(solid.shape);
    item.solids = solids.back();
    item.data = std::as_bytes(std::span(runs.emplace_back(data_of(mesh))));
    items.push_back(std::move(item));
  };
  if (!level.mesh.triangles.empty()) add_mesh({BakedKind::solid}, level.mesh);
  const auto add_properties = [&](const std::vector<LevelProperty>& properties) {
    for (const auto& [name, value] : properties) {
      items.push_back({BakedKind::data, name, property_class});
      items.back().data = bytes_of(value);
    }
  };
  for (const BakedKind kind : {BakedKind::part, BakedKind::trigger}) {
    for (const LevelPart& part : kind == BakedKind::part ? level.parts : level.triggers) {
      add_mesh({kind, part.name, part.class_name, part.pose}, part.mesh);
      add_properties(part.properties);
    }
  }
  for (const Marker& marker : level.markers) {
    items.push_back({BakedKind::marker, marker.name, marker.class_name, marker.pose});
    add_properties(marker.properties);
  }
  for (const std::string& name : level.material_names) items.push_back({BakedKind::material, name});
  for (const std::string& name : level.object_names) {
    items.push_back({BakedKind::data, name, object_name_class});
  }
  for (const std::string& text : level.warnings) {
    items.push_back({BakedKind::data, text, warning_class});
  }
  items.insert(items.end(), more.begin(), more.end());
  return baked_bytes(items);
}

std::string checked_name(std::string_view name) {
  if (name.size() > max_name_bytes)
    fail("a name is longer than the limit of {} bytes", max_name_bytes);
  return convert_to_utf8(std::string(name));
}

// A file that a game baked itself may have several solids, with poses and without object data.
// The item's convex solids go into `solids`, since their surfaces must follow all other triangles.
void append_mesh(LevelMesh& mesh, std::vector<NamedSolid>& solids, const BakedItem3& item,
                 const Pose3& pose) {
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  const auto& [x, y, z, w] = pose.rotation;
  const bool is_in_place = pose.position == Vec3{} && x == 0 && y == 0 && z == 0;
  mesh.baked =
      first == 0 && solids.empty() && is_in_place ? std::optional(item.shape) : std::nullopt;
  mesh.vertices.insert(mesh.vertices.end(), item.mesh.vertices.begin(), item.mesh.vertices.end());
  for (std::size_t i = first; !is_in_place && i < mesh.vertices.size(); ++i) {
    mesh.vertices[i] = checked_point(pose.rotation * mesh.vertices[i] + pose.position);
  }
  if (first == 0) mesh.triangles.reserve(item.mesh.triangles.size());
  for (const auto& [a, b, c] : item.mesh.triangles) {
    mesh.triangles.push_back({first + a, first + b, first + c});
  }
  mesh.materials.insert(mesh.materials.end(), item.mesh.materials.begin(),
                        item.mesh.materials.end());
  mesh.materials.resize(mesh.triangles.size());
  std::size_t at = 0;
  for (const Shape3& solid : item.solids) {
    ObjectRun names = {};
    if (at + sizeof names <= item.data.size())
      std::memcpy(names.data(), &item.data[at], sizeof names);
    solids.push_back({is_in_place ? solid : solid.placed(pose), names[0], names[1]});
    at += sizeof names;
  }
  for (; at + sizeof(ObjectRun) <= item.data.size(); at += sizeof(ObjectRun)) {
    ObjectRun run;
    std::memcpy(run.data(), &item.data[at], sizeof run);
    if (run[1] > mesh.triangles.size() - mesh.objects.size())
      fail("it has more objects than triangles");
    mesh.objects.insert(mesh.objects.end(), run[1], run[0]);
  }
  mesh.objects.resize(mesh.triangles.size());
}

void check_names(std::vector<std::string>& names, const std::vector<std::uint32_t>& used,
                 std::string_view what) {
  if (names.empty() && !used.empty()) names.emplace_back();
  for (const std::uint32_t number : used) {
    if (number >= names.size()) fail("{} {} has no name", what, number);
  }
}

Level3 level_as_baked(std::string_view bytes) {
  Level3 level;
  std::vector<NamedSolid> level_solids;
  Budget drawn(max_solid_triangles, "triangles to draw convex solids");
  std::vector<LevelProperty>* properties = nullptr;  // Those of the last part, trigger or marker.
  visit_baked<3>(bytes, [&](const BakedItem3& item) {
    if (item.kind == BakedKind::solid) {
      append_mesh(level.mesh, level_solids, item, item.pose);
    } else if (item.kind == BakedKind::part || item.kind == BakedKind::trigger) {
      std::vector<LevelPart>& parts = item.kind == BakedKind::part ? level.parts : level.triggers;
      parts.push_back({checked_name(item.name), item.pose, {}, checked_name(item.class_name)});
      std::vector<NamedSolid> solids;
      append_mesh(parts.back().mesh, solids, item, {});
      for (const NamedSolid& solid : solids) append_solid(parts.back().mesh, solid, drawn);
      properties = &parts.back().properties;
    } else if (item.kind == BakedKind::marker) {
      level.markers.push_back({checked_name(item.name), item.pose, checked_name(item.class_name)});
      properties = &level.markers.back().properties;
    } else if (item.kind == BakedKind::material) {
      level.material_names.push_back(checked_name(item.name));
    } else if (item.class_name == object_name_class) {
      level.object_names.push_back(checked_name(item.name));
    } else if (item.class_name == warning_class) {
      level.warnings.push_back(printable(convert_to_utf8(std::string(item.name))));
    } else if (item.class_name == property_class && properties != nullptr) {
      const std::string value(reinterpret_cast<const char*>(item.data.data()), item.data.size());
      properties->push_back({checked_name(item.name), convert_to_utf8(value)});
    }
  });
  for (const NamedSolid& solid : level_solids) append_solid(level.mesh, solid, drawn);
  const auto check = [&](const LevelMesh& mesh) {
    check_names(level.object_names, mesh.objects, "object");
    check_names(level.material_names, mesh.materials, "material");
  };
  check(level.mesh);
  for (const LevelPart& part : level.parts) check(part.mesh);
  for (const LevelPart& trigger : level.triggers) check(trigger.mesh);
  return level;
}

// Applies `LevelOptions` to a baked level by reading it again, like a file with no node hierarchy.
class LevelRebuilder {
 public:
  LevelRebuilder(const Level3& level, const LevelOptions& options)
      : level_(level), builder_(options) {
    for (const std::string& name : level.object_names)
      actions_.push_back(builder_.action_for(name));
  }

  Level3 read() && {
    add(level_.mesh, LevelBuilder::no_part, {});
    for (const LevelPart& part : level_.parts) add_part(part, &LevelBuilder::add_part);
    for (const LevelPart& trigger : level_.triggers) add_part(trigger, &LevelBuilder::add_trigger);
    for (const std::string& warning : level_.warnings) builder_.warn(warning);
    for (const Marker& marker : level_.markers) {
      if (builder_.action_for(marker.name) == FilterAction::skip) continue;
      Marker& copy = builder_.add_marker(marker.name, placement_at(marker.pose));
      copy.class_name = marker.class_name;
      copy.properties = marker.properties;
    }
    return std::move(builder_).finish();
  }

 private:
  static Affine placement_at(const Pose3& pose) {
    return make_affine(pose.position, pose.rotation, {1, 1, 1});
  }

  void add_part(const LevelPart& part, decltype(&LevelBuilder::add_part) start) {
    if (builder_.action_for(part.name) == FilterAction::skip) return;
    const std::size_t number = (builder_.*start)(part.name, placement_at(part.pose));
    builder_.part(number).class_name = part.class_name;
    builder_.part(number).properties = part.properties;
    add(part.mesh, number, placement_at(part.pose));
  }

  void add(const LevelMesh& mesh, std::size_t own_part, const Affine& placement) {
    std::map<std::uint32_t, std::size_t> part_of_object;
    const auto part_for = [&](std::uint32_t object) {
      if (actions_[object] != FilterAction::separate || own_part != LevelBuilder::no_part) {
        return own_part;
      }
      if (!part_of_object.contains(object)) {
        part_of_object[object] = builder_.add_part(level_.object_names[object], {});
      }
      return part_of_object[object];
    };
    const auto object_of = [&](std::size_t i) {
      return builder_.object(level_.object_names[mesh.objects[i]]);
    };
    const auto material_of = [&](std::size_t i) {
      return builder_.material(level_.material_names[mesh.materials[i]]);
    };
    const std::size_t triangles = mesh.mesh_def().triangles.size();
    for (std::size_t i = 0; i < triangles; ++i) {
      if (actions_[mesh.objects[i]] == FilterAction::skip) continue;
      LevelMesh& to = builder_.mesh(part_for(mesh.objects[i]));
      to.triangles.push_back(mesh.triangles[i]);
      to.objects.push_back(object_of(i));
      to.materials.push_back(material_of(i));
    }
    const double scale = builder_.options().scale;
    for (const LevelSolid& solid : mesh.solids) {
      const std::size_t i = solid.first_triangle;
      if (actions_[mesh.objects[i]] == FilterAction::skip) continue;
      const std::size_t part = part_for(mesh.objects[i]);
      const Pose3 pose = rigid_part(builder_.to_mesh(part, placement));
      builder_.add_solid(part, {solid.shape.scaled({scale, scale, scale}).placed(pose),
                                object_of(i), material_of(i)});
    }
    const auto remap_vertices = [&](std::size_t part) {
      const Affine to_mesh = builder_.to_mesh(part, placement);
      remapper_.remap(builder_.mesh(part), 0, [&](std::uint32_t index) {
        return checked_point(to_mesh.point(mesh.vertices[index]));
      });
    };
    remap_vertices(own_part);
    for (const auto& [object, part] : part_of_object) remap_vertices(part);
  }

  const Level3& level_;
  LevelBuilder builder_;
  std::vector<FilterAction> actions_;  // By object.
  VertexRemapper remapper_;
};

}  // namespace

int baked_dimensions_of(const std::filesystem::path& file) {
  const auto answer =
      catch_errors<int>(file, [&] { return baked_dimensions(bytes_of(read_file(file, 8))); });
  return answer ? *answer : 0;
}

Level3 read_baked_level(std::string_view bytes, const LevelOptions& options) {
  if (baked_dimensions(bytes_of(bytes)) == 2) fail("this is a baked 2D map, not a 3D level");
  Level3 level = level_as_baked(bytes);
  const bool is_as_baked = options.scale == 1 && options.up == UpAxis::y && options.skip.empty() &&
                           options.separate.empty();
  if (is_as_baked) return level;
  return LevelRebuilder(level, options).read();
}

}  // namespace loaders

Loaded<std::vector<std::byte>> bake_level(const std::filesystem::path& file,
                                          const LevelOptions& options,
                                          std::span<const BakedItem3> more) {
  const Loaded<Level3> level = load_level(file, options);
  if (!level) return level.error();
  return loaders::catch_errors<std::vector<std::byte>>(
      file, [&] { return loaders::bake_items_of(*level, more); });
}

}  // namespace surefoot
