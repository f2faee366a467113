// Raycasts through a mesh's BVH for many rays at once. A lone ray spends much of its time waiting:
// for the next node, and on branches that cannot be predicted. In a wave, each ray takes one step
// in turn, and lists take the place of those branches, so the processor overlaps many rays' steps.

// What `SlabTest` and `ShearedRay` compute for one ray, for all of a wave, eight rays at a time.
class WaveTerms {
 public:
  explicit WaveTerms(const FloatRayWave& rays) {
    for (int first = 0; first < rays.count; first += lane_count) prepare(rays, first);
  }

  SUREFOOT_INLINE Mask test(std::size_t ray, const WideNode<3>& node, float distance,
                            Lanes& entry) const {
    const Layout& layout = layouts_[ray];
    const auto to = [&](std::uint8_t face, float from, int axis) {
      const auto* row = reinterpret_cast<const unsigned char*>(&node) + face;
      return (load(reinterpret_cast<const float*>(row)) - splat(from)) * splat(inverse_[axis][ray]);
    };
    const auto enters = [&](int axis) { return to(layout.first[axis], leading_[axis][ray], axis); };
    const auto leaves = [&](int axis) { return to(layout.last[axis], trailing_[axis][ray], axis); };
    // Shortening the entry twice as much as `SlabTest` does serves for the exit too.
    entry = max(max(splat(0), enters(0)), max(enters(1), enters(2))) * splat(1 - 0x1p-20F);
    return entry <= min(min(splat(distance), leaves(0)), min(leaves(1), leaves(2)));
  }

  SUREFOOT_INLINE ShearedRay sheared(std::size_t ray) const {
    const std::uint8_t* axes = axes_[ray];
    return {axes[0],         axes[1],       axes[2],       origin_[0][ray], origin_[1][ray],
            origin_[2][ray], shear_x_[ray], shear_y_[ray], way_z_[ray],     reach_[ray]};
  }

 private:
  // The faces that a ray meets first and last on each axis, in bytes from the start of a node.
  struct alignas(8) Layout {
    std::uint8_t first[3], last[3];
  };

  void prepare(const FloatRayWave& rays, int first) {
    Lanes origin[3];
    Lanes way[3];
    Lanes reach = splat(min_reach);
    for (int axis = 0; axis < 3; ++axis) {
      origin[axis] = load(rays.origin[axis] + first);
      way[axis] = load(rays.direction[axis] + first);
      reach = reach + magnitude_of(origin[axis]);
    }
    store(reach_ + first, reach);
    unsigned backward = 0;  // Eight bits for each axis.
    for (int axis = 0; axis < 3; ++axis) {
      const Mask is_backward = way[axis] < splat(0);
      const Lanes sign = select(is_backward, splat(-1), splat(1));
      const Lanes slack = sign * reach * splat(slack_per_reach);
      store(leading_[axis] + first, origin[axis] + slack);
      store(trailing_[axis] + first, origin[axis] - slack);
      store(inverse_[axis] + first, sign / max(way[axis] * sign, splat(1 / max_inverse)));
      backward |= bits(is_backward) << lane_count * axis;
    }

    const Lanes speeds[] = {magnitude_of(way[0]), magnitude_of(way[1]), magnitude_of(way[2])};
    const Mask along_y = (speeds[0] < speeds[1]) & (speeds[2] <= speeds[1]);
    const Mask along_z = max(speeds[0], speeds[1]) < speeds[2];
    // By the ray's own axis.
    const auto turned = [&](const Lanes(&v)[3], int own) {
      return select(along_z, v[own], select(along_y, v[(own + 2) % 3], v[(own + 1) % 3]));
    };
    for (int own = 0; own < 3; ++own) store(origin_[own] + first, turned(origin, own));
    const Lanes way_z = turned(way, 2);
    store(way_z_ + first, way_z);
    store(shear_x_ + first, turned(way, 0) / way_z);
    store(shear_y_ + first, turned(way, 1) / way_z);

    static constexpr Layout by_octant[] = {
        {{0, 32, 64}, {96, 128, 160}}, {{96, 32, 64}, {0, 128, 160}}, {{0, 128, 64}, {96, 32, 160}},
        {{96, 128, 64}, {0, 32, 160}}, {{0, 32, 160}, {96, 128, 64}}, {{96, 32, 160}, {0, 128, 64}},
        {{0, 128, 160}, {96, 32, 64}}, {{96, 128, 160}, {0, 32, 64}}};
    static constexpr std::uint8_t by_longest[][4] = {{1, 2, 0}, {2, 0, 1}, {0, 1, 2}};
    const unsigned longest = bits(along_y) | bits(along_z) << lane_count;
    for (int lane = 0; lane < lane_count; ++lane) {
      // Each product brings bits that are eight apart together.
      layouts_[first + lane] = by_octant[(backward >> lane & 0x10101) * 0x10204 >> 16 & 7];
      std::memcpy(axes_[first + lane], by_longest[(longest >> lane & 0x101) * 0x102 >> 8 & 3], 4);
    }
  }

