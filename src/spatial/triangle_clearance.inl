// How far a capsule is from a few triangles, leaving out those of its floor. The distance is a
// lower bound: the greater of those to a triangle's box and to its plane.

float measure_clearance(const TrianglePack* packs, int triangle_count, const FloatClearance& of) {
  static constexpr float numbers[] = {0, 1, 2, 3, 4, 5, 6, 7};
  const Lanes zero = splat(0);
  const Lanes far = splat(1e30F);
  const LaneVector floor = splat_vector(of.floor_normal);
  Lanes nearest = far;
  for (int left = triangle_count; left > 0; left -= lane_count, ++packs) {
    const TrianglePack& pack = *packs;
    const auto height = [&](int i) { return dot(floor, load_vector(pack.corner[i])); };
    const Lanes top = max(max(height(0), height(1)), height(2)) + load(pack.slack);
    const auto apart = [&](int axis) {
      return max(max(load(pack.min[axis]) - splat(of.core.max[axis]),
                     splat(of.core.min[axis]) - load(pack.max[axis])),
                 zero);
    };
    const LaneVector away = {apart(0), apart(1), apart(2)};
    const Lanes to_box = sqrt(dot(away, away)) - splat(of.core_radius) - load(pack.slack);

    const LaneVector normal = load_vector(pack.normal);
    const Lanes end = dot(normal, splat_vector(of.end));
    const Lanes rise = dot(normal, splat_vector(of.axis));
    const Lanes to_plane =
        max(end + min(rise, zero) - load(pack.high), load(pack.low) - end - max(rise, zero));
    // NaN, from sizes whose squares overflow, leaves the box's distance.
    const Lanes gap = max(to_plane - splat(of.radius), to_box);
    const Mask counts =
        (splat(of.floor_height) < top) & (load(numbers) < splat(static_cast<float>(left)));
    nearest = min(nearest, select(counts, gap, far));
  }
  float each[lane_count];
  store(each, nearest);
  float least_gap = each[0];
  for (const float gap : each) least_gap = gap < least_gap ? gap : least_gap;
  return least_gap;
}
