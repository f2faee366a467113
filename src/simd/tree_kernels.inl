// Walks over 8-wide trees.

// Each level leaves at most seven siblings waiting.
constexpr int walk_stack_size = (lane_count - 1) * max_tree_depth + lane_count;

template <int D>
unsigned lanes_meeting(const WideNode<D>& node, const Lanes* low, const Lanes* high) {
  Mask meets = (load(node.min[0]) <= high[0]) & (low[0] <= load(node.max[0]));
  for (int axis = 1; axis < D; ++axis) {
    meets = meets & (load(node.min[axis]) <= high[axis]) & (low[axis] <= load(node.max[axis]));
  }
  return bits(meets);
}

template <int D>
bool walk_box(const WideNode<D>* nodes, std::uint32_t root, const FloatBox<D>& box,
              ItemsVisitor visit) {
  Lanes low[D];
  Lanes high[D];
  for (int axis = 0; axis < D; ++axis) {
    low[axis] = splat(box.min[axis]);
    high[axis] = splat(box.max[axis]);
  }
  constexpr int batch_size = 64;
  std::uint32_t items[batch_size + lane_count];
  std::uint32_t stack[walk_stack_size + 1];
  int item_count = 0;
  int waiting = 0;
  stack[waiting++] = root;
  while (waiting > 0) {
    const WideNode<D>& node = nodes[stack[--waiting]];
    for (unsigned lanes = lanes_meeting(node, low, high); lanes != 0; lanes &= lanes - 1) {
      // Writing to both lists and keeping one avoids a branch that cannot be predicted.
      const std::uint32_t child = node.child[first_lane(lanes)];
      const int is_item = static_cast<int>(child >> 31);
      items[item_count] = child & ~item_bit;
      stack[waiting] = child;
      item_count += is_item;
      waiting += 1 - is_item;
    }
    if (item_count >= batch_size) {
      if (!visit.call(visit.object, items, item_count)) return false;
      item_count = 0;
    }
  }
  return item_count == 0 || visit.call(visit.object, items, item_count);
}

// The slab test, with what does not change from node to node worked out once.
template <int D>
struct SlabTest {
  // Covers the rounding of a subtraction, a reciprocal and two products.
  static constexpr float shorter = 1 - 0x1p-21F;
  static constexpr float longer = 1 + 0x1p-21F;

  explicit SlabTest(const FloatSweep<D>& sweep) {
    for (int axis = 0; axis < D; ++axis) {
      const float inverse = sweep.inverse_direction[axis];
      forward[axis] = inverse > 0;
      leading[axis] = splat(forward[axis] ? sweep.start.max[axis] : sweep.start.min[axis]);
      trailing[axis] = splat(forward[axis] ? sweep.start.min[axis] : sweep.start.max[axis]);
      entry_scale[axis] = splat(inverse * shorter);
      exit_scale[axis] = splat(inverse * longer);
    }
  }

  // The lanes that are met within `distance`. Writes how far away each is.
  unsigned test(const WideNode<D>& node, float distance, float* entries) const {
    Lanes entry = splat(0);
    Lanes exit = splat(distance);
    for (int axis = 0; axis < D; ++axis) {
      const float* first = forward[axis] ? node.min[axis] : node.max[axis];
      const float* last = forward[axis] ? node.max[axis] : node.min[axis];
      entry = max(entry, (load(first) - leading[axis]) * entry_scale[axis]);
      exit = min(exit, (load(last) - trailing[axis]) * exit_scale[axis]);
    }
    store(entries, entry);
    return bits(entry <= exit);
  }

  Lanes leading[D], trailing[D], entry_scale[D], exit_scale[D];
  bool forward[D];
};

template <int D>
void walk_sweep(const WideNode<D>* nodes, std::uint32_t root, const FloatSweep<D>& sweep,
                SweepVisitor visit) {
  struct Waiting {
    std::uint32_t child;
    float entry;
  };
  const SlabTest<D> slabs(sweep);
  float distance = sweep.distance;
  Waiting stack[walk_stack_size];
  int waiting = 0;
  for (std::uint32_t child = root;;) {
    if ((child & item_bit) != 0) {
      distance = visit.call(visit.object, child & ~item_bit);
      if (distance < 0) return;
    } else {
      const WideNode<D>& node = nodes[child];
      float entries[lane_count];
      unsigned lanes = slabs.test(node, distance, entries);
      if (lanes != 0 && (lanes & (lanes - 1)) == 0) {
        child = node.child[first_lane(lanes)];
        continue;
      }
      for (const int bottom = waiting; lanes != 0; lanes &= lanes - 1) {
        const int lane = first_lane(lanes);
        int at = waiting++;
        for (; at > bottom && stack[at - 1].entry < entries[lane]; --at) stack[at] = stack[at - 1];
        stack[at] = {node.child[lane], entries[lane]};
      }
    }
    do {
      if (waiting == 0) return;
      child = stack[--waiting].child;
    } while (stack[waiting].entry > distance);
  }
}

template <int D>
constexpr TreeKernels<D> tree_kernels = {walk_box<D>, walk_sweep<D>};
