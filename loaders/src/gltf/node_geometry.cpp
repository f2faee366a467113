#include "gltf/node_geometry.hpp"

#include "gltf/implicit_shapes.hpp"
#include "gltf/proxies.hpp"

namespace surefoot::loaders::gltf {
namespace {

// The side, in the file's units, of the square that stands for a plane with no end.
constexpr double endless_plane_side = 2000;

void append(const LevelMesh& mesh, const Affine& transform, std::uint32_t object, LevelMesh& to) {
  const auto base = static_cast<std::uint32_t>(to.vertices.size());
  for (const Vec3 vertex : mesh.vertices)
    to.vertices.push_back(checked_point(transform.point(vertex)));
  const bool mirrored = transform.mirrors();
  for (const auto& [a, b, c] : mesh.triangles) {
    to.triangles.push_back({base + a, base + (mirrored ? c : b), base + (mirrored ? b : c)});
  }
  to.objects.resize(to.triangles.size(), object);
  to.materials.insert(to.materials.end(), mesh.materials.begin(), mesh.materials.end());
}

void append_points(const LevelMesh& mesh, const Affine& transform, std::vector<Vec3>& to) {
  for (const Vec3 vertex : mesh.vertices) to.push_back(checked_point(transform.point(vertex)));
}

// Draco data may hold more than its accessors declare, and colliders use meshes again, so the
// plan's limits are checked once more.
void count(const LevelMesh& mesh, std::size_t instances, Totals& totals) {
  const auto times = static_cast<double>(instances);
  totals += {.triangles = times * static_cast<double>(mesh.triangles.size()),
             .vertices = times * static_cast<double>(mesh.vertices.size())};
  totals.check_limits();
}

}  // namespace

bool NodeGeometry::is_skinned(int node) const {
  const tinygltf::Node& source = model_.nodes[node];
  const std::vector<tinygltf::Primitive>& primitives = model_.meshes[source.mesh].primitives;
  return source.skin >= 0 && !primitives.empty() && primitives[0].attributes.contains("JOINTS_0");
}

// `node` is -1 for the mesh on its own.
const LevelMesh& NodeGeometry::read(int mesh, int node) {
  MeshPose pose = {model_.meshes[mesh].weights};
  const bool has_weights = node >= 0 && !model_.nodes[node].weights.empty();
  if (has_weights) pose.morph_weights = model_.nodes[node].weights;
  if (node >= 0 && is_skinned(node)) pose.joints = skins_.joints(model_.nodes[node].skin);
  const auto [entry, is_new] =
      meshes_.try_emplace({mesh, has_weights || !pose.joints.empty() ? node : -1});
  if (is_new) entry->second = reader_.read(mesh, pose);
  return entry->second;
}

void NodeGeometry::visit_instances(int node, const Affine& placement, Totals& totals,
                                   const MeshVisitor& visit) {
  const NodePlan& plan = plan_.nodes[node];
  if (plan.own_triangles == 0) return;
  const LevelMesh& mesh = read(model_.nodes[node].mesh, node);
  if (mesh.triangles.empty()) return;
  count(mesh, plan.instances, totals);

  const auto data = [&](const char* attribute, int type) {
    const int index = instance_accessor(model_.nodes[node], attribute);
    return index < 0 ? nullptr : &accessors_.get(index, type);
  };
  const Accessor* moves = data("TRANSLATION", TINYGLTF_TYPE_VEC3);
  const Accessor* turns = data("ROTATION", TINYGLTF_TYPE_VEC4);
  const Accessor* scales = data("SCALE", TINYGLTF_TYPE_VEC3);
  // Only its joints place a skinned mesh.
  const Affine base = is_skinned(node) ? Affine{} : placement;
  for (std::size_t i = 0; i < plan.instances; ++i) {
    visit(mesh, base * make_affine(moves == nullptr ? Vec3{} : moves->vector(i),
                                   turns == nullptr ? Rotation3{} : turns->quaternion(i),
                                   scales == nullptr ? Vec3{1, 1, 1} : scales->vector(i)));
  }
}

// Geometry is in the space of the node that has the collider, so the transform of the node that it
// names does not count. Those of that node's descendants do.
void NodeGeometry::visit_meshes(const Geometry& geometry, const Affine& placement,
                                const MeshVisitor& visit) {
  if (geometry.kind == Geometry::Kind::mesh) {
    const LevelMesh& mesh = read(geometry.index, -1);
    count(mesh, 1, built_);
    if (!mesh.triangles.empty()) visit(mesh, placement);
    return;
  }
  if (plan_.nodes[geometry.index].action == FilterAction::skip) return;
  built_ += {.nodes = plan_.nodes[geometry.index].totals.nodes};
  Totals expected = built_;
  (expected += {.triangles = plan_.nodes[geometry.index].totals.triangles}).check_limits();
  std::vector<std::pair<int, Affine>> open = {{geometry.index, placement}};
  while (!open.empty()) {
    const auto [node, at] = open.back();
    open.pop_back();
    visit_instances(node, at, built_, visit);
    for (const int child : plan_.nodes[node].children) {
      open.emplace_back(child, at * local_transform(model_.nodes[child]));
    }
  }
}

Box3 NodeGeometry::bounds(const PlacedNode& placed) {
  Box3 box = no_bounds;
  visit_instances(placed.node, placed.placement, measured_,
                  [&](const LevelMesh& mesh, const Affine& at) {
                    for (const Vec3 vertex : mesh.vertices) {
                      const Vec3 point = at.point(vertex);
                      box = merged(box, {point, point});
                    }
                  });
  return box;
}

Amount NodeGeometry::add_mesh(const PlacedNode& placed, HintEffect form) {
  Amount amount;
  visit_instances(
      placed.node, placed.placement, built_, [&](const LevelMesh& mesh, const Affine& at) {
        const Affine to_mesh = level_.to_mesh(placed.part, at);
        const std::uint32_t object = level_.object(placed.name);
        if (form == HintEffect::triangles) {
          amount.triangles += mesh.triangles.size();
          return append(mesh, to_mesh, object, level_.mesh(placed.part));
        }
        ++amount.solids;
        std::vector<Vec3> points;
        append_points(mesh, to_mesh, points);
        if (const auto capsule = form == HintEffect::rounded ? fit_capsule(points) : std::nullopt) {
          return level_.add_solid(placed.part, {*capsule, object, mesh.materials[0]});
        }
        level_.add_hull(placed.part, std::move(points), object, mesh.materials[0]);
      });
  return amount;
}

Amount NodeGeometry::add(const PlacedNode& placed, const Geometry& geometry, std::size_t part) {
  // A scale of zero on all axes disables a shape.
  const Affine& at = placed.placement;
  if (at.x == Vec3{} && at.y == Vec3{} && at.z == Vec3{}) return {};
  if (geometry.kind == Geometry::Kind::plane) return add_plane(placed, geometry.size, part);
  if (geometry.index < 0) return add_implicit(placed, geometry, part);

  Amount amount;
  const std::uint32_t object = level_.object(placed.name);
  std::uint32_t material = 0;
  std::vector<Vec3> points;
  visit_meshes(geometry, at, [&](const LevelMesh& mesh, const Affine& to_file) {
    material = mesh.materials[0];
    if (geometry.is_hull) return append_points(mesh, level_.to_mesh(part, to_file), points);
    amount.triangles += mesh.triangles.size();
    append(mesh, level_.to_mesh(part, to_file), object, level_.mesh(part));
  });
  if (points.empty() && amount.triangles == 0) {
    level_.warn(
        fmt::format("the collider or trigger of {} has no triangles", in_quotes(placed.name)));
  }
  if (points.empty()) return amount;
  level_.add_hull(part, std::move(points), object, material);
  return {.solids = 1};
}

Amount NodeGeometry::add_plane(const PlacedNode& placed, Vec3 size, std::size_t part) {
  if (size.x == 0 || size.z == 0) {
    level_.warn(fmt::format("the plane of {} has no end, and was cut to {} units across",
                            in_quotes(placed.name), endless_plane_side));
  }
  const auto half = [](double side, Vec3 axis) {
    return (side > 0 || axis == Vec3{} ? side : endless_plane_side / length(axis)) / 2;
  };
  const double x = half(size.x, placed.placement.x), z = half(size.z, placed.placement.z);
  const std::uint32_t material = level_.material("");
  const LevelMesh square = {{{-x, 0, -z}, {-x, 0, z}, {x, 0, z}, {x, 0, -z}},
                            {{0, 1, 2}, {0, 2, 3}},
                            {},
                            {material, material}};
  append(square, level_.to_mesh(part, placed.placement), level_.object(placed.name),
         level_.mesh(part));
  return {.triangles = 2};
}

Amount NodeGeometry::add_implicit(const PlacedNode& placed, const Geometry& geometry,
                                  std::size_t part) {
  Affine transform = level_.to_mesh(part, placed.placement);
  checked_point(transform.origin);
  // An implicit shape takes only the size of its node's scale, so a cone is not turned over.
  const std::vector<double>& scale = model_.nodes[placed.node].scale;
  if (!scale.empty() && scale[1] < 0) transform.y = -transform.y;

  const std::uint32_t object = level_.object(placed.name), material = level_.material("");
  if (const auto shape = exact_shape(geometry, transform)) {
    level_.add_solid(part, {*shape, object, material});
  } else {
    level_.add_hull(part, surface_points(geometry, transform), object, material);
  }
  return {.solids = 1};
}

}  // namespace surefoot::loaders::gltf
