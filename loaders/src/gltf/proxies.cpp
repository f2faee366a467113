#include "gltf/proxies.hpp"

#include <algorithm>

namespace surefoot::loaders::gltf {
namespace {

constexpr std::uint64_t max_comparisons = 200'000'000;

// The least share of `a`'s side that lies within `b`, over the three axes. Negative if they are
// apart. Both boxes are padded a little, so that flat meshes compare too.
double share_within(const Box3& a, const Box3& b) {
  const Vec3 size = a.max - a.min;
  const double pad = 0.02 * std::max({size.x, size.y, size.z, 1e-9});
  double share = 1;
  for (int i = 0; i < 3; ++i) {
    const double overlap = std::min(a.max[i], b.max[i]) - std::max(a.min[i], b.min[i]);
    share = std::min(share, (overlap + 2 * pad) / (size[i] + 2 * pad));
  }
  return share;
}

bool fill_same_space(const Box3& a, const Box3& b) {
  return share_within(a, b) >= 0.5 && share_within(b, a) >= 0.5;
}

// In lower case, and without a level of detail such as "_LOD0".
std::string key_of(std::string_view name) {
  std::string key(name);
  for (char& c : key) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c + ('a' - 'A')) : c;
  if (key.size() > 5 && key.compare(key.size() - 5, 4, "_lod") == 0) key.resize(key.size() - 5);
  return key;
}

class Pairing {
 public:
  Pairing(const tinygltf::Model& model, std::span<PlacedNode> nodes, std::vector<Box3> bounds,
          LevelBuilder& level)
      : nodes_(nodes), bounds_(std::move(bounds)), replaced_(nodes.size()), level_(level) {
    // A node with no mesh stands for all the art below it.
    std::vector<Box3> art_below(nodes.size(), no_bounds);
    for (std::size_t i = nodes.size(); i-- > 0;) {
      if (nodes[i].is_art()) art_below[i] = merged(art_below[i], bounds_[i]);
      if (art_below[i].min.x > art_below[i].max.x) continue;
      const std::size_t parent = nodes[i].parent;
      Box3& above = parent == PlacedNode::none ? all_art_ : art_below[parent];
      above = merged(above, art_below[i]);
      if (nodes[i].hint != nullptr) continue;
      if (!nodes[i].has_triangles) bounds_[i] = art_below[i];
      const tinygltf::Node& node = model.nodes[nodes[i].node];
      by_node_name_[key_of(node.name)].push_back(i);
      if (!nodes[i].is_art()) continue;
      by_mesh_name_[key_of(model.meshes[node.mesh].name.substr(0, max_name_bytes))].push_back(i);
      art_.push_back(i);
    }
  }

  std::vector<Replaced> run() && {
    std::vector<std::size_t> unpaired;
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      if (nodes_[i].is_proxy() && !pair_by_name(i)) unpaired.push_back(i);
    }
    std::erase_if(unpaired, [&](std::size_t proxy) { return pair_by_place(proxy); });
    const bool covers_all = proxies_cover_all_art(unpaired);
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      const std::size_t parent = nodes_[i].parent;
      if (replaced_[i] != Replaced::no) continue;
      if (parent != PlacedNode::none && !nodes_[parent].has_triangles)
        replaced_[i] = replaced_[parent];
      if (covers_all && replaced_[i] == Replaced::no && nodes_[i].is_art())
        replaced_[i] = Replaced::by_place;
    }
    const auto first_art = [&](Replaced how) {
      return std::ranges::find_if(art_.rbegin(), art_.rend(),
                                  [&](std::size_t i) { return replaced_[i] == how; });
    };
    if (const auto art = first_art(Replaced::by_place); art != art_.rend()) {
      level_.warn(fmt::format(
          "meshes such as {} were left out because a proxy of another name fills the same space; "
          "to keep one, end its name with -col",
          in_quotes(nodes_[*art].name)));
    }
    if (const auto art = first_art(Replaced::no); art != art_.rend() && !unpaired.empty()) {
      level_.warn(fmt::format(
          "no art was found for the proxy {}, so meshes such as {} still block; `skip` leaves "
          "them out",
          in_quotes(nodes_[unpaired[0]].hinted_name), in_quotes(nodes_[*art].name)));
    }
    return std::move(replaced_);
  }

 private:
  using Index = std::map<std::string, std::vector<std::size_t>>;

  void pair(std::size_t proxy, std::size_t art, Replaced how) {
    if (replaced_[art] == Replaced::no) replaced_[art] = how;
    if (nodes_[art].part != LevelBuilder::no_part) nodes_[proxy].part = nodes_[art].part;
  }

  bool pair_by_name(std::size_t proxy) {
    for (const std::string& name : art_names(nodes_[proxy].hinted_name)) {
      for (const Index* index : {&by_node_name_, &by_mesh_name_}) {
        const auto found = index->find(key_of(name));
        if (found != index->end() && pair_among(proxy, found->second)) return true;
      }
    }
    return false;
  }

  // Copies of a model share its names, and a proxy stands only for the copy that it lies in most.
  bool pair_among(std::size_t proxy, const std::vector<std::size_t>& candidates) {
    comparisons_.spend(2 * candidates.size());
    const auto share = [&](std::size_t art) { return share_within(bounds_[proxy], bounds_[art]); };
    const double best = candidates.size() == 1 ? 1 : share(std::ranges::max(candidates, {}, share));
    for (const std::size_t art : candidates) {
      if (candidates.size() == 1 || share(art) >= std::max(0.9 * best, 0.0)) {
        pair(proxy, art, Replaced::by_name);
      }
    }
    return best >= 0;
  }

  bool pair_by_place(std::size_t proxy) {
    const std::size_t parent = nodes_[proxy].parent;
    if (parent != PlacedNode::none && nodes_[parent].is_art() &&
        share_within(bounds_[proxy], bounds_[parent]) >= 0.5) {
      pair(proxy, parent, Replaced::by_place);
      return true;
    }
    comparisons_.spend(art_.size());
    bool any = false;
    for (const std::size_t art : art_) {
      if (!fill_same_space(bounds_[proxy], bounds_[art])) continue;
      pair(proxy, art, Replaced::by_place);
      any = true;
    }
    return any;
  }

  // A model's art is often many meshes, for which one proxy or a few stand together. In Unreal,
  // though, a mesh without a proxy of its own collides.
  bool proxies_cover_all_art(const std::vector<std::size_t>& unpaired) const {
    if (art_.empty()) return false;
    Box3 together = no_bounds;
    for (const std::size_t proxy : unpaired) together = merged(together, bounds_[proxy]);
    if (!unpaired.empty() && fill_same_space(together, all_art_)) return true;
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      if (!nodes_[i].is_proxy() || nodes_[i].hint->text.starts_with('U')) continue;
      if (fill_same_space(bounds_[i], all_art_)) return true;
    }
    return false;
  }

  std::span<PlacedNode> nodes_;
  std::vector<Box3> bounds_;
  std::vector<Replaced> replaced_;
  LevelBuilder& level_;
  Index by_node_name_, by_mesh_name_;
  std::vector<std::size_t> art_;  // From the last to the first.
  Box3 all_art_ = no_bounds;
  Budget comparisons_{max_comparisons, "comparisons of proxies with art"};
};

}  // namespace

std::vector<Replaced> pair_proxies(const tinygltf::Model& model, std::span<PlacedNode> nodes,
                                   std::vector<Box3> bounds, LevelBuilder& level) {
  return Pairing(model, nodes, std::move(bounds), level).run();
}

}  // namespace surefoot::loaders::gltf
