#include "gltf/plan.hpp"

#include "gltf/meshes.hpp"

namespace surefoot::loaders::gltf {
namespace {

std::size_t count_instances(const tinygltf::Model& model, const tinygltf::Node& node) {
  std::optional<std::size_t> instances;
  for (const char* attribute : {"TRANSLATION", "ROTATION", "SCALE"}) {
    const int accessor = instance_accessor(node, attribute);
    if (accessor < 0) continue;
    const std::size_t count = model.accessors[accessor].count;
    if (instances && *instances != count) {
      fail("the accessors of its instances have different counts: {} and {}", *instances, count);
    }
    instances = count;
  }
  return instances.value_or(1);
}

// The totals here are each node's own, without its children's.
std::vector<NodePlan> plan_nodes(const tinygltf::Model& model, LevelBuilder& level) {
  std::vector<MeshSize> sizes;
  sizes.reserve(model.meshes.size());
  for (const tinygltf::Mesh& mesh : model.meshes) sizes.push_back(claimed_size(model, mesh));

  std::vector<NodePlan> plans(model.nodes.size());
  for (std::size_t i = 0; i < plans.size(); ++i) {
    const tinygltf::Node& node = model.nodes[i];
    NodePlan& plan = plans[i];
    plan.name = node.name.empty() && node.mesh >= 0 ? model.meshes[node.mesh].name : node.name;
    plan.children = node.children;
    with_context(fmt::format("nodes[{}]", i), [&] {
      plan.action = level.action_for(plan.name);
      plan.instances = count_instances(model, node);
    });
    if (plan.action == FilterAction::skip) continue;
    const MeshSize size = node.mesh < 0 ? MeshSize{} : sizes[node.mesh];
    const auto instances = static_cast<double>(plan.instances);
    plan.totals = {.nodes = std::max(instances, 1.0),
                   .triangles = instances * static_cast<double>(size.triangles),
                   .vertices = instances * static_cast<double>(size.vertices),
                   .name_bytes = static_cast<double>(plan.name.size())};
  }
  return plans;
}

// Adds children's totals to their parents', depth first. Recursion could overflow the stack.
void sum_subtrees(std::vector<NodePlan>& plans) {
  enum class State : std::uint8_t { unseen, open, done };
  std::vector<State> states(plans.size(), State::unseen);
  std::vector<std::pair<int, std::size_t>> path;  // A node, and how many children are summed.
  for (int start = 0; start < std::ssize(plans); ++start) {
    if (states[start] == State::unseen) path.emplace_back(start, 0);
    while (!path.empty()) {
      const auto [node, summed] = path.back();
      const std::vector<int>& children = plans[node].children;
      states[node] = summed == children.size() ? State::done : State::open;
      if (states[node] == State::done) {
        path.pop_back();
        continue;
      }
      const int child = children[summed];
      if (states[child] == State::open) {
        fail("nodes[{}].children[{}]: a cycle: node {} is its own ancestor", node, summed, child);
      }
      if (states[child] == State::unseen) {
        path.emplace_back(child, 0);
        continue;
      }
      if (plans[node].action != FilterAction::skip) plans[node].totals += plans[child].totals;
      ++path.back().second;
    }
  }
}

// The default scene, or else the first, or else every node without a parent.
std::vector<int> find_roots(const tinygltf::Model& model) {
  if (!model.scenes.empty()) return model.scenes[std::max(model.defaultScene, 0)].nodes;
  std::vector<bool> has_parent(model.nodes.size());
  for (const tinygltf::Node& node : model.nodes) {
    for (const int child : node.children) has_parent[child] = true;
  }
  std::vector<int> roots;
  for (int node = 0; node < std::ssize(model.nodes); ++node) {
    if (!has_parent[node]) roots.push_back(node);
  }
  return roots;
}

}  // namespace

Totals& Totals::operator+=(const Totals& more) {
  nodes += more.nodes;
  triangles += more.triangles;
  vertices += more.vertices;
  name_bytes += more.name_bytes;
  return *this;
}

void Totals::check_limits() const {
  const auto check = [](double total, std::size_t limit, const char* what) {
    if (total > static_cast<double>(limit)) {
      fail("with every instance, the scene has more {} than the limit of {}", what, limit);
    }
  };
  check(triangles, max_level_triangles, "triangles");
  check(vertices, max_level_vertices, "vertices");
  check(nodes, max_level_nodes, "nodes");
  check(name_bytes, max_copied_name_bytes, "bytes of names");
}

ScenePlan plan_scene(const tinygltf::Model& model, LevelBuilder& level) {
  ScenePlan plan = {find_roots(model), plan_nodes(model, level)};
  sum_subtrees(plan.nodes);
  const auto skipped = [&](int node) { return plan.nodes[node].action == FilterAction::skip; };
  std::erase_if(plan.roots, skipped);
  for (NodePlan& node : plan.nodes) std::erase_if(node.children, skipped);

  Totals totals;
  for (const int root : plan.roots) {
    totals += plan.nodes[root].totals;
    with_context(fmt::format("nodes[{}]", root), [&] { totals.check_limits(); });
  }
  return plan;
}

int instance_accessor(const tinygltf::Node& node, const char* attribute) {
  const tinygltf::Value* instancing = find_extension(node.extensions, instancing_extension);
  return instancing == nullptr ? -1 : attribute_in(*instancing, attribute);
}

}  // namespace surefoot::loaders::gltf
