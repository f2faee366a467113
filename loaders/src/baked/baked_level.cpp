// Bakes a 3D level, and loads a baked one. A mesh item's `data` holds each triangle's object,
// run-length encoded as pairs of an object index and a count.
#include <cstring>

#include "baked/baked.hpp"
#include "input/io.hpp"
#include "mesh/level_builder.hpp"
#include "mesh/vertex_remapper.hpp"

namespace surefoot {
namespace loaders {
namespace {

constexpr std::string_view object_name_class = "object name";

using ObjectRun = std::array<std::uint32_t, 2>;

std::vector<ObjectRun> runs_of(const std::vector<std::uint32_t>& objects) {
  std::vector<ObjectRun> runs;
  for (const std::uint32_t object : objects) {
    if (runs.empty() || runs.back()[0] != object) runs.push_back({object, 0});
    ++runs.back()[1];
  }
  return runs;
}

std::vector<std::byte> bake_items_of(const Level3& level) {
  std::vector<BakedItem3> items;
  std::vector<std::vector<ObjectRun>> runs;
  const auto add_mesh = [&](BakedItem3 item, const LevelMesh& mesh) {
    item.mesh = {mesh.vertices, mesh.triangles, mesh.materials};
    item.data = std::as_bytes(std::span(runs.emplace_back(runs_of(mesh.objects))));
    items.push_back(std::move(item));
  };
  if (!level.mesh.triangles.empty()) add_mesh({BakedKind::solid}, level.mesh);
  for (const LevelPart& part : level.parts) {
    add_mesh({BakedKind::part, part.name, {}, part.pose}, part.mesh);
  }
  for (const Marker& marker : level.markers) {
    items.push_back({BakedKind::marker, marker.name, {}, marker.pose});
  }
  for (const std::string& name : level.material_names) items.push_back({BakedKind::material, name});
  for (const std::string& name : level.object_names) {
    items.push_back({BakedKind::data, name, object_name_class});
  }
  return baked_bytes(items);
}

std::string checked_name(std::string_view name) {
  if (name.size() > max_name_bytes)
    fail("a name is longer than the limit of {} bytes", max_name_bytes);
  return convert_to_utf8(std::string(name));
}

// A file that a game baked itself may have several solids, with poses and without object data.
void append_mesh(LevelMesh& mesh, const BakedItem3& item, const Pose3& pose) {
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  const auto& [x, y, z, w] = pose.rotation;
  const bool is_in_place = pose.position == Vec3{} && x == 0 && y == 0 && z == 0;
  mesh.baked = first == 0 && is_in_place ? std::optional(item.shape) : std::nullopt;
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
  for (std::size_t at = 0; at + sizeof(ObjectRun) <= item.data.size(); at += sizeof(ObjectRun)) {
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
  visit_baked<3>(bytes, [&](const BakedItem3& item) {
    if (item.kind == BakedKind::solid) {
      append_mesh(level.mesh, item, item.pose);
    } else if (item.kind == BakedKind::part) {
      level.parts.push_back({checked_name(item.name), item.pose, {}});
      append_mesh(level.parts.back().mesh, item, {});
    } else if (item.kind == BakedKind::marker) {
      level.markers.push_back({checked_name(item.name), item.pose});
    } else if (item.kind == BakedKind::material) {
      level.material_names.push_back(checked_name(item.name));
    } else if (item.class_name == object_name_class) {
      level.object_names.push_back(checked_name(item.name));
    }
  });
  const auto check = [&](const LevelMesh& mesh) {
    check_names(level.object_names, mesh.objects, "object");
    check_names(level.material_names, mesh.materials, "material");
  };
  check(level.mesh);
  for (const LevelPart& part : level.parts) check(part.mesh);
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
    for (const LevelPart& part : level_.parts) {
      if (builder_.action_for(part.name) == FilterAction::skip) continue;
      add(part.mesh, builder_.add_part(part.name, placement_at(part.pose)),
          placement_at(part.pose));
    }
    for (const Marker& marker : level_.markers) {
      if (builder_.action_for(marker.name) == FilterAction::skip) continue;
      builder_.add_marker(marker.name, placement_at(marker.pose));
    }
    return std::move(builder_).finish();
  }

 private:
  static Affine placement_at(const Pose3& pose) {
    return make_affine(pose.position, pose.rotation, {1, 1, 1});
  }

  void add(const LevelMesh& mesh, std::size_t own_part, const Affine& placement) {
    std::map<std::uint32_t, std::size_t> part_of_object;
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
      const std::uint32_t object = mesh.objects[i];
      const std::string& name = level_.object_names[object];
      if (actions_[object] == FilterAction::skip) continue;
      const bool is_separate =
          actions_[object] == FilterAction::separate && own_part == LevelBuilder::no_part;
      if (is_separate && !part_of_object.contains(object)) {
        part_of_object[object] = builder_.add_part(name, {});
      }
      LevelMesh& to = builder_.mesh(is_separate ? part_of_object[object] : own_part);
      to.triangles.push_back(mesh.triangles[i]);
      to.objects.push_back(builder_.object(name));
      to.materials.push_back(builder_.material(level_.material_names[mesh.materials[i]]));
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
                                          const LevelOptions& options) {
  const Loaded<Level3> level = load_level(file, options);
  if (!level) return level.error();
  return loaders::catch_errors<std::vector<std::byte>>(
      file, [&] { return loaders::bake_items_of(*level); });
}

}  // namespace surefoot
