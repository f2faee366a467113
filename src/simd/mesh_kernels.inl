// Walks over a mesh's tree, which test a leaf's eight triangles before any is visited. A corner is
// within half a step of its place in the leaf on each axis; the tests allow for a whole step.

const MeshLeaf& leaf_of(const MeshNodes& mesh, std::uint32_t item) {
  return mesh.leaves[item / lane_count];
}

void ask_cache_for([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
#endif
}

// `walk_slabs` over a mesh. One too large for the cache asks early for what it leaves waiting.
template <class Visit>
void walk_mesh_slabs(const MeshNodes& mesh, const SlabTest<3>& slabs, float distance,
                     const Visit& visit) {
  if (!mesh.is_large)
    return walk_slabs(mesh.nodes, 0, slabs, distance, visit, [](std::uint32_t) {});
  walk_slabs(mesh.nodes, 0, slabs, distance, visit, [&](std::uint32_t child) {
    const void* start = (child & item_bit) != 0
                            ? static_cast<const void*>(&leaf_of(mesh, child & ~item_bit))
                            : mesh.nodes + child;
    for (std::size_t at = 0; at < sizeof(WideNode<3>); at += 64)
      ask_cache_for(static_cast<const char*>(start) + at);
  });
}

std::uint32_t slot_of(std::uint32_t item, int lane) {
  return item / lane_count * lane_count + lane;
}

unsigned lanes_in_use(std::uint32_t item) { return (2U << item % lane_count) - 1; }

float size_of(float v) { return v < -v ? -v : v; }
Lanes size_of(const Lanes& v) { return max(v, splat(0) - v); }
Lanes least(const Lanes (&v)[3]) { return min(min(v[0], v[1]), v[2]); }
Lanes most(const Lanes (&v)[3]) { return max(max(v[0], v[1]), v[2]); }

struct LaneRange {
  Lanes low, high;
};

// Where a leaf's triangles are along an axis. Only the last sum rounds, and so never past a float.
LaneRange range_along(const MeshLeaf& leaf, int axis, const Lanes& step) {
  const Lanes places[] = {load(leaf.corner[0][axis]), load(leaf.corner[1][axis]),
                          load(leaf.corner[2][axis])};
  const Lanes middle = splat(leaf.middle[axis]);
  return {(least(places) - splat(1)) * step + middle, (most(places) + splat(1)) * step + middle};
}

bool walk_mesh_box(const MeshNodes& mesh, const FloatBox<3>& box, ItemsVisitor visit) {
  return walk_box<3>(mesh.nodes, 0, box, [&](const std::uint32_t* items, int item_count) {
    constexpr int batch_size = 64;
    std::uint32_t found[batch_size + lane_count];
    float unused[lane_count];
    int count = 0;
    for (int i = 0; i < item_count; ++i) {
      const MeshLeaf& leaf = leaf_of(mesh, items[i]);
      const Lanes step = splat(1 / leaf.per_step);
      const auto meets = [&](int axis) {
        const LaneRange range = range_along(leaf, axis, step);
        return (range.low <= splat(box.max[axis])) & (splat(box.min[axis]) <= range.high);
      };
      std::uint32_t slots[lane_count];
      for (int lane = 0; lane < lane_count; ++lane) slots[lane] = slot_of(items[i], lane);
      const unsigned lanes = bits(meets(0) & meets(1) & meets(2)) & lanes_in_use(items[i]);
      count += pack(lanes, step, slots, unused, found + count);
      if (count >= batch_size) {
        if (!visit.call(visit.object, found, count)) return false;
        count = 0;
      }
    }
    return count == 0 || visit.call(visit.object, found, count);
  });
}

// Takes a capsule toward each of a leaf's triangles, as far as it surely can go. `gone` is how far
// it has got in each lane. Returns the lanes that it may still meet.
unsigned approach(const MeshLeaf& leaf, const FloatCapsuleSweep& capsule, unsigned lanes,
                  Lanes& gone) {
  // The triangles move instead, since each goes its own distance.
  TrianglePack pack;
  FloatCapsuleSweep near = capsule;
  const float step = 1 / leaf.per_step;
  near.radius += 2 * step;
  for (int axis = 0; axis < 3; ++axis) {
    const float middle = leaf.middle[axis] - capsule.end[axis];
    near.end[axis] = 0;
    near.radius += size_of(middle) * 0x1p-19F;
    const Lanes moved = splat(middle) - gone * splat(capsule.direction[axis]);
    for (int i = 0; i < 3; ++i) {
      store(pack.corner[i][axis], load(leaf.corner[i][axis]) * splat(step) + moved);
    }
  }
  measure_pack(pack);
  Screening screening(pack, near);
  lanes &= screening.by_planes();
  if (lanes == 0) return 0;
  lanes &= screening.by_edges();
  gone = gone + screening.free_distance();
  return lanes;
}

// A second round rules out many of the triangles that a capsule only passes; a third costs more
// than the exact tests that it saves.
constexpr int approach_rounds = 2;

void walk_mesh_sweep(const MeshNodes& mesh, const FloatSweep<3>& sweep,
                     const FloatCapsuleSweep& capsule, SweepVisitor visit) {
  const SlabTest<3> slabs(sweep);
  walk_mesh_slabs(mesh, slabs, sweep.distance, [&](std::uint32_t item, float distance) {
    const MeshLeaf& leaf = leaf_of(mesh, item);
    WideNode<3> boxes;
    for (int axis = 0; axis < 3; ++axis) {
      const LaneRange range = range_along(leaf, axis, splat(1 / leaf.per_step));
      const Lanes rounding = splat(size_of(leaf.middle[axis]) * 0x1p-22F);
      store(boxes.min[axis], range.low - rounding);
      store(boxes.max[axis], range.high + rounding);
    }
    Lanes gone = splat(0);
    unsigned lanes = bits(slabs.test(boxes, distance, gone)) & lanes_in_use(item);
    for (int round = 0; round < approach_rounds && lanes != 0; ++round) {
      lanes = approach(leaf, capsule, lanes, gone);
      lanes &= bits(gone <= splat(distance));
    }
    float free_distances[lane_count];
    store(free_distances, gone);
    while (lanes != 0) {
      int nearest = first_lane(lanes);
      for (unsigned rest = lanes; (rest &= rest - 1) != 0;) {
        nearest =
            free_distances[first_lane(rest)] < free_distances[nearest] ? first_lane(rest) : nearest;
      }
      distance = visit.call(visit.object, slot_of(item, nearest));
      lanes = (lanes ^ 1U << nearest) & bits(gone <= splat(distance));
    }
    return distance;
  });
}
