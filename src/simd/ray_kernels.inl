// A ray's walk over a mesh's tree.

// Looks at triangles along a ray, which misses those that have it on the left of one edge and on
// the right of another. Its own Z is the axis that it runs most nearly along.
class RayScreen {
 public:
  // `reach` is at least the size of each of the origin's coordinates.
  RayScreen(const FloatRay& ray, const Lanes& reach) : reach_(reach) {
    const float* way = ray.direction;
    const float squares[] = {way[0] * way[0], way[1] * way[1], way[2] * way[2]};
    const unsigned beats_x = (squares[1] > squares[2] ? squares[1] : squares[2]) > squares[0];
    z_ = beats_x << (squares[2] > squares[1] ? 1 : 0);
    x_ = 0b001001U >> 2 * z_ & 3;  // The next axis, without a branch or a division.
    y_ = 3 - z_ - x_;
    shear_x_ = way[x_] / way[z_];
    shear_y_ = way[y_] / way[z_];
    origin_x_ = ray.origin[x_];
    origin_y_ = ray.origin[y_];
    origin_z_ = ray.origin[z_];
  }

  // The spots that its whole line may cross. Sets the spots that it surely crosses. An overflow
  // rules nothing out, and makes nothing sure. Testing the distance too costs more than the visits
  // that it saves.
  SUREFOOT_FLAT unsigned test(const MeshLeaf& leaf, unsigned& sure) const {
    // All lengths are in steps.
    const Lanes zero = splat(0);
    const Lanes per_step = splat(leaf.per_step);
    const Lanes shear_x = splat(shear_x_);
    const Lanes shear_y = splat(shear_y_);
    const Lanes rise = splat(origin_z_) - splat(leaf.middle[z_]);
    const Lanes ray_x = (splat(origin_x_) - splat(leaf.middle[x_]) - shear_x * rise) * per_step;
    const Lanes ray_y = (splat(origin_y_) - splat(leaf.middle[y_]) - shear_y * rise) * per_step;
    Lanes x[4];
    Lanes y[4];
    for (int i = 0; i < 4; ++i) {
      const Lanes z = load(leaf.corner[i][z_]);
      x[i] = load(leaf.corner[i][x_]) - shear_x * z - ray_x;
      y[i] = load(leaf.corner[i][y_]) - shear_y * z - ray_y;
    }
    // How far each of those may be off: by half a step on two axes, and by the rounding of the
    // origin, the shear, and the sums and products here and below.
    const Lanes error = (size_of(rise) + reach_) * (per_step * splat(0x1p-20F)) + splat(1.25F);
    // If the ray meets a triangle, no true `x` or `y` is above 4 times `most_leaf_steps`.
    const Lanes doubt = (error + splat(8 * most_leaf_steps)) * (error + error);
    const auto side = [&](int from, int to) { return x[to] * y[from] - y[to] * x[from]; };
    // How far the ray is within a triangle's nearest edge, whichever way round that is seen.
    const auto within = [&](const Lanes(&sides)[3]) {
      return max(least(sides), zero - most(sides));
    };
    const Lanes diagonal = side(2, 0);
    const Lanes first = within({side(0, 1), side(1, 2), diagonal});
    const Lanes second = within({side(0, 3), side(3, 2), diagonal});
    sure = spots(doubt < first, doubt < second);
    return leaf.used & ~spots(first + doubt <= zero, second + doubt <= zero);
  }

 private:
  Lanes reach_;
  std::size_t x_, y_, z_;
  float origin_x_, origin_y_, origin_z_;
  float shear_x_, shear_y_;
};

// Half of the leaves that a ray tests are hit. Their vertices come while the test runs.
SUREFOOT_FLAT void ask_for_vertices(const MeshNodes& mesh, const MeshLeaf& leaf) {
  const double* near = mesh.vertices + 3 * std::size_t{leaf.first_vertex};
  for (int lane = 0; lane < lane_count; lane += 2)
    ask_cache_for(near + 3 * std::size_t{leaf.vertex[lane][2]});
}

void walk_mesh_ray(const MeshNodes& mesh, const FloatRay& ray, RayVisitor visit) {
  const Lanes reach = size_of(splat(ray.origin[0])) + size_of(splat(ray.origin[1])) +
                      size_of(splat(ray.origin[2])) + splat(1e-13F);
  const SlabTest<3> slabs(ray, reach * splat(0x1p-22F));
  const RayScreen screen(ray, reach);
  walk_mesh_slabs(mesh, slabs, ray.distance, [&](std::uint32_t item, float distance) {
    const MeshLeaf& leaf = mesh.leaves[item];
    if (mesh.is_large) ask_for_vertices(mesh, leaf);
    unsigned sure = 0;
    for (unsigned left = screen.test(leaf, sure); left != 0; left &= left - 1) {
      const int spot = first_lane(left);
      distance = visit.call(visit.object, item * leaf_spots + spot, (sure >> spot & 1) != 0);
      if (distance < 0) break;
    }
    return distance;
  });
}
