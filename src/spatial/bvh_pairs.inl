// The broad phase for all pairs: finds the overlapping items of a BVH by traversing it against
// itself.

// The lowest set bit's position; `pairs` is not zero.
unsigned first_lane_pair(std::uint64_t pairs) {
#ifdef _MSC_VER
  const auto low = static_cast<unsigned>(pairs);
  return low != 0 ? first_lane(low) : 32 + first_lane(static_cast<unsigned>(pairs >> 32));
#else
  return __builtin_ctzll(pairs);
#endif
}

// Bit `8 * i + j` says that lane i of `a` meets lane j of `b`. Testing all 64 costs less than the
// branches that would skip some.
template <int D>
std::uint64_t lane_pairs_overlapping(const WideNode<D>& a, const WideNode<D>& b) {
  std::uint64_t pairs = 0;
  for (int lane = 0; lane < lane_count; ++lane) {
    Lanes low[D];
    Lanes high[D];
    for (int axis = 0; axis < D; ++axis) {
      low[axis] = splat(a.min[axis][lane]);
      high[axis] = splat(a.max[axis][lane]);
    }
    pairs |= std::uint64_t{lanes_overlapping(b, low, high)} << (lane * lane_count);
  }
  return pairs;
}

template <int D>
void prefetch_node(const WideNode<D>& node) {
  for (std::size_t at = 0; at < sizeof node; at += 64) {
    prefetch_line(reinterpret_cast<const char*>(&node) + at);
  }
}

// Goes breadth first, a few hundred pairs at a time, so that the processor can fetch many nodes at
// once instead of waiting for each.
template <int D>
void traverse_pairs(const WideNode<D>* nodes, const IndexPair* pairs, int count,
                    PairsVisitor visit) {
  constexpr int batch_size = 128;
  // When a node is paired with itself, each two lanes pair once. A child node also pairs with
  // itself, but an item does not.
  constexpr std::uint64_t later_lanes = 0x0080c0e0f0f8fcfe;
  constexpr std::uint64_t same_lane = 0x8040201008040201;
  const bool leaves = (nodes[pairs[0].a].child[0] & item_bit) != 0;
  const std::uint64_t within_node = leaves ? later_lanes : later_lanes | same_lane;

  struct Overlap {
    IndexPair nodes;
    std::uint64_t lanes;
  };
  Overlap overlaps[batch_size + lane_count * lane_count];
  int overlap_count = 0;
  for (int i = 0; i < count; ++i) {
    constexpr int lead = 5;
    if (i + lead < count) {
      prefetch_node(nodes[pairs[i + lead].a]);
      prefetch_node(nodes[pairs[i + lead].b]);
    }
    const IndexPair pair = pairs[i];
    const std::uint64_t lanes = lane_pairs_overlapping(nodes[pair.a], nodes[pair.b]) &
                                (pair.a == pair.b ? within_node : ~std::uint64_t{0});
    overlaps[overlap_count] = {pair, lanes};
    overlap_count += static_cast<int>(lanes != 0);
  }

  IndexPair found[batch_size + lane_count * lane_count];
  int found_count = 0;
  for (int i = 0; i < overlap_count; ++i) {
    const std::uint32_t* a = nodes[overlaps[i].nodes.a].child;
    const std::uint32_t* b = nodes[overlaps[i].nodes.b].child;
    for (std::uint64_t lanes = overlaps[i].lanes; lanes != 0; lanes &= lanes - 1) {
      const unsigned bit = first_lane_pair(lanes);
      found[found_count++] = {a[bit / lane_count] & ~item_bit, b[bit % lane_count] & ~item_bit};
    }
    if (found_count < batch_size && i + 1 < overlap_count) continue;
    if (leaves) {
      visit.call(visit.object, found, found_count);
    } else {
      traverse_pairs(nodes, found, found_count, visit);
    }
    found_count = 0;
  }
}
