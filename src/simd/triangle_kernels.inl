// Rules out triangles that a moving capsule cannot meet, by their boxes, by their planes, and by
// the direction between the closest points. Any direction gives a safe bound, so rounding in that
// direction does no harm.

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

// At unit length, or shorter if it is too short to measure.
LaneVector at_most_unit(const LaneVector& v) {
  return v * (splat(1) / sqrt(max(dot(v, v), splat(1e-30F))));
}

// Within 0 and 1; NaN gives 0.
Lanes share(const Lanes& v) { return min(max(v, splat(0)), splat(1)); }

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
class Screening {
 public:
  Screening(const TrianglePack& pack, const FloatCapsuleSweep& sweep)
      : pack_(pack), sweep_(sweep) {}

  unsigned by_boxes() const {
    const auto meets = [this](int axis) {
      return (load(pack_.min[axis]) <= splat(sweep_.bounds.max[axis])) &
             (splat(sweep_.bounds.min[axis]) <= load(pack_.max[axis]));
    };
    return bits(meets(0) & meets(1) & meets(2));
  }

  unsigned by_planes() {
    const Lanes zero = splat(0);
    const LaneVector normal = load_vector(pack_.normal);
    const Lanes end = dot(normal, splat_vector(sweep_.end));
    const Lanes rise = dot(normal, splat_vector(sweep_.axis));
    const Lanes rate = dot(normal, splat_vector(sweep_.direction));
    // Where the segment is nearest to the plane, unclamped, and NaN if it lies in it.
    toward_plane_ = (load(pack_.low) - end) / rise;
    return bits(narrow(end + min(rise, zero) - load(pack_.high), zero - rate) &
                narrow(load(pack_.low) - end - max(rise, zero), rate));
  }

  // Comes after `by_planes`.
  unsigned by_edges() {
    const LaneVector end = splat_vector(sweep_.end);
    const LaneVector axis = splat_vector(sweep_.axis);
    const LaneVector corners[] = {load_vector(pack_.corner[0]) - end,
                                  load_vector(pack_.corner[1]) - end,
                                  load_vector(pack_.corner[2]) - end};
    const Lanes per_length = splat(1) / dot(axis, axis);
    const Lanes lowest = least_along(axis, corners) * per_length;
    const Lanes highest = most_along(axis, corners) * per_length;
    const LaneVector from = axis * share(min(max(toward_plane_, lowest), highest));

    LaneVector away[3];
    Lanes squared[3];
    for (int i = 0; i < 3; ++i) {
      const LaneVector edge = corners[(i + 1) % 3] - corners[i];
      const LaneVector offset = from - corners[i];
      away[i] = offset - edge * share(dot(offset, edge) / dot(edge, edge));
      squared[i] = dot(away[i], away[i]);
    }
    // The weights are zero for all but the nearest edges.
    const Lanes nearest = min(min(squared[0], squared[1]), squared[2]) * splat(1.001F);
    const auto weighted = [&](int i) { return away[i] * max(nearest - squared[i], splat(0)); };
    const LaneVector normal = at_most_unit(weighted(0) + weighted(1) + weighted(2));

    const Lanes apart = min(dot(normal, axis), splat(0)) - most_along(normal, corners);
    return bits(
        narrow(apart - load(pack_.slack), splat(0) - dot(normal, splat_vector(sweep_.direction))));
  }

  const Lanes& free_distance() const { return free_distance_; }

 private:
  static Lanes least_along(const LaneVector& v, const LaneVector (&points)[3]) {
    return min(min(dot(v, points[0]), dot(v, points[1])), dot(v, points[2]));
  }

  static Lanes most_along(const LaneVector& v, const LaneVector (&points)[3]) {
    return max(max(dot(v, points[0]), dot(v, points[1])), dot(v, points[2]));
  }

  // The segment is `apart` from the triangles along some direction, and closes in at `rate`.
  // NaN, from sizes whose squares overflow, rules nothing out.
  Mask narrow(const Lanes& apart, const Lanes& rate) {
    const Lanes zero = splat(0);
    const Lanes gap = max(apart - splat(sweep_.radius), zero);
    const Lanes closing = max(rate, splat(1e-30F));
    free_distance_ = max((gap - splat(sweep_.stopping_gap)) / closing, free_distance_);
    return gap <= closing * splat(sweep_.distance);
  }

  const TrianglePack& pack_;
  const FloatCapsuleSweep& sweep_;
  Lanes toward_plane_ = splat(0);
  Lanes free_distance_ = splat(0);
};

// Survivors are listed last, so that no branch on them keeps the divisions of several packs from
// overlapping. There are at most 192 triangles.
int screen_triangles(const TrianglePack* packs, int triangle_count, const FloatCapsuleSweep& sweep,
                     Survivor* survivors) {
  constexpr int most_packs = 192 / lane_count;
  int firsts[most_packs];
  unsigned lanes[most_packs];
  int boxed = 0;
  for (int first = 0; first < triangle_count; first += lane_count) {
    const int used = triangle_count - first < lane_count ? triangle_count - first : lane_count;
    firsts[boxed] = first;
    lanes[boxed] = Screening(packs[first / lane_count], sweep).by_boxes() & ((1U << used) - 1);
    boxed += lanes[boxed] != 0 ? 1 : 0;
  }
  float free_distances[most_packs][lane_count];
  for (int i = 0; i < boxed; ++i) {
    Screening screening(packs[firsts[i] / lane_count], sweep);
    lanes[i] &= screening.by_planes();
    if (lanes[i] == 0) continue;
    lanes[i] &= screening.by_edges();
    store(free_distances[i], screening.free_distance());
  }
  int count = 0;
  for (int i = 0; i < boxed; ++i) {
    for (unsigned left = lanes[i]; left != 0; left &= left - 1) {
      survivors[count++] = {free_distances[i][first_lane(left)], firsts[i] + first_lane(left)};
    }
  }
  return count;
}
