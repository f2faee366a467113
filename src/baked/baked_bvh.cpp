// Only the builder's choices are stored: which triangles share a quad and a leaf, each leaf's
// quantization, and what lies under each node. Every quantized corner and every box is computed
// again from the triangles. So even a forged file that passes the checks gives a BVH that finds
// every triangle. docs/file-formats.md has the layout.
#include "baked/baked_bvh.hpp"

#include <algorithm>

#include "baked/baked_leaf.hpp"
#include "baked/kernels.hpp"
#include "base/prefetch.hpp"
#include "geometry/tolerance.hpp"
#include "spatial/float_box.hpp"

namespace surefoot::detail {
namespace {

std::uint32_t first_slot(std::size_t leaf, unsigned triangle_bits) {
  return static_cast<std::uint32_t>(leaf * triangles_per_leaf) +
         static_cast<std::uint32_t>(std::countr_zero(triangle_bits));
}

// `limit` is below 2^31. With no branch, the compiler takes several numbers at a time.
bool are_below(std::span<const std::uint32_t> numbers, std::size_t limit) {
  const auto last = static_cast<std::uint32_t>(limit - 1);
  std::uint32_t out_of_range = 0;
  for (const std::uint32_t number : numbers) out_of_range |= number | (last - number);
  return limit != 0 && out_of_range >> 31 == 0;
}

}  // namespace

class BakedBvhReader {
 public:
  BakedBvhReader(MeshBvh& bvh, std::span<const Vec3> vertices,
                 std::span<const TriangleIndices> triangles, ByteReader& in)
      : bvh_(bvh), vertices_(vertices), triangles_(triangles), in_(in) {}

  void read() {
    constexpr const char* outside = "a tree's origin is outside its mesh";
    in_(origin_);
    in_.require(in_range(origin_ / 2), outside);
    read_sources();
    read_numbers();
    read_leaves();
    if (!in_) return;
    copy_vertices_up_to(sources_.size());
    const Box3 bounds = {{low_[0], low_[1], low_[2]}, {high_[0], high_[1], high_[2]}};
    // With an origin far from the triangles, floats would be too coarse to cull anything.
    in_.require(encloses(inflated(bounds, magnitude(bounds) * 0x1p-20), Box3{origin_, origin_}),
                outside);
    const std::uint32_t node_count = in_.count(2);
    if (!in_.require(node_count <= bvh_.leaves_.size(), "a tree has more nodes than leaves"))
      return;
    nodes_.reserve(node_count);
    read_node(1);
    in_.require(
        nodes_.size() == node_count && attached_ == boxes_.size() && placed_ == triangles_.size(),
        "a tree leaves nodes, leaves or triangles out");
    bvh_.numbers_.resize(placed_);
    bvh_.bvh_ = StaticBvh<3>(std::move(nodes_), bounds, origin_);
  }

 private:
  static constexpr std::size_t block = 16;        // Leaves.
  static constexpr std::size_t leaf_reach = 256;  // Vertices, from its first.

