#include "gltf/scene.hpp"

#include "gltf/meshes.hpp"
#include "gltf/plan.hpp"

namespace surefoot::loaders::gltf {
namespace {

Vec3 vector_at(const std::vector<double>& numbers, std::size_t at, Vec3 absent = {}) {
  return numbers.empty() ? absent : Vec3{numbers[at], numbers[at + 1], numbers[at + 2]};
}

Affine local_transform(const tinygltf::Node& node) {
  if (const std::vector<double>& m = node.matrix; !m.empty()) {
    if (m[3] != 0 || m[7] != 0 || m[11] != 0) {
      fail("the matrix's last row is not 0 0 0 1; glTF stores it column by column");
    }
    return {vector_at(m, 0), vector_at(m, 4), vector_at(m, 8), vector_at(m, 12)};
  }
  const std::vector<double>& q = node.rotation;
  return make_affine(vector_at(node.translation, 0),
                     q.empty() ? Rotation3{} : Rotation3{q[0], q[1], q[2], q[3]},
                     vector_at(node.scale, 0, {1, 1, 1}));
}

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

class SceneWalk {
 public:
  SceneWalk(const tinygltf::Model& model, Buffers& buffers, LevelBuilder& level)
      : model_(model),
        level_(level),
        plan_(plan_scene(model, level)),
        accessors_(model, buffers),
        reader_(model, buffers, accessors_, level) {}

  void run() {
    path_.push_back({plan_.roots, {}});
    while (!path_.empty()) {
      Siblings& siblings = path_.back();
      if (siblings.rest.empty()) {
        path_.pop_back();
        continue;
      }
      const int node = siblings.rest.front();
      siblings.rest = siblings.rest.subspan(1);
      with_context(fmt::format("nodes[{}]", node), [&] { visit(node, siblings.context); });
    }
  }

 private:
  // What children inherit from their parent.
  struct Context {
    Affine placement = {};
    std::size_t part = LevelBuilder::no_part;
    std::string_view name = {};
  };

  struct Siblings {
    std::span<const int> rest;
    Context context;
  };

  void visit(int index, Context context) {
    const tinygltf::Node& node = model_.nodes[index];
    const NodePlan& plan = plan_.nodes[index];
    context.placement = context.placement * local_transform(node);
    if (!plan.name.empty()) context.name = plan.name;

    if (plan.totals.triangles > 0) {
      if (plan.action == FilterAction::separate)
        context.part = level_.add_part(plan.name, context.placement);
      if (node.mesh >= 0 && plan.instances > 0) add_instances(node, plan.instances, context);
    } else if (node.mesh < 0 && !plan.name.empty()) {
      level_.add_marker(plan.name, context.placement);
    }
    path_.push_back({plan.children, context});
  }

  const Accessor* instance_data(const tinygltf::Node& node, const char* attribute, int type) {
    const int index = instance_accessor(node, attribute);
    return index < 0 ? nullptr : &accessors_.get(index, type);
  }

  void add_instances(const tinygltf::Node& node, std::size_t instances, const Context& context) {
    auto found = meshes_.find(node.mesh);
    if (found == meshes_.end()) found = meshes_.emplace(node.mesh, reader_.read(node.mesh)).first;
    const LevelMesh& mesh = found->second;
    if (mesh.triangles.empty()) return;

    // Draco data may hold more than its accessors declare, so the limits are checked again.
    built_ +=
        {.triangles = static_cast<double>(instances) * static_cast<double>(mesh.triangles.size()),
         .vertices = static_cast<double>(instances) * static_cast<double>(mesh.vertices.size())};
    built_.check_limits();

    const Accessor* moves = instance_data(node, "TRANSLATION", TINYGLTF_TYPE_VEC3);
    const Accessor* turns = instance_data(node, "ROTATION", TINYGLTF_TYPE_VEC4);
    const Accessor* scales = instance_data(node, "SCALE", TINYGLTF_TYPE_VEC3);
    const Affine to_mesh = level_.to_mesh(context.part, context.placement);
    const std::uint32_t object = level_.object(context.name);
    for (std::size_t i = 0; i < instances; ++i) {
      const Affine copy = make_affine(moves == nullptr ? Vec3{} : moves->vector(i),
                                      turns == nullptr ? Rotation3{} : turns->quaternion(i),
                                      scales == nullptr ? Vec3{1, 1, 1} : scales->vector(i));
      append(mesh, to_mesh * copy, object, level_.mesh(context.part));
    }
  }

  const tinygltf::Model& model_;
  LevelBuilder& level_;
  ScenePlan plan_;
  Accessors accessors_;
  MeshReader reader_;
  std::map<int, LevelMesh> meshes_;
  std::vector<Siblings> path_;
  Totals built_;
};

}  // namespace

void add_scene(const tinygltf::Model& model, Buffers& buffers, LevelBuilder& level) {
  SceneWalk(model, buffers, level).run();
}

}  // namespace surefoot::loaders::gltf
