// A scene is read in three passes: place every node, pair the proxies with their art, and build
// what blocks.
#include "gltf/scene.hpp"

#include <algorithm>

#include "gltf/node_geometry.hpp"
#include "gltf/proxies.hpp"

namespace surefoot::loaders::gltf {
namespace {

template <class Work>
void at_node(int node, const Work& work) {
  with_context(fmt::format("nodes[{}]", node), work);
}

bool has_effect(const NameHint* hint, HintEffect effect) {
  return hint != nullptr && hint->effect == effect;
}

// Lists the nodes that may have geometry, and adds the level's parts, triggers and markers.
class SceneWalk {
 public:
  SceneWalk(const Document& document, const ScenePlan& plan, LevelBuilder& level)
      : model_(document.model), physics_(document.physics.nodes), plan_(plan), level_(level) {
    for (const auto& [node, physics] : physics_) {
      trigger_members_.insert(physics.trigger_nodes.begin(), physics.trigger_nodes.end());
      if (physics.trigger && physics.trigger->kind == Geometry::Kind::node) {
        trigger_meshes_.insert(physics.trigger->index);
      }
    }
  }

  std::vector<PlacedNode> run() && {
    path_.push_back({plan_.roots, {}});
    while (!path_.empty()) {
      Siblings& siblings = path_.back();
      if (siblings.rest.empty()) {
        path_.pop_back();
        continue;
      }
      const int node = siblings.rest.front();
      siblings.rest = siblings.rest.subspan(1);
      at_node(node, [&] { visit(node, siblings.inherited); });
    }
    return std::move(placed_);
  }

 private:
  struct Siblings {
    std::span<const int> rest;
    PlacedNode inherited;
  };

  void visit(int index, PlacedNode placed) {
    const tinygltf::Node& node = model_.nodes[index];
    const NodePlan& plan = plan_.nodes[index];
    placed.node = index;
    placed.placement = placed.placement * local_transform(node);
    placed.has_triangles = plan.own_triangles > 0;
    if (!plan.name.empty()) placed.name = plan.name;
    if (!level_.options().ignore_name_hints) read_hint(placed);

    const bool is_removed = has_effect(placed.hint, HintEffect::no_subtree);
    if (!is_removed && plan.totals.triangles == 0 && node.mesh < 0 && !plan.name.empty()) {
      level_.add_marker(plan.name, placed.placement);
      if (placed.hint != nullptr && placed.hint->is_proxy && !physics_.contains(index)) {
        level_.warn(fmt::format("{} is named as a collider but has no mesh, so it blocks nothing",
                                in_quotes(plan.name)));
      }
    }
    if (plan.totals.triangles > 0 || !physics_.empty()) {
      if (plan.action == FilterAction::separate)
        placed.part = level_.add_part(plan.name, placed.placement);
      if (!is_removed) read_physics(placed);
      placed_.push_back(placed);
      placed.parent = placed_.size() - 1;
    }
    // A hint on a group is for its meshes. A hint on a mesh is for that mesh alone.
    if (node.mesh >= 0 && !is_removed) placed.hint = nullptr;
    placed.physics = nullptr;
    path_.push_back({plan.children, placed});
  }

  void read_hint(PlacedNode& placed) const {
    if (has_effect(placed.hint, HintEffect::no_subtree)) return;
    const tinygltf::Node& node = model_.nodes[placed.node];
    const std::string_view mesh_name =
        node.mesh < 0 ? std::string_view() : model_.meshes[node.mesh].name;
    for (const std::string_view name : {std::string_view(node.name), mesh_name}) {
      const NameHint* hint = name.size() > max_name_bytes ? nullptr : find_hint(name);
      if (hint == nullptr) continue;
      placed.hint = hint;
      placed.hinted_name = name;
      return;
    }
  }

  void read_physics(PlacedNode& placed) {
    const auto has_physics = [&](int node) { return physics_.contains(node); };
    placed.is_in_body |= has_physics(placed.node) ||
                         std::ranges::any_of(plan_.nodes[placed.node].children, has_physics);
    placed.is_in_trigger |= trigger_meshes_.contains(placed.node);
    if (!has_physics(placed.node)) return;
    const NodePhysics& physics = physics_.at(placed.node);
    placed.physics = &physics;
    placed.moves |= physics.moves;
    if (!physics.trigger && physics.trigger_nodes.empty()) return;
    placed.is_in_trigger = true;
    if (placed.trigger == PlacedNode::none || !trigger_members_.contains(placed.node)) {
      placed.trigger = level_.add_trigger(placed.name, placed.placement);
    }
  }

  const tinygltf::Model& model_;
  const std::map<int, NodePhysics>& physics_;
  const ScenePlan& plan_;
  LevelBuilder& level_;
  std::set<int> trigger_members_, trigger_meshes_;
  std::vector<Siblings> path_;
  std::vector<PlacedNode> placed_;
};

// Decides what each placed node adds to the level, and records the rule.
class SceneBuilder {
 public:
  SceneBuilder(const Document& document, Buffers& buffers, LevelBuilder& level)
      : model_(document.model),
        level_(level),
        plan_(plan_scene(document, level)),
        nodes_(SceneWalk(document, plan_, level).run()),
        geometry_(model_, plan_, buffers, level),
        // Skipped nodes count, so that skipping the last collider does not make all art block.
        has_colliders_(std::ranges::any_of(document.physics.nodes, [](const auto& entry) {
          return entry.second.collider.has_value();
        })) {}