  // Whether much of the mesh will not be in the cache.
  bool is_large() const { return triangles_.size() > 50'000; }

  void read_sources() {
    sources_ = in_.take_list<std::uint32_t>(in_.count(4));
    in_.require(!sources_.empty() && are_below(sources_, vertices_.size()),
                "a tree names a vertex that its mesh does not have");
    bvh_.vertices_.reserve(sources_.size() + 1);
  }

  // Vertices are copied as the leaves come to them, so that they are still in the cache.
  void copy_vertices_up_to(std::size_t end) {
    end = std::min(end, sources_.size());
    if (end <= copied_) return;
    bvh_.vertices_.resize(end + 1);  // The kernels go one number past the last.
    kernels_.copy_vertices(&vertices_[0].x, &sources_[copied_], end - copied_,
                           &bvh_.vertices_[copied_].x, low_, high_);
    copied_ = end;
  }

  void read_numbers() {
    const std::size_t count = triangles_.size();
    const std::span<const std::uint32_t> numbers = in_.take_list<std::uint32_t>(count);
    constexpr const char* error_text = "a tree does not name each triangle once";
    if (!in_.require(are_below(numbers, count), error_text)) return;
    bvh_.numbers_.reserve(count + triangles_per_leaf);
    bvh_.numbers_.assign(numbers.begin(), numbers.end());
    bvh_.numbers_.resize(count + triangles_per_leaf);  // The kernel reads past the last.
    Array<std::uint8_t> taken(count);
    std::uint8_t* const marks = taken.data();
    std::size_t done = 0;
    for (; done + 4 <= count; done += 4) {
      for (const std::uint32_t number : numbers.subspan(done).first<4>()) marks[number] = 1;
    }
    for (const std::uint32_t number : numbers.subspan(done)) marks[number] = 1;
    in_.require(std::memchr(marks, 0, count) == nullptr, error_text);
  }

  // Works on a block of leaves at a time, so that the processor can overlap them.
  void read_leaves() {
    const std::size_t count = in_.count(sizeof(BakedLeaf));
    const std::byte* const stored_leaves = in_.take(count * sizeof(BakedLeaf)).data();
    if (!in_) return;
    bvh_.leaves_.reserve(count);
    boxes_.resize(count);
    for (std::size_t first = 0; first < count && in_; first += block) {
      const std::size_t size = std::min(block, count - first);
      bvh_.leaves_.resize(first + size);
      MeshLeaf* const leaves = &bvh_.leaves_[first];
      bool fits = true;
      for (std::size_t i = 0; i < size && fits; ++i)
        fits = read_leaf(stored_leaves + (first + i) * sizeof(BakedLeaf), leaves[i]);
      in_.require(fits && fill_in(first), "a tree's leaf does not fit its triangles");
    }
  }

  // Sets the corners and boxes of the leaves from `first` on, and checks them against the mesh's
  // triangles.
  bool fill_in(std::size_t first) {
    const std::span<MeshLeaf> leaves = std::span(bvh_.leaves_).subspan(first);
    std::size_t reach = 0;
    for (const MeshLeaf& leaf : leaves) reach = std::max(reach, leaf.first_vertex + leaf_reach);
    copy_vertices_up_to(reach);
    const double origin[] = {origin_.x, origin_.y, origin_.z, 0};
    for (std::size_t i = 0; i < leaves.size(); ++i) {
      if (is_large()) prefetch_ahead(leaves[i]);
      if (!kernels_.quantize_leaf(leaves[i], bvh_.nodes().vertices, origin, boxes_[first + i]))
        return false;
    }
    const LeafIndices names = {sources_.data(), bvh_.numbers_.data(), triangles_[0].data()};
    unsigned mismatched[block];
    for (std::size_t i = 0; i < leaves.size(); ++i) {
      mismatched[i] = kernels_.mismatched_triangles(leaves[i], names);
      if (is_large()) prefetch_corners(first + i, mismatched[i]);
    }
    for (std::size_t i = 0; i < leaves.size(); ++i) {
      if (!are_in_place(first + i, mismatched[i])) return false;
    }
    return true;
  }

  // Sets all but the corners.
  bool read_leaf(const std::byte* bytes, MeshLeaf& leaf) {
    const auto& stored = *reinterpret_cast<const BakedLeaf*>(bytes);
    const std::size_t count = stored.quad_count + stored.pair_count;
    if (!has_valid_grid(stored) || !has_valid_quads(stored, sources_.size()) ||
        !has_valid_lone_quads(stored) || count > triangles_.size() - placed_) {
      return false;
    }
    std::copy_n(stored.middle, 3, leaf.middle);
    leaf.inverse_quantum = stored.inverse_quantum;
    leaf.used = static_cast<std::uint16_t>(low_bits(stored.quad_count) | low_bits(stored.pair_count)
                                                                             << lane_count);
    leaf.quad_count = stored.quad_count;
    leaf.first_triangle = static_cast<std::uint32_t>(std::exchange(placed_, placed_ + count));
    leaf.first_vertex = stored.first_vertex;
    leaf.turns = stored.turns;
    std::memcpy(leaf.vertex, stored.vertex, sizeof leaf.vertex);
    return true;
  }

  // Prefetches the leaf's triangles, and a part of what the next block reads and writes. Spread out
  // like this, the wait for memory overlaps the quantization.
  void prefetch_ahead(const MeshLeaf& leaf) {
    const std::uint32_t* numbers = &bvh_.numbers_[leaf.first_triangle];
    for (int i = 0; i < triangles_per_leaf; ++i) prefetch(&triangles_[numbers[i]], 1);
    if (bvh_.leaves_.size() + block <= bvh_.leaves_.capacity())
      prefetch(&leaf + block, sizeof leaf);
    const std::size_t first = std::max(prefetched_, copied_);
    prefetched_ = std::min(leaf.first_vertex + leaf_reach + 20 * block, sources_.size());
    if (first >= prefetched_) return;
    prefetch(bvh_.vertices_.data() + first, (prefetched_ - first) * sizeof(Vec3));
    for (std::size_t i = first; i < prefetched_; ++i) prefetch(&vertices_[sources_[i]], 1);
  }

  void prefetch_corners(std::size_t leaf, unsigned triangle_bits) const {
    for (; triangle_bits != 0; triangle_bits &= triangle_bits - 1) {
      for (const std::uint32_t vertex : triangles_[bvh_.number(first_slot(leaf, triangle_bits))]) {
        if (vertex < vertices_.size()) prefetch(&vertices_[vertex], 1);
      }
    }
  }

  // Whether these triangles of a leaf have the same corners in the mesh as in the BVH.
  bool are_in_place(std::size_t leaf, unsigned triangle_bits) const {
    for (; triangle_bits != 0; triangle_bits &= triangle_bits - 1) {
      const std::uint32_t slot = first_slot(leaf, triangle_bits);
      const auto [a, b, c] = bvh_.corners(slot);
      const TriangleIndices& own = triangles_[bvh_.number(slot)];
      if (std::max({own[0], own[1], own[2]}) >= vertices_.size() ||
          !same_bits(vertices_[own[0]], a) || !same_bits(vertices_[own[1]], b) ||
          !same_bits(vertices_[own[2]], c)) {
        return false;
      }
    }
    return true;
  }

  // Appends a node and all under it, and returns their box.
  FloatBox<3> read_node(int depth) {
    const std::size_t index = nodes_.size();
    nodes_.push_back(no_children_);
    std::uint8_t count = 0, leaves = 0;
    in_(count, leaves);
    // With a node of one child, a few bytes could ask for much memory.
    in_.require(count >= (depth == 1 ? 1 : 2) && count <= lane_count && leaves >> count == 0 &&
                    depth <= max_bvh_depth,
                "a tree's node has too few or too many children, or lies too deep");
    FloatBox<3> all = empty_float_box<3>();
    for (int lane = 0; lane < count && in_; ++lane) {
      const bool is_leaf = (leaves >> lane & 1) != 0;
      if (!in_.require(!is_leaf || attached_ < boxes_.size(),
                       "a tree's nodes name too many leaves"))
        break;
      const std::size_t child = is_leaf ? attached_ | item_bit : nodes_.size();
      const FloatBox<3> box = is_leaf ? boxes_[attached_++] : read_node(depth + 1);
      set_lane(nodes_[index], lane, box, static_cast<std::uint32_t>(child));
      grow(all, box);
    }
    return all;
  }

  const BakedKernels& kernels_ = baked_kernels();
  MeshBvh& bvh_;
  std::span<const Vec3> vertices_;
  std::span<const TriangleIndices> triangles_;
  ByteReader& in_;
  Vec3 origin_;
  std::span<const std::uint32_t> sources_;   // For each of the BVH's vertices, the mesh's.
  std::size_t copied_ = 0, prefetched_ = 0;  // How many of those.
  double low_[4] = {infinity, infinity, infinity}, high_[4] = {-infinity, -infinity, -infinity};
  std::size_t placed_ = 0;    // How many triangles are in leaves so far.
  Array<FloatBox<3>> boxes_;  // Of the leaves.
  std::size_t attached_ = 0;  // How many of those are under nodes so far.
  const WideNode<3> no_children_ = empty_node<3>();
  Array<WideNode<3>> nodes_;
};

MeshBvh BakedBvh::read(ByteReader& in, std::span<const Vec3> vertices,
                       std::span<const TriangleIndices> triangles) {
  MeshBvh bvh;
  if (!triangles.empty()) BakedBvhReader(bvh, vertices, triangles, in).read();
  in.require_end();
  return bvh;
}

// The builder numbers nodes and leaves in the order in which the reader comes to them.
void BakedBvh::write(ByteWriter& out, const MeshBvh& bvh,
                     std::span<const TriangleIndices> triangles) {
  if (bvh.leaves_.empty()) return;
  Array<std::uint32_t> sources(bvh.vertices_.size());
  for (std::uint32_t slot = 0; slot < bvh.leaves_.size() * triangles_per_leaf; ++slot) {
    if ((bvh.leaves_[slot / triangles_per_leaf].used >> slot % triangles_per_leaf & 1) == 0)
      continue;
    const auto [a, b, c] = bvh.corners(slot);
    const TriangleIndices& own = triangles[bvh.number(slot)];
    sources[&a - bvh.vertices_.data()] = own[0];
    sources[&b - bvh.vertices_.data()] = own[1];
    sources[&c - bvh.vertices_.data()] = own[2];
  }
  out(bvh.origin());
  out.count(sources.size());
  out.put(sources.data(), 4 * sources.size());
  out.put(bvh.numbers_.data(), 4 * bvh.numbers_.size());
  out.count(bvh.leaves_.size());
  for (const MeshLeaf& leaf : bvh.leaves_) {
    out(leaf.middle[0], leaf.middle[1], leaf.middle[2], leaf.inverse_quantum, leaf.first_vertex,
        leaf.turns, leaf.quad_count,
        static_cast<std::uint16_t>(std::popcount(leaf.used) - leaf.quad_count));
    // Lanes that are not in use repeat the first, so that the reader need not tell them apart.
    for (int lane = 0; lane < lane_count; ++lane)
      out.put(leaf.vertex[lane < leaf.quad_count ? lane : 0], 4);
  }
  out.count(bvh.bvh_.node_count());
  for (const WideNode<3>& node : std::span(bvh.bvh_.view().nodes, bvh.bvh_.node_count())) {
    std::uint8_t count = 0, leaves = 0;
    for (; count < lane_count && node.min[0][count] <= node.max[0][count]; ++count) {
      if ((node.child[count] & item_bit) != 0) leaves |= static_cast<std::uint8_t>(1U << count);
    }
    out(count, leaves);
  }
}

}  // namespace surefoot::detail
