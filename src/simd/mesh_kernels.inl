// Walks over a mesh's tree, which test a leaf's triangles before any is visited. A corner is
// within half a step of its place in the leaf on each axis; the tests allow for a whole step.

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
                            ? static_cast<const void*>(mesh.leaves + (child & ~item_bit))
                            : mesh.nodes + child;
    for (std::size_t at = 0; at < sizeof(WideNode<3>); at += 64)
      ask_cache_for(static_cast<const char*>(start) + at);
  });
}

unsigned spots(const Mask& first, const Mask& second) {
  return bits(first) | bits(second) << lane_count;
}

float size_of(float v) { return v < -v ? -v : v; }
Lanes size_of(const Lanes& v) { return max(v, splat(0) - v); }
Lanes least(const Lanes (&v)[3]) { return min(min(v[0], v[1]), v[2]); }
Lanes most(const Lanes (&v)[3]) { return max(max(v[0], v[1]), v[2]); }

struct LaneRange {
  Lanes low, high;
};

// Takes a range of a leaf's steps to the tree's space. Only the last sum rounds, and so never past
// a float.
LaneRange placed(const MeshLeaf& leaf, int axis, const Lanes& low, const Lanes& high) {
  const Lanes step = splat(1 / leaf.per_step);
  const Lanes middle = splat(leaf.middle[axis]);
  return {(low - splat(1)) * step + middle, (high + splat(1)) * step + middle};
}

// The spots of a leaf whose triangles' boxes meet `box`.
unsigned spots_meeting(const MeshLeaf& leaf, const FloatBox<3>& box) {
  const auto meets = [&](int axis, int corner) {
    const Lanes places[] = {load(leaf.corner[0][axis]), load(leaf.corner[2][axis]),
                            load(leaf.corner[corner][axis])};
    const LaneRange range = placed(leaf, axis, least(places), most(places));
    return (range.low <= splat(box.max[axis])) & (splat(box.min[axis]) <= range.high);
  };
  return leaf.used &
         spots(meets(0, 1) & meets(1, 1) & meets(2, 1), meets(0, 3) & meets(1, 3) & meets(2, 3));
}

bool walk_mesh_box(const MeshNodes& mesh, const FloatBox<3>& box, ItemsVisitor visit) {
  return walk_box<3>(mesh.nodes, 0, box, [&](const std::uint32_t* items, int item_count) {
    constexpr int batch_size = 64;
    std::uint32_t found[batch_size + leaf_spots];
    float unused[lane_count];
    int count = 0;
    for (int i = 0; i < item_count; ++i) {
      std::uint32_t slots[leaf_spots];
      for (int spot = 0; spot < leaf_spots; ++spot) slots[spot] = items[i] * leaf_spots + spot;
      const unsigned met = spots_meeting(mesh.leaves[items[i]], box);
      count += pack(met & 0xff, splat(0), slots, unused, found + count);
      count += pack(met >> lane_count, splat(0), slots + lane_count, unused, found + count);
      if (count >= batch_size) {
        if (!visit.call(visit.object, found, count)) return false;
        count = 0;
      }
    }
    return count == 0 || visit.call(visit.object, found, count);
  });
}

// Up to four quads of a leaf, a triangle to a lane: their first ones, and then their second.
struct HalfLeaf {
  // Takes the first four of `quads` out of it.
  HalfLeaf(const MeshLeaf& leaf, unsigned& quads) {
    for (int i = 0; i < lane_count / 2 && quads != 0; ++i, quads &= quads - 1) {
      const auto quad = static_cast<unsigned>(first_lane(quads));
      order |= quad * 0x10001 << 4 * i;
      lanes |= (1U | (leaf.used >> lane_count >> quad & 1U) << 4) << i;
    }
  }

  std::uint32_t spot(int lane) const { return (order >> 4 * lane & 7) + lane / 4 * lane_count; }

  std::uint32_t order = 0;  // Each lane's quad, as `pick` takes it.
  unsigned lanes = 0;       // Those in use.
};

// Takes a capsule toward each triangle, as far as it surely can go. `gone` is how far it has got in
// each lane. Returns the lanes that it may still meet.
unsigned approach(const MeshLeaf& leaf, std::uint32_t order, const FloatCapsuleSweep& capsule,
                  unsigned lanes, Lanes& gone) {
  static constexpr float halves[] = {0, 0, 0, 0, 1, 1, 1, 1};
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
    const auto corner = [&](int i) { return pick(load(leaf.corner[i][axis]), order); };
    const Lanes corners[] = {corner(0), select(splat(0) < load(halves), corner(3), corner(1)),
                             corner(2)};
    for (int i = 0; i < 3; ++i) store(pack.corner[i][axis], corners[i] * splat(step) + moved);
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

// The lanes of a leaf whose quads' boxes are met. Sets how far away each is.
unsigned quads_met(const MeshLeaf& leaf, const SlabTest<3>& slabs, float distance, Lanes& entry) {
  WideNode<3> boxes;
  for (int axis = 0; axis < 3; ++axis) {
    const auto at = [&](int i) { return load(leaf.corner[i][axis]); };
    const LaneRange range = placed(leaf, axis, min(min(at(0), at(1)), min(at(2), at(3))),
                                   max(max(at(0), at(1)), max(at(2), at(3))));
    const Lanes rounding = splat(size_of(leaf.middle[axis]) * 0x1p-22F);
    store(boxes.min[axis], range.low - rounding);
    store(boxes.max[axis], range.high + rounding);
  }
  return bits(slabs.test(boxes, distance, entry)) & leaf.used;
}

int nearest_of(unsigned lanes, const Lanes& distances) {
  float each[lane_count];
  store(each, distances);
  int nearest = first_lane(lanes);
  while ((lanes &= lanes - 1) != 0) {
    nearest = each[first_lane(lanes)] < each[nearest] ? first_lane(lanes) : nearest;
  }
  return nearest;
}

void walk_mesh_sweep(const MeshNodes& mesh, const FloatSweep<3>& sweep,
                     const FloatCapsuleSweep& capsule, SweepVisitor visit) {
  const SlabTest<3> slabs(sweep);
  walk_mesh_slabs(mesh, slabs, sweep.distance, [&](std::uint32_t item, float distance) {
    const MeshLeaf& leaf = mesh.leaves[item];
    Lanes entry = splat(0);
    for (unsigned quads = quads_met(leaf, slabs, distance, entry); quads != 0;
         quads &= bits(entry <= splat(distance))) {
      const HalfLeaf half(leaf, quads);
      Lanes gone = pick(entry, half.order);
      unsigned lanes = half.lanes;
      for (int round = 0; round < approach_rounds && lanes != 0; ++round) {
        lanes = approach(leaf, half.order, capsule, lanes, gone);
        lanes &= bits(gone <= splat(distance));
      }
      while (lanes != 0) {
        const int nearest = nearest_of(lanes, gone);
        distance = visit.call(visit.object, item * leaf_spots + half.spot(nearest));
        lanes = (lanes ^ 1U << nearest) & bits(gone <= splat(distance));
      }
    }
    return distance;
  });
}
