// Raycasts through a mesh's BVH. A leaf's sixteen quantized triangles get the edge tests of
// geometry/ray_triangle.hpp in floats, with error bounds. That sorts them into sure misses, sure
// hits, and those that doubles must decide.

// The edge functions of a leaf's triangles for one ray. All lengths are in the leaf's quanta.
struct EdgeFunctions {
  // How far the ray is within a triangle's nearest edge, whichever way round that is seen.
  SUREFOOT_INLINE Lanes within(int half) const {
    return max(least(sides[half]), splat(0) - most(sides[half]));
  }
  // The triangles that the ray's whole line may cross, and those that it surely crosses. An
  // overflow culls nothing and makes nothing sure.
  SUREFOOT_INLINE unsigned possible(const MeshLeaf& leaf) const {
    return leaf.used &
           ~triangle_bits(within(0) + side_error <= splat(0), within(1) + side_error <= splat(0));
  }
  SUREFOOT_INLINE unsigned sure() const {
    return triangle_bits(side_error < within(0), side_error < within(1));
  }

  // For each half, the weights of corner 0, of its own middle corner, and of corner 2.
  Lanes sides[2][3];
  Lanes side_error;  // How far a side may be off.
  Lanes error;       // How far a coordinate may be off.
  Lanes rise;        // Of the ray's origin over the leaf's middle, along Z.
};

// Shears space so that the ray runs along its own Z, which is the axis that it most nearly follows.
// The ray misses a triangle if it is to the left of one edge and to the right of another.
struct ShearedRay {
  SUREFOOT_INLINE EdgeFunctions edge_functions(const MeshLeaf& leaf) const {
    const Lanes inverse_quantum = splat(leaf.inverse_quantum);
    const Lanes rise = (splat(origin_z) - splat(leaf.middle[axis_z])) * inverse_quantum;
    const Lanes ray_x =
        (splat(origin_x) - splat(leaf.middle[axis_x])) * inverse_quantum - splat(shear_x) * rise;
    const Lanes ray_y =
        (splat(origin_y) - splat(leaf.middle[axis_y])) * inverse_quantum - splat(shear_y) * rise;
    Lanes x[4];
    Lanes y[4];
    for (int i = 0; i < 4; ++i) {
      const Lanes z = load(leaf.corner[i][axis_z]);
      x[i] = load(leaf.corner[i][axis_x]) - splat(shear_x) * z - ray_x;
      y[i] = load(leaf.corner[i][axis_y]) - splat(shear_y) * z - ray_y;
    }
    // A coordinate is off by half a quantum on two axes, plus the rounding of the origin, the
    // shear, and the sums and products here and below.
    const Lanes error =
        (magnitude_of(rise) + splat(reach) * inverse_quantum) * splat(0x1p-20F) + splat(1.25F);
    // If the ray meets a triangle, no true `x` or `y` is above 4 times `max_quantized`.
    const Lanes side_error = (error + splat(8 * max_quantized)) * (error + error);
    const auto side = [&](int from, int to) { return x[to] * y[from] - y[to] * x[from]; };
    const Lanes diagonal = side(2, 0);
    return {{{side(1, 2), diagonal, side(0, 1)}, {side(3, 2), diagonal, side(0, 3)}},
            side_error,
            error,
            rise};
  }

  // Of the triangles that the line surely crosses, those where the hit is surely after the ray's
  // start and before `distance`.
  SUREFOOT_INLINE unsigned surely_within(const MeshLeaf& leaf, const EdgeFunctions& seen,
                                         float distance) const {
    // No corner is further than this from the origin along Z.
    const Lanes depth = magnitude_of(seen.rise) + splat(max_quantized) + seen.error;
    const Lanes way = splat(way_z);
    const Lanes length =
        min(magnitude_of(way) * splat(distance) * splat(leaf.inverse_quantum), depth + depth);
    // Heights are taken from half way, so that one test serves both ends.
    const Lanes half_length = length * splat(0.5F);
    const Lanes middle = seen.rise + select(way < splat(0), splat(0) - half_length, half_length);
    const auto height = [&](int corner) { return load(leaf.corner[corner][axis_z]) - middle; };
    const Lanes room = half_length * splat(1 - 0x1p-16F) - seen.error * splat(4);
    const Lanes slack = seen.side_error * depth * splat(12);
    const auto is_within = [&](const Lanes(&weights)[3], int corner) {
      const Lanes sum =
          weights[0] * height(0) + weights[1] * height(corner) + weights[2] * height(2);
      return magnitude_of(sum) + slack < room * magnitude_of(weights[0] + weights[1] + weights[2]);
    };
    return triangle_bits(is_within(seen.sides[0], 1), is_within(seen.sides[1], 3));
  }