  float leading_[3][wave_size], trailing_[3][wave_size], inverse_[3][wave_size];
  float origin_[3][wave_size], shear_x_[wave_size], shear_y_[wave_size], way_z_[wave_size];
  float reach_[wave_size];
  Layout layouts_[wave_size];
  std::uint8_t axes_[wave_size][4];
};

template <bool AnyHit>
class RayWave {
 public:
  RayWave(const MeshNodes& mesh, const FloatRayWave& rays, const WaveVisitor& visit)
      : mesh_(mesh), rays_(rays), visit_(visit), terms_(rays) {
    for (int ray = 0; ray < rays.count; ++ray) {
      distances_[ray] = rays.distance[ray];
      stacks_[ray].children[0] = finished;
      tops_[ray] = 1;
      current_[ray] = 0;
      at_nodes_[ray] = ray;
    }
  }

  // Returns a bit for each ray that was stopped.
  std::uint64_t trace() {
    Counts counts = {static_cast<std::size_t>(rays_.count), 0};
    while (counts.nodes + counts.leaves != 0) {
      counts = test_nodes(counts);
      std::size_t candidate_count = 0;
      counts = test_leaves(counts, candidate_count);
      counts = visit_candidates(counts, candidate_count);
    }
    return stopped_;
  }

 private:
  // A deeper stack is rare, and that ray is then traced alone.
  static constexpr std::size_t max_waiting = 32;
  // At the bottom of each stack. It is above every node's index, and is no item.
  static constexpr std::uint32_t finished = item_bit - 1;

  struct Stack {
    std::uint32_t children[max_waiting + lane_count];
    float entries[AnyHit ? 1 : max_waiting + lane_count];
  };

  // Of the rays in `at_nodes_` and `at_leaves_`.
  struct Counts {
    std::size_t nodes, leaves;
  };

  struct Candidates {
    std::uint32_t ray;
    unsigned possible, sure;
  };

  // Pops a ray's next step from a stack of `size`, and lists the ray for it.
  SUREFOOT_INLINE void advance(std::size_t ray, std::size_t size, Counts& counts) {
    tops_[ray] = size - 1;
    go_to(ray, stacks_[ray].children[size - 1], counts);
  }

  SUREFOOT_INLINE void go_to(std::size_t ray, std::uint32_t child, Counts& counts) {
    current_[ray] = child & ~item_bit;
    at_nodes_[counts.nodes] = at_leaves_[counts.leaves] = static_cast<std::uint32_t>(ray);
    counts.nodes += child < finished ? 1 : 0;
    counts.leaves += child >> 31;
  }

