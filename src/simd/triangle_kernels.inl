// Rules out triangles that a moving capsule cannot meet, by their boxes and their planes.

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

Lanes dot(const LaneVector& a, const LaneVector& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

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
  // Any direction no longer than 1 can separate, so a sliver's poor normal does no harm.
  const Lanes scale = splat(1) / sqrt(max(dot(area, area), splat(1e-30F)));
  const LaneVector normal = {area.x * scale, area.y * scale, area.z * scale};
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

int screen_triangles(const TrianglePack* packs, int triangle_count, const FloatCapsuleSweep& sweep,
                     std::uint8_t* survivors) {
  const Lanes zero = splat(0);
  const Lanes radius = splat(sweep.radius);
  int count = 0;
  for (int first = 0; first < triangle_count; first += lane_count) {
    const TrianglePack& pack = *packs++;
    const LaneVector normal = load_vector(pack.normal);
    const Lanes a = dot(normal, splat_vector(sweep.a));
    const Lanes b = dot(normal, splat_vector(sweep.b));
    const Lanes along = dot(normal, splat_vector(sweep.displacement));
    Mask meets = (min(a, b) + min(along, zero) - radius <= load(pack.high)) &
                 (load(pack.low) <= max(a, b) + max(along, zero) + radius);
    for (int axis = 0; axis < 3; ++axis) {
      meets = meets & (load(pack.min[axis]) <= splat(sweep.bounds.max[axis])) &
              (splat(sweep.bounds.min[axis]) <= load(pack.max[axis]));
    }
    unsigned lanes = bits(meets);
    if (triangle_count - first < lane_count) lanes &= (1U << (triangle_count - first)) - 1;
    for (; lanes != 0; lanes &= lanes - 1) {
      survivors[count++] = static_cast<std::uint8_t>(first + first_lane(lanes));
    }
  }
  return count;
}