  std::size_t axis_x, axis_y, axis_z;
  float origin_x, origin_y, origin_z;
  float shear_x, shear_y, way_z;
  float reach;  // See `reach_of`.
};

SUREFOOT_INLINE ShearedRay shear(const FloatRay& ray, float reach) {
  const float* way = ray.direction;
  const float squares[] = {way[0] * way[0], way[1] * way[1], way[2] * way[2]};
  const unsigned beats_x = (squares[1] > squares[2] ? squares[1] : squares[2]) > squares[0];
  const std::size_t z = beats_x << (squares[2] > squares[1] ? 1 : 0);
  const std::size_t x = 0b001001U >> 2 * z & 3;  // The next axis, without a branch or a division.
  const std::size_t y = 3 - z - x;
  const float* from = ray.origin;
  return {x, y, z, from[x], from[y], from[z], way[x] / way[z], way[y] / way[z], way[z], reach};
}

// Half of the leaves that a ray tests are hit, so their vertices are fetched while the test runs.
SUREFOOT_INLINE void prefetch_vertices(const MeshNodes& mesh, const MeshLeaf& leaf) {
  const double* near = mesh.vertices + 3 * std::size_t{leaf.first_vertex};
  for (int lane = 0; lane < lane_count; lane += 2) {
    prefetch_line(near + 3 * std::size_t{leaf.vertex[lane][2]});
  }
}

// Returns the distance that is still worth searching.
SUREFOOT_INLINE float visit_leaf_triangles(std::uint32_t leaf, unsigned possible, unsigned sure,
                                           float distance, const RayVisitor& visit) {
  for (; possible != 0 && distance >= 0; possible &= possible - 1) {
    const int in_leaf = first_lane(possible);
    distance =
        visit.call(visit.object, leaf * triangles_per_leaf + in_leaf, (sure >> in_leaf & 1) != 0);
  }
  return distance;
}

// Testing the distance here too would cost more than the visits that it saves.
void traverse_mesh_ray(const MeshNodes& mesh, const FloatRay& ray, RayVisitor visit) {
  const float reach = reach_of(ray);
  const SlabTest<3> slabs(ray, splat(reach * slack_per_reach));
  const ShearedRay sheared = shear(ray, reach);
  TraversalStack stack;
  traverse_mesh_slabs(mesh, slabs, ray.distance, stack, [&](std::uint32_t item, float distance) {
    const MeshLeaf& leaf = mesh.leaves[item];
    prefetch_vertices(mesh, leaf);
    const EdgeFunctions seen = sheared.edge_functions(leaf);
    return visit_leaf_triangles(item, seen.possible(leaf), seen.sure(), distance, visit);
  });
}

bool mesh_ray_hits_any(const MeshNodes& mesh, const FloatRay& ray, RayVisitor visit) {
  const float reach = reach_of(ray);
  const SlabTest<3> slabs(ray, splat(reach * slack_per_reach));
  const ShearedRay sheared = shear(ray, reach);
  std::uint32_t stack[traversal_stack_size];
  int waiting = 0;
  for (std::uint32_t child = 0;;) {
    if ((child & item_bit) == 0) {
      const WideNode<3>& node = mesh.nodes[child];
      Lanes entry = splat(0);
      if (const unsigned lanes = bits(slabs.test(node, ray.distance, entry)); lanes != 0) {
        const int next = first_lane(lanes);  // Finding the nearest costs more than it saves.
        child = node.child[next];
        float unused[lane_count];
        const int before = waiting;
        waiting += pack(lanes ^ 1U << next, entry, node.child, unused, stack + waiting);
        for (int i = before; mesh.is_large && i < waiting; ++i) prefetch_child(mesh, stack[i]);
        continue;
      }
    } else {
      const MeshLeaf& leaf = mesh.leaves[child & ~item_bit];
      const EdgeFunctions seen = sheared.edge_functions(leaf);
      if (const unsigned possible = seen.possible(leaf); possible != 0) {
        const unsigned sure = seen.sure() & possible;
        if ((sure & sheared.surely_within(leaf, seen, ray.distance)) != 0 ||
            visit_leaf_triangles(child & ~item_bit, possible, sure, ray.distance, visit) < 0) {
          return true;
        }
      }
    }
    if (waiting == 0) return false;
    child = stack[--waiting];
  }
}
