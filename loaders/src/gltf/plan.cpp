#include "gltf/plan.hpp"

#include <algorithm>

#include "gltf/meshes.hpp"
#include "gltf/name_hints.hpp"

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
      // To skip an object is to skip its proxies.
      for (const std::string& art : art_names(level.options().ignore_name_hints ? "" : plan.name)) {
        if (level.action_for(art) == FilterAction::skip) plan.action = FilterAction::skip;
      }
      plan.instances = count_instances(model, node);
    });
    const MeshSize size = node.mesh < 0 ? MeshSize{} : sizes[node.mesh];
    const auto instances = static_cast<double>(plan.instances);
    plan.all_triangles = plan.own_triangles = instances * static_cast<double>(size.triangles);
    if (plan.action == FilterAction::skip) continue;
    plan.totals = {.nodes = std::max(instances, 1.0),
                   .triangles = plan.own_triangles,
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
      plans[node].all_triangles += plans[child].all_triangles;
      ++path.back().second;
    }
  }
}

std::vector<int> parentless_nodes(const tinygltf::Model& model) {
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

// The default scene, or else the first, or else every node without a parent.
std::vector<int> find_roots(const tinygltf::Model& model) {
  if (model.scenes.empty()) return parentless_nodes(model);
  return model.scenes[std::max(model.defaultScene, 0)].nodes;
}

void record_left_out(const NodePlan& node, std::string_view reason, LevelBuilder& level) {
  if (node.all_triangles == 0) return;
  level.record(LevelEffect::left_out, reason, node.name,
               static_cast<std::uint64_t>(std::min(node.all_triangles, 1e12)));
}

// Call this before skipped nodes are removed from the plan.
void report_unused_nodes(const Document& document, const ScenePlan& plan, LevelBuilder& level) {
  std::vector<bool> is_used(plan.nodes.size());
  for (std::vector<int> open = plan.roots; !open.empty();) {
    const int index = open.back();
    open.pop_back();
    if (is_used[index]) continue;
    is_used[index] = true;
    const NodePlan& node = plan.nodes[index];
    if (node.action == FilterAction::skip) {
      record_left_out(node, "named in `skip`", level);
    } else {
      open.insert(open.end(), node.children.rbegin(), node.children.rend());
    }
  }
  for (const auto& [index, physics] : document.physics.nodes) {
    for (const std::optional<Geometry>& geometry : {physics.collider, physics.trigger}) {
      if (geometry && geometry->kind == Geometry::Kind::node) is_used[geometry->index] = true;
    }
  }

  const auto has_triangles = [&](int node) { return plan.nodes[node].all_triangles > 0; };
  const bool is_empty = std::ranges::none_of(plan.roots, has_triangles);
  for (const int root : parentless_nodes(document.model)) {
    if (is_used[root] || !has_triangles(root)) continue;
    if (!is_empty) {
      record_left_out(plan.nodes[root], "not in the default scene", level);
      continue;
    }
    const std::vector<tinygltf::Scene>& scenes = document.model.scenes;
    const auto other = std::ranges::find_if(scenes, [&](const tinygltf::Scene& scene) {
      return std::ranges::any_of(scene.nodes, has_triangles);
    });
    return level.warn(
        other == scenes.end()
            ? fmt::format(
                  "the default scene has no triangles, but nodes[{}], which is in no scene, has",
                  root)
            : fmt::format("the default scene has no triangles, but scene {} ({}) has; make that "
                          "the default",
                          other - scenes.begin(), in_quotes(other->name)));
  }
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

ScenePlan plan_scene(const Document& document, LevelBuilder& level) {
  const tinygltf::Model& model = document.model;
  ScenePlan plan = {find_roots(model), plan_nodes(model, level)};
  sum_subtrees(plan.nodes);
  report_unused_nodes(document, plan, level);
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
