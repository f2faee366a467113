// Traversal of 8-wide BVHs: depth first with an explicit stack, testing a node's eight boxes at
// once.

// Each level leaves at most seven siblings waiting.
constexpr int traversal_stack_size = (lane_count - 1) * max_bvh_depth + lane_count;

void prefetch_line([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
#endif
}

template <int D>
unsigned lanes_overlapping(const WideNode<D>& node, const Lanes* low, const Lanes* high) {
  Mask meets = (load(node.min[0]) <= high[0]) & (low[0] <= load(node.max[0]));
  for (int axis = 1; axis < D; ++axis) {
    meets = meets & (load(node.min[axis]) <= high[axis]) & (low[axis] <= load(node.max[axis]));
  }
  return bits(meets);
}

template <int D>
bool traverse_box(const WideNode<D>* nodes, std::uint32_t root, const FloatBox<D>& box,
                  ItemsVisitor visit) {
  Lanes low[D];
  Lanes high[D];
  for (int axis = 0; axis < D; ++axis) {
    low[axis] = splat(box.min[axis]);
    high[axis] = splat(box.max[axis]);
  }
  constexpr int batch_size = 32;
  std::uint32_t items[batch_size + lane_count];
  // One entry for each level keeps the frame small: a move nests three of these traversals.
  std::uint32_t parents[max_bvh_depth + 1];
  std::uint8_t lanes_left[max_bvh_depth + 1];
  int item_count = 0;
  int depth = 0;
  for (std::uint32_t index = root;;) {
    const WideNode<D>& node = nodes[index];
    unsigned inner = 0;
    for (unsigned lanes = lanes_overlapping(node, low, high); lanes != 0; lanes &= lanes - 1) {
      // Noting each child both ways and keeping one avoids a branch that cannot be predicted.
      const int lane = first_lane(lanes);
      const std::uint32_t is_item = node.child[lane] >> 31;
      items[item_count] = node.child[lane] & ~item_bit;
      item_count += static_cast<int>(is_item);
      inner |= (1 - is_item) << lane;
    }
    if (item_count >= batch_size) {
      if (!visit.call(visit.object, items, item_count)) return false;
      item_count = 0;
    }
    if (inner == 0) {
      if (depth == 0) break;
      index = parents[--depth];
      inner = lanes_left[depth];
    }
    parents[depth] = index;
    lanes_left[depth] = static_cast<std::uint8_t>(inner & (inner - 1));
    depth += lanes_left[depth] != 0 ? 1 : 0;
    index = nodes[index].child[first_lane(inner)];
  }
  return item_count == 0 || visit.call(visit.object, items, item_count);
}

constexpr float min_reach = 1e-13F;
// Covers the rounding of a ray's origin.
constexpr float slack_per_reach = 0x1p-22F;

// At least the size of each of the origin's coordinates.
SUREFOOT_INLINE float reach_of(const FloatRay& ray) {
  const auto size = [&](int axis) {
    const float v = ray.origin[axis];
    return v < -v ? -v : v;
  };
  return (size(0) + size(1)) + (size(2) + min_reach);
}

// The slab test of a ray or a moving box against eight boxes. Terms that are the same for every
// node are computed once.
template <int D>
struct SlabTest {
  // Covers the rounding of a direction, a subtraction, a reciprocal and two products.
  static constexpr float shorter = 1 - 0x1p-21F;
  static constexpr float longer = 1 + 0x1p-21F;

  // Indices, not branches, since a direction's signs cannot be predicted.
  explicit SlabTest(const FloatSweep<D>& sweep) {
    for (int axis = 0; axis < D; ++axis) {
      const float inverse = sweep.inverse_direction[axis];
      const unsigned backward = inverse < 0 ? 1 : 0;
      const float* const ends[2] = {sweep.start.max, sweep.start.min};
      leading[axis] = splat(ends[backward][axis]);
      trailing[axis] = splat(ends[1 - backward][axis]);
      aim(axis, backward, splat(inverse));
    }
  }

  // For a ray that starts within `slack` of its origin on each axis.
  SlabTest(const FloatRay& ray, const Lanes& slack) {
    for (int axis = 0; axis < D; ++axis) {
      static constexpr float signs[] = {1, -1};
      const unsigned backward = ray.direction[axis] < 0 ? 1 : 0;
      const Lanes sign = splat(signs[backward]);
      leading[axis] = splat(ray.origin[axis]) + sign * slack;
      trailing[axis] = splat(ray.origin[axis]) - sign * slack;
      aim(axis, backward, sign / max(splat(ray.direction[axis]) * sign, splat(1 / max_inverse)));
    }
  }

  void aim(int axis, unsigned backward, const Lanes& inverse) {
    constexpr std::size_t row = sizeof(float) * lane_count;
    const std::size_t shift = backward * (D * row);
    first_face[axis] = axis * row + shift;
    last_face[axis] = (axis + D) * row - shift;
    entry_scale[axis] = inverse * splat(shorter);
    exit_scale[axis] = inverse * splat(longer);
  }

  // The lanes that are met within `distance`. Sets how far away each is.
  Mask test(const WideNode<D>& node, float distance, Lanes& entry) const {
    const auto* bytes = reinterpret_cast<const unsigned char*>(&node);
    const auto enters = [&](int axis) {
      const auto* face = reinterpret_cast<const float*>(bytes + first_face[axis]);
      return (load(face) - leading[axis]) * entry_scale[axis];
    };
    const auto leaves = [&](int axis) {
      const auto* face = reinterpret_cast<const float*>(bytes + last_face[axis]);
      return (load(face) - trailing[axis]) * exit_scale[axis];
    };
    // Combined in pairs to shorten the dependency chain, which the traversal waits for.
    entry = max(splat(0), enters(0));
    Lanes exit = min(splat(distance), leaves(0));
    if constexpr (D == 2) {
      entry = max(entry, enters(1));
      exit = min(exit, leaves(1));
    } else {
      entry = max(entry, max(enters(1), enters(2)));
      exit = min(exit, min(leaves(1), leaves(2)));
    }
    return entry <= exit;
  }

  Lanes leading[D], trailing[D], entry_scale[D], exit_scale[D];
  std::size_t first_face[D], last_face[D];  // In bytes from the start of a node.
};

// The children that wait for their turn, and how far away each is.
struct TraversalStack {
  float entries[traversal_stack_size];
  std::uint32_t children[traversal_stack_size];
};

// Descends to a node's nearest child and pushes the others unsorted: sorting would cost more in
// mispredicted branches than it saves in nodes. `visit(item, distance)` returns the distance that
// is still worth searching. `expect(child)` is called for each pushed child, to prefetch it.
template <int D, class Test, class Visit, class Expect>
void traverse_slabs(const WideNode<D>* nodes, std::uint32_t root, const Test& slabs, float distance,
                    TraversalStack& stack, const Visit& visit, const Expect& expect) {
  float* const entries = stack.entries;
  std::uint32_t* const children = stack.children;
  int waiting = 0;
  for (std::uint32_t child = root;;) {
    if ((child & item_bit) != 0) {
      distance = visit(child & ~item_bit, distance);
      if (distance < 0) return;
    } else {
      const WideNode<D>& node = nodes[child];
      Lanes entry = splat(0);
      const Mask met = slabs.test(node, distance, entry);
      if (const unsigned lanes = bits(met); lanes != 0) {
        const int nearest = min_lane(entry, met);
        child = node.child[nearest];
        const int before = waiting;
        waiting +=
            pack(lanes ^ 1U << nearest, entry, node.child, entries + waiting, children + waiting);
        for (int i = before; i < waiting; ++i) expect(children[i]);
        continue;
      }
    }
    do {
      if (waiting == 0) return;
      child = children[--waiting];
    } while (entries[waiting] > distance);
  }
}

template <int D>
void traverse_sweep(const WideNode<D>* nodes, std::uint32_t root, const FloatSweep<D>& sweep,
                    SweepVisitor visit) {
  TraversalStack stack;
  traverse_slabs(
      nodes, root, SlabTest<D>(sweep), sweep.distance, stack,
      [visit](std::uint32_t item, float) { return visit.call(visit.object, item); },
      [](std::uint32_t) {});
}

// Goes breadth first, so that no step waits for the one before it and only the last branch cannot
// be predicted. That is quicker than `traverse_sweep` for a ray that will not get any shorter.
template <int D>
bool list_along_ray(const WideNode<D>* nodes, std::uint32_t root, const FloatRay& ray,
                    ShortRayList& list) {
  const SlabTest<D> slabs(ray, splat(reach_of(ray) * slack_per_reach));
  int next = 0;
  int end = 1;
  list.children[0] = root;
  do {
    const WideNode<D>& node = nodes[list.children[next++]];
    Lanes entry = splat(0);
    const unsigned lanes = bits(slabs.test(node, ray.distance, entry));
    float unused[lane_count];
    end += pack(lanes, entry, node.child, unused, list.children + end);
    if (end >= max_short_ray_steps) return false;
    list.children[end] = item_bit;
  } while ((list.children[next] & item_bit) == 0);
  list.first_item = next;
  list.end = end;
  return true;
}
