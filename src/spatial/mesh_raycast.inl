// A ray's walks over a mesh's tree.

// How a ray lies against the triangles of a leaf. All lengths are in the leaf's steps.
struct LeafSides {
  // How far the ray is within a triangle's nearest edge, whichever way round that is seen.
  SUREFOOT_INLINE Lanes within(int half) const {
    return max(least(sides[half]), splat(0) - most(sides[half]));
  }
  // The spots that its whole line may cross, and surely crosses. An overflow rules nothing out, and
  // makes nothing sure.
  SUREFOOT_INLINE unsigned possible(const MeshLeaf& leaf) const {
    return leaf.used & ~spots(within(0) + doubt <= splat(0), within(1) + doubt <= splat(0));
  }
  SUREFOOT_INLINE unsigned sure() const { return spots(doubt < within(0), doubt < within(1)); }

  // For each half, the weights of corner 0, of its own middle corner, and of corner 2.
  Lanes sides[2][3];
  Lanes doubt;  // How far a side may be off.
  Lanes error;  // How far a coordinate may be off.
  Lanes rise;   // Of the ray's origin over the leaf's middle, along Z.
};

// Looks at triangles along a ray, which misses those that have it on the left of one edge and on
// the right of another. Its own Z is the axis that it runs most nearly along.
class RayScreen {
 public:
  // `reach` is at least the size of each of the origin's coordinates.
  SUREFOOT_INLINE RayScreen(const FloatRay& ray, const Lanes& reach) : reach_(reach) {
    const float* way = ray.direction;
    const float squares[] = {way[0] * way[0], way[1] * way[1], way[2] * way[2]};
    const unsigned beats_x = (squares[1] > squares[2] ? squares[1] : squares[2]) > squares[0];
    z_ = beats_x << (squares[2] > squares[1] ? 1 : 0);
    x_ = 0b001001U >> 2 * z_ & 3;  // The next axis, without a branch or a division.
    y_ = 3 - z_ - x_;
    way_z_ = way[z_];
    shear_x_ = way[x_] / way_z_;
    shear_y_ = way[y_] / way_z_;
    origin_x_ = ray.origin[x_];
    origin_y_ = ray.origin[y_];
    origin_z_ = ray.origin[z_];
  }

  SUREFOOT_INLINE LeafSides look_at(const MeshLeaf& leaf) const {
    const Lanes per_step = splat(leaf.per_step);
    const Lanes shear_x = splat(shear_x_);
    const Lanes shear_y = splat(shear_y_);
    const Lanes rise = (splat(origin_z_) - splat(leaf.middle[z_])) * per_step;
    const Lanes ray_x = (splat(origin_x_) - splat(leaf.middle[x_])) * per_step - shear_x * rise;
    const Lanes ray_y = (splat(origin_y_) - splat(leaf.middle[y_])) * per_step - shear_y * rise;
    Lanes x[4];
    Lanes y[4];
    for (int i = 0; i < 4; ++i) {
      const Lanes z = load(leaf.corner[i][z_]);
      x[i] = load(leaf.corner[i][x_]) - shear_x * z - ray_x;
      y[i] = load(leaf.corner[i][y_]) - shear_y * z - ray_y;
    }
    // By half a step on two axes, and by the rounding of the origin, the shear, and the sums and
    // products here and below.
    const Lanes error = (size_of(rise) + reach_ * per_step) * splat(0x1p-20F) + splat(1.25F);
    // If the ray meets a triangle, no true `x` or `y` is above 4 times `most_leaf_steps`.
    const Lanes doubt = (error + splat(8 * most_leaf_steps)) * (error + error);
    const auto side = [&](int from, int to) { return x[to] * y[from] - y[to] * x[from]; };
    const Lanes diagonal = side(2, 0);
    return {{{side(1, 2), diagonal, side(0, 1)}, {side(3, 2), diagonal, side(0, 3)}},
            doubt,
            error,
            rise};
  }

