// Culls the triangles that a moving capsule cannot hit, with separating axes: first the boxes, then
// each triangle's normal, then the direction between the closest points. The gap along any
// direction is a lower bound on the true gap, so an imprecise direction culls less but is never
// wrong.

struct LaneVector {
  Lanes x, y, z;
};

LaneVector load_vector(const float (&from)[3][lane_count]) {
  return {load(from[0]), load(from[1]), load(from[2])};
}

LaneVector splat_vector(const float (&v)[3]) { return {splat(v[0]), splat(v[1]), splat(v[2])}; }

LaneVector operator-(const LaneVector& a, const LaneVector& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}

LaneVector operator+(const LaneVector& a, const LaneVector& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}

LaneVector operator*(const LaneVector& a, const Lanes& s) { return {a.x * s, a.y * s, a.z * s}; }

Lanes dot(const LaneVector& a, const LaneVector& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

LaneVector multiply(const LaneVector& a, const LaneVector& b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z};
}

LaneVector select(const Mask& where, const LaneVector& a, const LaneVector& b) {
  return {select(where, a.x, b.x), select(where, a.y, b.y), select(where, a.z, b.z)};
}

Lanes least_along(const LaneVector& v, const LaneVector (&points)[3]) {
  return min(min(dot(v, points[0]), dot(v, points[1])), dot(v, points[2]));
}

Lanes most_along(const LaneVector& v, const LaneVector (&points)[3]) {
  return max(max(dot(v, points[0]), dot(v, points[1])), dot(v, points[2]));
}

// A bit for each lane of a pack that holds one of the `left` triangles from there on.
unsigned used_lanes(int left) { return (1U << (left < lane_count ? left : lane_count)) - 1; }

Lanes magnitude_of(const Lanes& v) { return max(v, splat(0) - v); }
Lanes least(const Lanes (&v)[3]) { return min(min(v[0], v[1]), v[2]); }
Lanes most(const Lanes (&v)[3]) { return max(max(v[0], v[1]), v[2]); }

// At unit length, or shorter if it is too short to measure.
LaneVector at_most_unit(const LaneVector& v) {
  return v * (splat(1) / sqrt(max(dot(v, v), splat(1e-30F))));
}

// Within 0 and 1; NaN gives 0.
Lanes saturate(const Lanes& v) { return min(max(v, splat(0)), splat(1)); }

// From the closest point of the triangles' edges to `from`. Sets the square of its length.
SUREFOOT_INLINE LaneVector away_from_rim(const LaneVector& from, const LaneVector (&corners)[3],
                                         Lanes& squared) {
  // The divisions are kept off the long dependency chain.
  const auto away_from = [&](int i) {
    const LaneVector edge = corners[(i + 1) % 3] - corners[i];
    const LaneVector offset = from - corners[i];
    return offset - edge * saturate(dot(offset, edge) * (splat(1) / dot(edge, edge)));
  };
  LaneVector away = away_from(0);
  squared = dot(away, away);
  for (int i = 1; i < 3; ++i) {
    const LaneVector other = away_from(i);
    away = select(dot(other, other) < squared, other, away);
    squared = min(dot(other, other), squared);
  }
  return away;
}

