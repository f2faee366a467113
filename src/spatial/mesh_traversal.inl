// Traversal of a mesh's BVH with a box or a capsule. A leaf's quantized triangles are culled before
// any is visited. A quantized corner is within half a quantum of the true one on each axis; the
// tests allow for a whole quantum.

void prefetch_child(const MeshNodes& mesh, std::uint32_t child) {
  const void* start = (child & item_bit) != 0
                          ? static_cast<const void*>(mesh.leaves + (child & ~item_bit))
                          : mesh.nodes + child;
  for (std::size_t at = 0; at < sizeof(MeshLeaf); at += 64) {
    prefetch_line(static_cast<const char*>(start) + at);
  }
}

// `traverse_slabs` over a mesh. If the mesh is too large for the cache, pushed children are
// prefetched.
template <class Test, class Visit>
void traverse_mesh_slabs(const MeshNodes& mesh, const Test& slabs, float distance,
                         TraversalStack& stack, const Visit& visit) {
  if (!mesh.is_large)
    return traverse_slabs(mesh.nodes, 0, slabs, distance, stack, visit, [](std::uint32_t) {});
  traverse_slabs(mesh.nodes, 0, slabs, distance, stack, visit,
                 [&](std::uint32_t child) { prefetch_child(mesh, child); });
}

unsigned triangle_bits(const Mask& first, const Mask& second) {
  return bits(first) | bits(second) << lane_count;
}

float magnitude_of(float v) { return v < -v ? -v : v; }

// A bit for each triangle of a leaf whose box overlaps `box`.
SUREFOOT_INLINE unsigned triangles_overlapping(const MeshLeaf& leaf, const FloatBox<3>& box) {
  // How far each half is outside the box, in quanta.
  Lanes outside[] = {splat(0), splat(0)};
  for (int axis = 0; axis < 3; ++axis) {
    // Within the leaf's range, the rounding of these is far below a quantum.
    const Lanes low =
        (splat(box.min[axis]) - splat(leaf.middle[axis])) * splat(leaf.inverse_quantum);
    const Lanes high =
        (splat(box.max[axis]) - splat(leaf.middle[axis])) * splat(leaf.inverse_quantum);
    const Lanes ends[] = {load(leaf.corner[0][axis]), load(leaf.corner[2][axis])};
    for (int half = 0; half < 2; ++half) {
      const Lanes places[] = {ends[0], ends[1], load(leaf.corner[1 + 2 * half][axis])};
      outside[half] = max(outside[half], max(least(places) - high, low - most(places)));
    }
  }
  return leaf.used & triangle_bits(outside[0] <= splat(1), outside[1] <= splat(1));
}