  // Of the spots that it surely crosses, those where that is surely after its start and before
  // `distance`.
  SUREFOOT_INLINE unsigned surely_within(const MeshLeaf& leaf, const LeafSides& seen,
                                         float distance) const {
    // No corner is further than this from the origin along Z.
    const Lanes depth = size_of(seen.rise) + splat(most_leaf_steps) + seen.error;
    const Lanes way_z = splat(way_z_);
    const Lanes length =
        min(size_of(way_z) * splat(distance) * splat(leaf.per_step), depth + depth);
    // Heights are taken from half way, so that one test serves both ends.
    const Lanes half_length = length * splat(0.5F);
    const Lanes middle = seen.rise + select(way_z < splat(0), splat(0) - half_length, half_length);
    const auto height = [&](int corner) { return load(leaf.corner[corner][z_]) - middle; };
    const Lanes room = half_length * splat(1 - 0x1p-16F) - seen.error * splat(4);
    const Lanes slack = seen.doubt * depth * splat(12);
    const auto is_within = [&](const Lanes(&weights)[3], int corner) {
      const Lanes sum =
          weights[0] * height(0) + weights[1] * height(corner) + weights[2] * height(2);
      return size_of(sum) + slack < room * size_of(weights[0] + weights[1] + weights[2]);
    };
    return spots(is_within(seen.sides[0], 1), is_within(seen.sides[1], 3));
  }

 private:
  Lanes reach_;
  std::size_t x_, y_, z_;
  float origin_x_, origin_y_, origin_z_;
  float shear_x_, shear_y_, way_z_;
};

SUREFOOT_INLINE Lanes reach_of(const FloatRay& ray) {
  return size_of(splat(ray.origin[0])) + size_of(splat(ray.origin[1])) +
         size_of(splat(ray.origin[2])) + splat(1e-13F);
}

// Half of the leaves that a ray tests are hit. Their vertices come while the test runs.
SUREFOOT_INLINE void ask_for_vertices(const MeshNodes& mesh, const MeshLeaf& leaf) {
  const double* near = mesh.vertices + 3 * std::size_t{leaf.first_vertex};
  for (int lane = 0; lane < lane_count; lane += 2) {
    ask_cache_for(near + 3 * std::size_t{leaf.vertex[lane][2]});
  }
}

// Returns the distance that is still worth searching.
SUREFOOT_INLINE float visit_spots(std::uint32_t leaf, unsigned possible, unsigned sure,
                                  float distance, const RayVisitor& visit) {
  for (; possible != 0 && distance >= 0; possible &= possible - 1) {
    const int spot = first_lane(possible);
    distance = visit.call(visit.object, leaf * leaf_spots + spot, (sure >> spot & 1) != 0);
  }
  return distance;
}

// Testing the distance here too would cost more than the visits that it saves.
void walk_mesh_ray(const MeshNodes& mesh, const FloatRay& ray, RayVisitor visit) {
  const Lanes reach = reach_of(ray);
  const SlabTest<3> slabs(ray, reach * splat(0x1p-22F));
  const RayScreen cull(ray, reach);
  walk_mesh_slabs(mesh, slabs, ray.distance, [&](std::uint32_t item, float distance) {
    const MeshLeaf& leaf = mesh.leaves[item];
    ask_for_vertices(mesh, leaf);
    const LeafSides seen = cull.look_at(leaf);
    return visit_spots(item, seen.possible(leaf), seen.sure(), distance, visit);
  });
}

bool mesh_stops_ray(const MeshNodes& mesh, const FloatRay& ray, RayVisitor visit) {
  const Lanes reach = reach_of(ray);
  const SlabTest<3> slabs(ray, reach * splat(0x1p-22F));
  const RayScreen cull(ray, reach);
  std::uint32_t stack[walk_stack_size];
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
        for (int i = before; mesh.is_large && i < waiting; ++i) ask_for_child(mesh, stack[i]);
        continue;
      }
    } else {
      const MeshLeaf& leaf = mesh.leaves[child & ~item_bit];
      const LeafSides seen = cull.look_at(leaf);
      if (const unsigned possible = seen.possible(leaf); possible != 0) {
        const unsigned sure = seen.sure() & possible;
        if ((sure & cull.surely_within(leaf, seen, ray.distance)) != 0 ||
            visit_spots(child & ~item_bit, possible, sure, ray.distance, visit) < 0) {
          return true;
        }
      }
    }
    if (waiting == 0) return false;
    child = stack[--waiting];
  }
}