void measure_pack(TrianglePack& pack) {
  const Lanes zero = splat(0);
  const Lanes rounding = splat(0x1p-20F);  // Of the corners and of a dot product, with room.
  Lanes slack = zero;
  for (int axis = 0; axis < 3; ++axis) {
    const Lanes a = load(pack.corner[0][axis]);
    const Lanes b = load(pack.corner[1][axis]);
    const Lanes c = load(pack.corner[2][axis]);
    const Lanes low = min(min(a, b), c);
    const Lanes high = max(max(a, b), c);
    store(pack.min[axis], low);
    store(pack.max[axis], high);
    slack = max(slack, max(high, zero - low));
  }
  slack = slack * rounding;

  const LaneVector a = load_vector(pack.corner[0]);
  const LaneVector b = load_vector(pack.corner[1]);
  const LaneVector c = load_vector(pack.corner[2]);
  const LaneVector u = b - a;
  const LaneVector v = c - a;
  const LaneVector area = {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
  const LaneVector normal = at_most_unit(area);
  store(pack.slack, slack);
  store(pack.normal[0], normal.x);
  store(pack.normal[1], normal.y);
  store(pack.normal[2], normal.z);
  const Lanes at_a = dot(normal, a);
  const Lanes at_b = dot(normal, b);
  const Lanes at_c = dot(normal, c);
  store(pack.low, min(min(at_a, at_b), at_c) - slack);
  store(pack.high, max(max(at_a, at_b), at_c) + slack);
}

void measure_triangles(TrianglePack* packs, int triangle_count) {
  for (int first = 0; first < triangle_count; first += lane_count) measure_pack(*packs++);
}

// Narrows down, one direction at a time, which of eight triangles a capsule may meet, and when.
class CapsuleCuller {
 public:
  explicit CapsuleCuller(const FloatCapsuleSweep& sweep)
      : CapsuleCuller(sweep, splat_vector(sweep.end)) {}
  explicit CapsuleCuller(const FloatSolidSweep& sweep) : CapsuleCuller(sweep.ball) {}
  // With the capsule at a place of its own in each lane.
  CapsuleCuller(const FloatCapsuleSweep& sweep, const LaneVector& end) : sweep_(sweep), end_(end) {}

  unsigned by_boxes(const TrianglePack& pack) const {
    const auto meets = [&](int axis) {
      return (load(pack.min[axis]) <= splat(sweep_.bounds.max[axis])) &
             (splat(sweep_.bounds.min[axis]) <= load(pack.max[axis]));
    };
    return bits(meets(0) & meets(1) & meets(2));
  }

  SUREFOOT_INLINE unsigned by_planes(const TrianglePack& pack) {
    const Lanes zero = splat(0);
    const LaneVector normal = load_vector(pack.normal);
    const Lanes end = dot(normal, end_);
    const Lanes rise = dot(normal, splat_vector(sweep_.axis));
    const Lanes rate = dot(normal, splat_vector(sweep_.direction));
    const Lanes above = end + min(rise, zero) - load(pack.high);
    const Lanes below = load(pack.low) - end - max(rise, zero);
    aim_at_planes(pack);
    return bits(narrow(max(above, below), select(above < below, rate, zero - rate)));
  }

  SUREFOOT_INLINE void aim_at_planes(const TrianglePack& pack) {
    const LaneVector normal = load_vector(pack.normal);
    toward_plane = (load(pack.low) - dot(normal, end_)) / dot(normal, splat_vector(sweep_.axis));
  }

  // Comes after `by_planes` or `aim_at_planes`, and reads only the corners and the slack.
  unsigned by_edges(const TrianglePack& pack) {
    const LaneVector axis = splat_vector(sweep_.axis);
    const LaneVector corners[] = {load_vector(pack.corner[0]) - end_,
                                  load_vector(pack.corner[1]) - end_,
                                  load_vector(pack.corner[2]) - end_};
    Lanes squared = splat(0);
    const LaneVector away = away_from_edges(corners, toward_plane, squared);
    const Lanes to_unit = splat(1) / sqrt(max(squared, splat(1e-30F)));
    const Lanes apart = min(dot(away, axis), splat(0)) - most_along(away, corners);
    return bits(narrow(apart * to_unit - load(pack.slack),
                       (splat(0) - dot(away, splat_vector(sweep_.direction))) * to_unit));
  }

  LaneVector direction() const { return splat_vector(sweep_.direction); }
  Lanes distance() const { return splat(sweep_.distance); }
  LaneVector middle() const { return end_ + splat_vector(sweep_.axis) * splat(0.5F); }
  // No point of the collider, at the sweep's start, is lower than this along `normal`.
  SUREFOOT_INLINE Lanes lowest_along(const LaneVector& normal) const {
    return dot(normal, end_) + min(dot(normal, splat_vector(sweep_.axis)), splat(0)) -
           splat(sweep_.radius);
  }
  // Roughly from the triangles' edges to the collider at the sweep's end, at any length.
  SUREFOOT_INLINE LaneVector away_at_end(const TrianglePack& pack) const {
    const LaneVector end = end_ + direction() * distance();
    const LaneVector normal = load_vector(pack.normal);
    const LaneVector corners[] = {load_vector(pack.corner[0]) - end,
                                  load_vector(pack.corner[1]) - end,
                                  load_vector(pack.corner[2]) - end};
    Lanes squared = splat(0);
    return away_from_edges(
        corners, dot(normal, corners[0]) / dot(normal, splat_vector(sweep_.axis)), squared);
  }

  // Where the segment is nearest to the plane, unclamped, and NaN if it lies in it.
  Lanes toward_plane = splat(0);
  Lanes free_distance = splat(0);

 protected:
  // From the triangles' edges to the segment. `corners` are relative to its end.
  SUREFOOT_INLINE LaneVector away_from_edges(const LaneVector (&corners)[3], const Lanes& to_plane,
                                             Lanes& squared) const {
    const LaneVector axis = splat_vector(sweep_.axis);
    const Lanes per_length = splat(1) / dot(axis, axis);
    const Lanes lowest = least_along(axis, corners) * per_length;
    const Lanes highest = most_along(axis, corners) * per_length;
    return away_from_rim(axis * saturate(min(max(to_plane, lowest), highest)), corners, squared);
  }

  // Applies one axis, along which the segment is `apart` from the triangles and closes in at
  // `rate`. NaN, from sizes whose squares overflow, culls nothing.
  SUREFOOT_INLINE Mask narrow(const Lanes& apart, const Lanes& rate) {
    const Lanes zero = splat(0);
    const Lanes gap = max(apart - splat(sweep_.radius), zero);
    const Lanes closing = max(rate, splat(1e-30F));
    free_distance = max((gap - splat(sweep_.stopping_gap)) / closing, free_distance);
    return gap <= closing * splat(sweep_.distance);
  }

  const FloatCapsuleSweep& sweep_;
  LaneVector end_;
};

template <class Culler>
SUREFOOT_INLINE Lanes lowest_on_sweep(const Culler& culler, const LaneVector& normal) {
  return culler.lowest_along(normal) +
         min(dot(normal, culler.direction()), splat(0)) * culler.distance();
}

// A bit for each plane that the collider is not surely in front of all the way.
template <class Culler>
SUREFOOT_INLINE unsigned crossed_planes(const Culler& culler, const PlanePack& planes) {
  return ~bits(load(planes.offset) < lowest_on_sweep(culler, load_vector(planes.normal)));
}

// Gathers the few triangles of several packs that pass `by_planes`, so that one `by_edges` serves.
template <class Culler>
class EdgeTestBatch {
 public:
  EdgeTestBatch(const FloatSolidSweep& sweep, TriangleCandidate* candidates)
      : culler_(sweep), candidates_(candidates) {}

  // `lanes` is not zero. The pack's triangles are numbered from `first`.
  SUREFOOT_INLINE void add(const TrianglePack& pack, int first, unsigned lanes,
                           const Culler& seen) {
    static constexpr float numbers[] = {0, 1, 2, 3, 4, 5, 6, 7};
    const LaneOrder added = order_of(lanes);
    if (count_ + added.count > lane_count) flush();
    const std::uint32_t order = added.order << 4 * count_;
    const Mask is_new = splat(numbers[count_]) <= load(numbers);
    const auto merge = [&](float* to, const Lanes& values) {
      const Lanes picked = pick(values, order);
      store(to, count_ == 0 ? picked : select(is_new, picked, load(to)));
    };
    for (int i = 0; i < 3; ++i) {
      for (int axis = 0; axis < 3; ++axis) merge(pack_.corner[i][axis], load(pack.corner[i][axis]));
    }
    merge(pack_.slack, load(pack.slack));
    merge(toward_plane_, seen.toward_plane);
    merge(free_distances_, seen.free_distance);
    merge(triangles_, load(numbers) + splat(static_cast<float>(first)));
    count_ += added.count;
  }

  // Returns how many survivors there are so far.
  int flush() {
    if (count_ == 0) return candidate_count_;
    culler_.toward_plane = load(toward_plane_);
    culler_.free_distance = load(free_distances_);
    unsigned lanes = culler_.by_edges(pack_) & ((1U << count_) - 1);
    store(free_distances_, culler_.free_distance);
    for (; lanes != 0; lanes &= lanes - 1) {
      const int lane = first_lane(lanes);
      candidates_[candidate_count_++] = {free_distances_[lane], static_cast<int>(triangles_[lane])};
    }
    count_ = 0;
    return candidate_count_;
  }

 private:
  TrianglePack pack_;
  float toward_plane_[lane_count], free_distances_[lane_count], triangles_[lane_count];
  Culler culler_;
  TriangleCandidate* candidates_;
  int count_ = 0, candidate_count_ = 0;
};

// There are at most 192 triangles.
template <class Culler>
int cull_triangles(const TrianglePack* packs, const PlanePack* planes, int triangle_count,
                   const FloatSolidSweep& sweep, TriangleCandidate* candidates) {
  constexpr int max_packs = 192 / lane_count;
  int firsts[max_packs + 1];
  unsigned lanes[max_packs + 1];
  int boxed = 0;
  for (int first = 0; first < triangle_count; first += lane_count) {
    const Culler culler(sweep);
    firsts[boxed] = first;
    lanes[boxed] = culler.by_boxes(packs[first / lane_count]) & used_lanes(triangle_count - first);
    if (planes != nullptr) lanes[boxed] &= crossed_planes(culler, planes[first / lane_count]);
    boxed += lanes[boxed] != 0 ? 1 : 0;
  }
  EdgeTestBatch<Culler> batch(sweep, candidates);
  for (int i = 0; i < boxed; ++i) {
    const TrianglePack& pack = packs[firsts[i] / lane_count];
    Culler culler(sweep);
    const unsigned left = lanes[i] & culler.by_planes(pack);
    if (left != 0) batch.add(pack, firsts[i], left, culler);
  }
  return batch.flush();
}