  // This is several loops, since the processor overlaps more turns of a short one.
  Counts test_nodes(Counts counts) {
    const std::size_t count = counts.nodes;
    const WideNode<3>* const nodes = mesh_.nodes;
    if (mesh_.is_large) {
      for (std::size_t i = 0; i < count; ++i) prefetch_child(mesh_, current_[at_nodes_[i]]);
    }
    alignas(32) float entries[AnyHit ? 1 : wave_size][lane_count];
    std::uint32_t lanes[wave_size];
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t ray = at_nodes_[i];
      Lanes entry = splat(0);
      const Mask met = terms_.test(ray, nodes[current_[ray]], distances_[ray], entry);
      lanes[i] = bits(met);
      if constexpr (!AnyHit) store(entries[i], select(met, entry, splat(3e38F)));
    }
    std::uint32_t nearest[wave_size];  // A lane, and later its child.
    for (std::size_t i = 0; !AnyHit && i < count; ++i) {
      nearest[i] = min_lane(load(entries[i]), splat(0) < splat(1));
    }
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t ray = at_nodes_[i];
      const std::uint32_t* children = nodes[current_[ray]].child;
      Stack& stack = stacks_[ray];
      std::size_t size = tops_[ray];
      if constexpr (AnyHit) {
        float unused[lane_count];
        size += pack(lanes[i], splat(0), children, unused, stack.children + size);
      } else {
        size += pack(lanes[i] & ~(1U << nearest[i]), load(entries[i]), children,
                     stack.entries + size, stack.children + size);
        nearest[i] = children[nearest[i]];
      }
      tops_[ray] = size;
    }
    counts.nodes = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint32_t ray = at_nodes_[i];
      if (tops_[ray] > max_waiting) [[unlikely]] {
        trace_alone(ray);
      } else if constexpr (AnyHit) {
        advance(ray, tops_[ray], counts);
      } else {
        const std::uint32_t missed = 0U - static_cast<std::uint32_t>(lanes[i] == 0);
        const std::uint32_t top = stacks_[ray].children[tops_[ray] - 1];
        tops_[ray] -= missed & 1;
        go_to(ray, (top & missed) | (nearest[i] & ~missed), counts);
      }
    }
    return counts;
  }

  Counts test_leaves(Counts counts, std::size_t& candidate_count) {
    const std::size_t count = counts.leaves;
    const MeshLeaf* const leaves = mesh_.leaves;
    if (mesh_.is_large) {
      for (std::size_t i = 0; i < count; ++i) {
        prefetch_child(mesh_, current_[at_leaves_[i]] | item_bit);
      }
    }
    // The tests come first, in a loop of their own, since the lists would take its registers.
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint32_t ray = at_leaves_[i];
      const MeshLeaf& leaf = leaves[current_[ray]];
      const ShearedRay sheared = terms_.sheared(ray);
      const EdgeFunctions seen = sheared.edge_functions(leaf);
      unsigned possible = seen.possible(leaf);
      const unsigned sure = seen.sure() & possible;
      if constexpr (AnyHit) {
        const bool hits = (sure & sheared.surely_within(leaf, seen, distances_[ray])) != 0;
        stopped_ |= std::uint64_t{hits} << ray;
        possible &= unsigned{hits} - 1;
      }
      candidates_[i] = {ray, possible, sure};
    }
    counts.leaves = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const auto [ray, possible, sure] = candidates_[i];
      candidates_[candidate_count] = {ray, possible, sure};
      candidate_count += possible != 0 ? 1 : 0;
      passed_[i - candidate_count + (possible != 0 ? 1 : 0)] = ray;
    }
    for (std::size_t i = 0; i < count - candidate_count; ++i)
      advance_unless_stopped(passed_[i], counts);
    return counts;
  }

  SUREFOOT_INLINE void advance_unless_stopped(std::size_t ray, Counts& counts) {
    const std::size_t goes_on = (stopped_ >> ray & 1) - 1;  // All bits set, or none.
    advance(ray, ((tops_[ray] - 1) & goes_on) + 1, counts);
  }

  Counts visit_candidates(Counts counts, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      const MeshLeaf& leaf = mesh_.leaves[current_[candidates_[i].ray]];
      for (const std::size_t vertex :
           leaf.vertex[first_lane(candidates_[i].possible) % lane_count]) {
        prefetch_line(mesh_.vertices + 3 * (leaf.first_vertex + vertex));
      }
    }
    for (std::size_t i = 0; i < count; ++i) {
      auto [ray, possible, sure] = candidates_[i];
      float distance = 0;
      do {
        const int in_leaf = first_lane(possible);
        distance = visit_.call(visit_.object, ray, current_[ray] * triangles_per_leaf + in_leaf,
                               (sure >> in_leaf & 1) != 0);
        possible &= possible - 1;
      } while (possible != 0 && distance >= 0);
      distances_[ray] = distance;
    }
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t ray = candidates_[i].ray;
      stopped_ |= std::uint64_t{distances_[ray] < 0} << ray;
      if constexpr (AnyHit) {
        advance_unless_stopped(ray, counts);
      } else {
        advance(ray, drop_beyond_hit(ray), counts);
      }
    }
    return counts;
  }

  // Returns the size of the stack.
  SUREFOOT_INLINE std::size_t drop_beyond_hit(std::size_t ray) {
    Stack& stack = stacks_[ray];
    const std::size_t size = tops_[ray];
    const std::uint64_t in_use = (std::uint64_t{1} << size) - 1;
    std::size_t kept = 1;
    std::size_t first = 1;
    do {
      const Lanes entry = load(stack.entries + first);
      const auto lanes =
          static_cast<unsigned>(in_use >> first) & bits(entry <= splat(distances_[ray]));
      kept +=
          pack(lanes, entry, stack.children + first, stack.entries + kept, stack.children + kept);
      first += lane_count;
    } while (first < size);
    return kept;
  }

  void trace_alone(std::uint32_t ray) {
    FloatRay rest = {{}, {}, distances_[ray]};
    for (int axis = 0; axis < 3; ++axis) {
      rest.origin[axis] = rays_.origin[axis][ray];
      rest.direction[axis] = rays_.direction[axis][ray];
    }
    traverse_mesh_ray(mesh_, rest, [&](std::uint32_t slot, bool sure) {
      const float distance = visit_.call(visit_.object, ray, slot, sure);
      stopped_ |= std::uint64_t{distance < 0} << ray;
      return distance;
    });
  }

  const MeshNodes mesh_;
  const FloatRayWave& rays_;
  const WaveVisitor visit_;
  const WaveTerms terms_;
  // By ray.
  float distances_[wave_size];
  std::uint32_t current_[wave_size];  // The node or the leaf that it tests next.
  std::size_t tops_[wave_size];       // The size of its stack.
  Stack stacks_[wave_size];
  // Lists of rays, with room for one that is written and not counted.
  std::uint32_t at_nodes_[wave_size + 1], at_leaves_[wave_size + 1], passed_[wave_size + 1];
  Candidates candidates_[wave_size];
  std::uint64_t stopped_ = 0;
};

template <bool AnyHit>
std::uint64_t trace_wave(const MeshNodes& mesh, const FloatRayWave& rays, WaveVisitor visit) {
  return RayWave<AnyHit>(mesh, rays, visit).trace();
}