  void run() {
    const std::vector<Replaced> replaced = find_replaced_art();
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      at_node(nodes_[i].node, [&] {
        if (nodes_[i].physics != nullptr) add_physics(nodes_[i]);
        if (nodes_[i].has_triangles) add_or_leave_out_mesh(nodes_[i], replaced[i]);
      });
    }
    warn_of_doubts();
  }

 private:
  std::vector<Replaced> find_replaced_art() {
    if (has_colliders_ || std::ranges::none_of(nodes_, &PlacedNode::is_proxy)) {
      return std::vector(nodes_.size(), Replaced::no);
    }
    std::vector<Box3> bounds(nodes_.size(), no_bounds);
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      if (!nodes_[i].is_art() && !nodes_[i].is_proxy()) continue;
      at_node(nodes_[i].node, [&] { bounds[i] = geometry_.bounds(nodes_[i]); });
    }
    return pair_proxies(model_, nodes_, std::move(bounds), level_);
  }

  void record(LevelEffect effect, std::string_view reason, const PlacedNode& node, Amount amount) {
    if (amount.triangles + amount.solids == 0) return;
    level_.record(effect, reason, node.name, amount.triangles, amount.solids);
  }

  void add_physics(const PlacedNode& node) {
    const NodePhysics& physics = *node.physics;
    if (physics.collider) {
      record(LevelEffect::blocks,
             fmt::format("a collider of {}{}", physics.extension,
                         node.moves ? ", on a moving body, where it starts" : ""),
             node, geometry_.add(node, *physics.collider, node.part));
    }
    if (physics.trigger) {
      record(LevelEffect::trigger, fmt::format("a trigger of {}", physics.extension), node,
             geometry_.add(node, *physics.trigger, node.trigger));
    }
  }

  void add_or_leave_out_mesh(const PlacedNode& node, Replaced replaced) {
    const auto leave_out = [&](std::string_view reason) {
      const auto triangles = static_cast<std::uint64_t>(plan_.nodes[node.node].own_triangles);
      record(LevelEffect::left_out, reason, node, {triangles});
    };
    if (node.physics != nullptr && node.physics->collider)
      return leave_out("replaced by its collider");
    if (node.is_in_trigger && (node.hint == nullptr || node.physics != nullptr)) {
      return leave_out("it shows a trigger");
    }
    if (node.hint != nullptr) {
      const std::string reason = fmt::format("named {}", node.hint->text);
      if (node.hint->effect >= HintEffect::no_mesh) return leave_out(reason);
      if (!node.hint->is_proxy && marked_ == nullptr) marked_ = &node;
      return record(LevelEffect::blocks, reason, node, geometry_.add_mesh(node, node.hint->effect));
    }
    if (has_colliders_) {
      if (!node.is_in_body && without_collider_ == nullptr) without_collider_ = &node;
      return leave_out("a mesh with no collider, in a file that has colliders");
    }
    if (replaced == Replaced::by_name) return leave_out("replaced by the proxy of its name");
    if (replaced == Replaced::by_place) return leave_out("replaced by a proxy in the same place");
    if (unmarked_ == nullptr && node.part == LevelBuilder::no_part) unmarked_ = &node;
    record(LevelEffect::blocks, "a mesh with no hint or collider", node,
           geometry_.add_mesh(node, HintEffect::triangles));
  }

  void warn_of_doubts() {
    if (without_collider_ != nullptr) {
      level_.warn(
          fmt::format("the file has colliders, so meshes without one, such as {}, block "
                      "nothing; with `ignore_physics` every mesh blocks",
                      in_quotes(without_collider_->name)));
    }
    if (unmarked_ == nullptr) return;
    if (marked_ != nullptr) {
      level_.warn(
          fmt::format("{} is named to collide, but meshes with no hint, such as {}, block "
                      "too, unlike in Godot; `skip` leaves them out",
                      in_quotes(marked_->hinted_name), in_quotes(unmarked_->name)));
    }
    if (std::ranges::any_of(nodes_, &PlacedNode::is_in_trigger)) {
      level_.warn(fmt::format("the file has triggers but no colliders, so meshes such as {} block",
                              in_quotes(unmarked_->name)));
    }
  }

  const tinygltf::Model& model_;
  LevelBuilder& level_;
  ScenePlan plan_;
  std::vector<PlacedNode> nodes_;
  NodeGeometry geometry_;
  bool has_colliders_;
  // The first node of each kind, for warnings.
  const PlacedNode *marked_ = nullptr, *unmarked_ = nullptr, *without_collider_ = nullptr;
};

}  // namespace

void add_scene(const Document& document, Buffers& buffers, LevelBuilder& level) {
  for (const std::string& warning : document.physics.warnings) level.warn(warning);
  SceneBuilder(document, buffers, level).run();
}

}  // namespace surefoot::loaders::gltf
