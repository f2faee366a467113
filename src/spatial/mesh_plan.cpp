// A mesh tree's plan is only its choices: which triangles share a quad and a leaf, each leaf's
// grid, and what lies under which node. Every rounded corner and every box is worked out again from
// the triangles. So a plan that is accepted, however it was come by, gives a tree that finds them
// all. docs/baked-levels.md has its layout.
#include <algorithm>

#include "base/bytes.hpp"
#include "base/prefetch.hpp"
#include "geometry/tolerance.hpp"
#include "spatial/float_box.hpp"
#include "spatial/leaf_rounding.hpp"
#include "spatial/mesh_tree.hpp"

namespace surefoot::detail {
namespace {

struct LeafPlan {
  float middle[3];
  float per_step;
  std::uint32_t first_vertex, turns;
  std::uint16_t quad_count, pair_count;
  std::uint8_t vertex[lane_count][4];
};
static_assert(sizeof(LeafPlan) == 60, "it is stored as it is");

constexpr unsigned low_bits(unsigned count) { return (1U << count) - 1; }

// The builder's grids are within these limits, on which the kernels' floats rely.
bool has_sound_grid(const LeafPlan& plan) {
  const auto bits = value_at<std::uint32_t>(reinterpret_cast<const std::byte*>(&plan.per_step));
  const float far =
      std::fabs(plan.middle[0]) + std::fabs(plan.middle[1]) + std::fabs(plan.middle[2]);
  return (bits & low_bits(23)) == 0 && plan.per_step >= 0x1p-28F && plan.per_step <= 0x1p50F &&
         far * plan.per_step <= 0x1p42F;
}

bool has_sound_quads(const LeafPlan& plan, std::size_t vertex_count) {
  if (plan.quad_count - 1U >= lane_count || plan.pair_count > plan.quad_count) return false;
  std::uint8_t last_vertex = UINT8_MAX;
  if (std::uint64_t{plan.first_vertex} + last_vertex >= vertex_count) {
    last_vertex = 0;
    for (const auto& quad : plan.vertex)
      last_vertex = std::max(last_vertex, *std::max_element(quad, quad + 4));
  }
  const unsigned in_use = low_bits(2 * plan.quad_count) | low_bits(2 * plan.pair_count) << 16;
  return std::uint64_t{plan.first_vertex} + last_vertex < vertex_count &&
         (plan.turns & ~in_use) == 0 && (plan.turns & plan.turns >> 1 & 0x55555555) == 0;
}

// Sets a leaf's corners, and a box that holds the true ones. Returns false if one is further out
// than the kernels allow.
bool round_to_grid(MeshLeaf& leaf, const Vec3* near, Vec3 origin, FloatBox<3>& box) {
  const StepRanges ranges = round_lanes(leaf, near, origin);
  const float step = 1 / leaf.per_step;
  int furthest = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const auto [low, high] = ranges[axis];
    // The second step covers the rounding of the inner sums, and this that of the outer.
    const float slack = std::fabs(leaf.middle[axis]) * 0x1p-22F;
    box.min[axis] = leaf.middle[axis] + (static_cast<float>(low - 2) * step - slack);
    box.max[axis] = leaf.middle[axis] + (static_cast<float>(high + 2) * step + slack);
    furthest = std::max(furthest, std::max(-low, high));
  }
  return furthest <= static_cast<int>(most_leaf_steps);
}

}  // namespace

class PlanReader {
 public:
  PlanReader(MeshTree& tree, std::span<const Vec3> vertices,
             std::span<const TriangleIndices> triangles, ByteReader& in)
      : tree_(tree), vertices_(vertices), triangles_(triangles), in_(in) {}

  void read() {
    in_(origin_);
    const Box3 bounds = read_vertices();
    // Far from its triangles, a tree's floats would rule nothing out.
    in_.require(encloses(inflated(bounds, magnitude(bounds) * 0x1p-20), Box3{origin_, origin_}) &&
                    in_range(origin_ / 2) && !tree_.vertices_.empty(),
                "a tree's origin is outside its mesh");
    read_numbers();
    plans_ = in_.take(std::uint64_t{in_.count(sizeof(LeafPlan))} * sizeof(LeafPlan));
    tree_.leaves_.reserve(plans_.size() / sizeof(LeafPlan));
    const std::uint32_t node_count = in_.count(2);
    if (!in_.require(node_count <= tree_.leaves_.capacity(), "a tree has more nodes than leaves")) {
      return;
    }
    nodes_.reserve(node_count);
    read_node(1);
    in_.require(nodes_.size() == node_count && plans_.empty() && placed_ == triangles_.size(),
                "a tree leaves nodes, leaves or triangles out");
    tree_.tree_ = StaticTree<3>(std::move(nodes_), bounds, origin_);
  }