bool traverse_mesh_box(const MeshNodes& mesh, const FloatBox<3>& box, ItemsVisitor visit) {
  return traverse_box<3>(mesh.nodes, 0, box, [&](const std::uint32_t* items, int item_count) {
    constexpr int batch_size = 64;
    std::uint32_t found[batch_size + triangles_per_leaf];
    float unused[lane_count];
    int count = 0;
    for (int i = 0; i < item_count; ++i) {
      std::uint32_t slots[triangles_per_leaf];
      for (int in_leaf = 0; in_leaf < triangles_per_leaf; ++in_leaf)
        slots[in_leaf] = items[i] * triangles_per_leaf + in_leaf;
      const unsigned met = triangles_overlapping(mesh.leaves[items[i]], box);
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
    const LaneOrder all = order_of(quads);
    order = (all.order & 0xffff) * 0x10001;
    const unsigned taken = all.count > 4 ? quads & ((1U << (all.order >> 16 & 7)) - 1) : quads;
    quads ^= taken;
    // Quads of two triangles come first.
    lanes = ((1U << order_of(taken).count) - 1) |
            ((1U << order_of(taken & leaf.used >> lane_count).count) - 1) << 4;
  }

  std::uint32_t in_leaf(int lane) const { return (order >> 4 * lane & 7) + lane / 4 * lane_count; }

  std::uint32_t order = 0;  // Each lane's quad, as `pick` takes it.
  unsigned lanes = 0;       // The lanes in use.
};

// The exact test will need some of these vertices, so they are fetched while the culling runs.
SUREFOOT_INLINE void prefetch_diagonals(const MeshNodes& mesh, const MeshLeaf& leaf,
                                        const HalfLeaf& half) {
  const double* near = mesh.vertices + 3 * std::size_t{leaf.first_vertex};
  for (int lane = 0; lane < lane_count / 2; ++lane) {
    const std::uint8_t* quad = leaf.vertex[half.in_leaf(lane)];
    prefetch_line(near + 3 * std::size_t{quad[0]});
    prefetch_line(near + 3 * std::size_t{quad[2]});
  }
}

// A capsule advances to each triangle's plane once, and then toward its edges. Another round
// follows only if the last one gained this fraction of the radius.
constexpr int max_edge_rounds = 3;
constexpr float worthwhile_advance = 0.25F;

// Conservative advancement: moves a capsule toward each triangle as far as it surely can go.
// `travelled` is how far it has got in each lane. Returns the lanes that it may still hit within
// `distance`.
unsigned advance_conservatively(const MeshLeaf& leaf, const HalfLeaf& half,
                                const FloatCapsuleSweep& capsule, float distance,
                                Lanes& travelled) {
  static constexpr float halves[] = {0, 0, 0, 0, 1, 1, 1, 1};
  // Positions are from the leaf's middle.
  TrianglePack pack;
  FloatCapsuleSweep near = capsule;
  const float quantum = 1 / leaf.inverse_quantum;
  near.radius += 2 * quantum;
  for (int axis = 0; axis < 3; ++axis) {
    near.end[axis] -= leaf.middle[axis];
    near.radius += magnitude_of(near.end[axis]) * 0x1p-19F;
    const auto corner = [&](int i) { return pick(load(leaf.corner[i][axis]), half.order); };
    const Lanes corners[] = {corner(0), select(splat(0) < load(halves), corner(3), corner(1)),
                             corner(2)};
    for (int i = 0; i < 3; ++i) store(pack.corner[i][axis], corners[i] * splat(quantum));
  }
  measure_pack(pack);
  unsigned lanes = half.lanes;
  const auto culler_there = [&] {
    return CapsuleCuller(near, splat_vector(near.end) + splat_vector(near.direction) * travelled);
  };
  const auto advance = [&](const CapsuleCuller& culler) {
    travelled = travelled + culler.free_distance;
    lanes &= bits(travelled <= splat(distance));
  };
  CapsuleCuller planes = culler_there();
  lanes &= planes.by_planes(pack);
  advance(planes);
  for (int round = 0; round < max_edge_rounds && lanes != 0; ++round) {
    CapsuleCuller edges = culler_there();
    edges.aim_at_planes(pack);
    lanes &= edges.by_edges(pack);
    advance(edges);
    if ((lanes & bits(splat(near.radius * worthwhile_advance) < edges.free_distance)) == 0) break;
  }
  return lanes;
}

// The lanes of a leaf whose quads' boxes are met. Sets how far away each is.
template <class Test>
unsigned quads_hit(const MeshLeaf& leaf, const Test& slabs, float distance, Lanes& entry) {
  WideNode<3> boxes;
  for (int axis = 0; axis < 3; ++axis) {
    const auto at = [&](int i) { return load(leaf.corner[i][axis]); };
    const Lanes low = min(min(at(0), at(1)), min(at(2), at(3))) - splat(1);
    const Lanes high = max(max(at(0), at(1)), max(at(2), at(3))) + splat(1);
    const Lanes quantum = splat(1 / leaf.inverse_quantum);
    const Lanes rounding = splat(magnitude_of(leaf.middle[axis]) * 0x1p-22F);
    store(boxes.min[axis], low * quantum + splat(leaf.middle[axis]) - rounding);
    store(boxes.max[axis], high * quantum + splat(leaf.middle[axis]) + rounding);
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

template <class Test>
void traverse_with_capsule(const MeshNodes& mesh, const Test& slabs,
                           const FloatCapsuleSweep& capsule, TraversalStack& stack,
                           SweepVisitor visit) {
  traverse_mesh_slabs(
      mesh, slabs, capsule.distance, stack, [&](std::uint32_t item, float distance) {
        const MeshLeaf& leaf = mesh.leaves[item];
        Lanes entry = splat(0);
        for (unsigned quads = quads_hit(leaf, slabs, distance, entry); quads != 0;
             quads &= bits(entry <= splat(distance))) {
          const HalfLeaf half(leaf, quads);
          prefetch_diagonals(mesh, leaf, half);
          Lanes travelled = pick(entry, half.order);
          for (unsigned lanes = advance_conservatively(leaf, half, capsule, distance, travelled);
               lanes != 0;) {
            const int nearest = nearest_of(lanes, travelled);
            distance = visit.call(visit.object, item * triangles_per_leaf + half.in_leaf(nearest));
            lanes = (lanes ^ 1U << nearest) & bits(travelled <= splat(distance));
          }
        }
        return distance;
      });
}

void traverse_mesh_sweep(const MeshNodes& mesh, const FloatSweep<3>& sweep,
                         const FloatCapsuleSweep& capsule, SweepVisitor visit) {
  TraversalStack stack;
  traverse_with_capsule(mesh, SlabTest<3>(sweep), capsule, stack, visit);
}