 private:
  // Whether much of the mesh will not be in the cache.
  bool is_large() const { return triangles_.size() > 50'000; }

  std::uint32_t source(std::size_t place) const {
    return value_at<std::uint32_t>(sources_.data() + 4 * place);
  }

  // Returns their bounds.
  Box3 read_vertices() {
    const std::size_t count = in_.count(4);
    sources_ = in_.take(4 * count);
    tree_.vertices_.reserve(count);
    const std::size_t lead = 48, prefetched = is_large() && count > lead ? count - lead : 0;
    const std::span<const Vec3> given = vertices_;
    const std::byte* const sources = sources_.data();
    const auto source_at = [&](std::size_t place) {
      return value_at<std::uint32_t>(sources + 4 * place);
    };
    Box3 bounds = empty_box<3>();
    // Growing by a block that stays in the cache is quicker than by one vertex, or by all.
    for (std::size_t place = 0; place < count;) {
      const std::size_t end = std::min(place + 256, count);
      tree_.vertices_.resize(end);
      for (Vec3* const copies = tree_.vertices_.data(); place < end; ++place) {
        if (place < prefetched)
          prefetch(&given[std::min<std::size_t>(source_at(place + lead), given.size() - 1)], 1);
        if (source_at(place) >= given.size()) {
          in_.require(false, "a tree names a vertex that its mesh does not have");
          return {};
        }
        const Vec3 vertex = given[source_at(place)];
        bounds = merged(bounds, vertex);
        copies[place] = vertex;
      }
    }
    return bounds;
  }

  void read_numbers() {
    const std::size_t count = triangles_.size();
    const std::span<const std::byte> bytes = in_.take(4 * std::uint64_t{count});
    if (!in_) return;
    tree_.numbers_.resize(count);
    std::memcpy(tree_.numbers_.data(), bytes.data(), bytes.size());
    Array<std::uint8_t> taken(count + 1);
    std::uint8_t* const marks = taken.data();
    for (const std::size_t number : tree_.numbers_) marks[std::min(number, count)] = 1;
    in_.require(std::memchr(marks, 0, count) == nullptr, "a tree does not name each triangle once");
  }

  // Appends a node and all under it, and returns their box.
  FloatBox<3> read_node(int depth) {
    const std::size_t index = nodes_.size();
    nodes_.push_back(empty_node<3>());
    std::uint8_t count = 0, leaves = 0;
    in_(count, leaves);
    // With a node of one child, a few bytes could ask for much memory.
    in_.require(count >= (depth == 1 ? 1 : 2) && count <= lane_count && leaves >> count == 0 &&
                    depth <= max_tree_depth,
                "a tree's node has too few or too many children, or lies too deep");
    FloatBox<3> all = empty_float_box<3>();
    for (int lane = 0; lane < count && in_; ++lane) {
      const bool is_leaf = (leaves >> lane & 1) != 0;
      const std::size_t child = is_leaf ? tree_.leaves_.size() | item_bit : nodes_.size();
      FloatBox<3> box = {};
      if (!is_leaf) {
        box = read_node(depth + 1);
      } else if (!read_leaf(box)) {
        in_.require(false, "a tree's leaf does not fit its triangles");
      }
      set_lane(nodes_[index], lane, box, static_cast<std::uint32_t>(child));
      grow(all, box);
    }
    return all;
  }

  bool read_leaf(FloatBox<3>& box) {
    if (plans_.empty()) return false;
    const auto plan = value_at<LeafPlan>(plans_.data());
    plans_ = plans_.subspan(sizeof plan);
    const std::size_t count = plan.quad_count + plan.pair_count;
    if (!has_sound_grid(plan) || !has_sound_quads(plan, tree_.vertices_.size()) ||
        count > triangles_.size() - placed_ || !holds_its_triangles(plan)) {
      return false;
    }
    MeshLeaf& leaf = tree_.leaves_.emplace_back();
    std::copy_n(plan.middle, 3, leaf.middle);
    leaf.per_step = plan.per_step;
    leaf.used = static_cast<std::uint16_t>(low_bits(plan.quad_count) | low_bits(plan.pair_count)
                                                                           << lane_count);
    leaf.quad_count = plan.quad_count;
    leaf.first_triangle = static_cast<std::uint32_t>(std::exchange(placed_, placed_ + count));
    leaf.first_vertex = plan.first_vertex;
    leaf.turns = plan.turns;
    std::memcpy(leaf.vertex, plan.vertex, sizeof leaf.vertex);
    return round_to_grid(leaf, &tree_.vertices_[plan.first_vertex], origin_, box);
  }

  bool holds_its_triangles(const LeafPlan& plan) const {
    // Triangles are all over memory, so those of a later leaf are asked for now.
    constexpr std::size_t lead = 64;
    const std::uint32_t* numbers = &tree_.numbers_[placed_];
    if (is_large() && placed_ + lead + leaf_spots <= triangles_.size()) {
      for (int i = 0; i < plan.quad_count + plan.pair_count; ++i)
        prefetch(&triangles_[numbers[lead + i]], 1);
    }
    for (unsigned lane = 0; lane < plan.quad_count; ++lane) {
      const std::uint8_t* own = plan.vertex[lane];
      const auto at = [&](int i) { return source(std::size_t{plan.first_vertex} + own[i]); };
      const unsigned turns = plan.turns >> 2 * lane;
      if (!is_triangle(numbers[lane], turns & 3, at(0), at(1), at(2))) return false;
      const bool fits = lane < plan.pair_count ? is_triangle(numbers[plan.quad_count + lane],
                                                             turns >> 16 & 3, at(0), at(2), at(3))
                                               : own[3] == own[0];
      if (!fits) return false;
    }
    return true;
  }

  // Whether a triangle's corners, from the one at `turn`, are at these vertices.
  bool is_triangle(std::uint32_t number, unsigned turn, std::uint32_t a, std::uint32_t b,
                   std::uint32_t c) const {
    static constexpr std::uint8_t after[] = {1, 2, 0, 1};
    const TriangleIndices& own = triangles_[number];
    const std::uint32_t x = own[turn], y = own[after[turn]], z = own[after[turn + 1]];
    return ((x ^ a) | (y ^ b) | (z ^ c)) == 0 ||
           (same_bits(vertices_[x], vertices_[a]) && same_bits(vertices_[y], vertices_[b]) &&
            same_bits(vertices_[z], vertices_[c]));
  }

  MeshTree& tree_;
  std::span<const Vec3> vertices_;
  std::span<const TriangleIndices> triangles_;
  ByteReader& in_;
  Vec3 origin_;
  std::span<const std::byte> sources_;  // For each of the tree's vertices, the mesh's.
  std::span<const std::byte> plans_;    // Of the leaves that are yet to be read.
  std::size_t placed_ = 0;              // How many triangles are in leaves so far.
  Array<WideNode<3>> nodes_;
};

MeshTree::MeshTree(std::span<const Vec3> vertices, std::span<const TriangleIndices> triangles,
                   ByteReader& plan) {
  if (!triangles.empty()) PlanReader(*this, vertices, triangles, plan).read();
  plan.require_end();
}

// The builder numbers nodes and leaves in the order in which the reader comes to them.
void MeshTree::write_plan(ByteWriter& out, std::span<const TriangleIndices> triangles) const {
  if (leaves_.empty()) return;
  Array<std::uint32_t> sources(vertices_.size());
  for (std::uint32_t slot = 0; slot < leaves_.size() * leaf_spots; ++slot) {
    if ((leaves_[slot / leaf_spots].used >> slot % leaf_spots & 1) == 0) continue;
    const auto [a, b, c] = corners(slot);
    const TriangleIndices& own = triangles[number(slot)];
    sources[&a - vertices_.data()] = own[0];
    sources[&b - vertices_.data()] = own[1];
    sources[&c - vertices_.data()] = own[2];
  }
  out(origin());
  out.count(sources.size());
  out.put(sources.data(), 4 * sources.size());
  out.put(numbers_.data(), 4 * numbers_.size());
  out.count(leaves_.size());
  for (const MeshLeaf& leaf : leaves_) {
    out(leaf.middle[0], leaf.middle[1], leaf.middle[2], leaf.per_step, leaf.first_vertex,
        leaf.turns, leaf.quad_count,
        static_cast<std::uint16_t>(std::popcount(leaf.used) - leaf.quad_count));
    // Lanes that are not in use repeat the first, so that the reader need not tell them apart.
    for (int lane = 0; lane < lane_count; ++lane)
      out.put(leaf.vertex[lane < leaf.quad_count ? lane : 0], 4);
  }
  out.count(tree_.node_count());
  for (const WideNode<3>& node : std::span(tree_.view().nodes, tree_.node_count())) {
    std::uint8_t count = 0, leaves = 0;
    for (; count < lane_count && node.min[0][count] <= node.max[0][count]; ++count) {
      if ((node.child[count] & item_bit) != 0) leaves |= static_cast<std::uint8_t>(1U << count);
    }
    out(count, leaves);
  }
}

}  // namespace surefoot::detail
