// Eight 2D vectors, and the solver that fits a step into half planes.

// Keeps divisions finite. It is far below any radius or step that matters.
constexpr float tiny_length = 1e-12F;
// A half plane may be violated by this fraction of the step, so that rounding does not stop a
// slide.
constexpr float plane_slack = 1e-3F;

constexpr std::uint32_t in_order[lane_count] = {0, 1, 2, 3, 4, 5, 6, 7};

struct LaneVector {
  Lanes x, y;
};

LaneVector operator+(const LaneVector& a, const LaneVector& b) { return {a.x + b.x, a.y + b.y}; }
LaneVector operator*(const LaneVector& a, Lanes scale) { return {a.x * scale, a.y * scale}; }
Lanes dot(const LaneVector& a, const LaneVector& b) { return a.x * b.x + a.y * b.y; }
Lanes cross(const LaneVector& a, const LaneVector& b) { return a.x * b.y - a.y * b.x; }
Lanes length(const LaneVector& a) { return sqrt(dot(a, a)); }
Mask is_longer(const LaneVector& a, Lanes than) { return than * than < dot(a, a); }
LaneVector perpendicular(const LaneVector& a) { return {splat(0) - a.y, a.x}; }
LaneVector select(Mask where, const LaneVector& a, const LaneVector& b) {
  return {select(where, a.x, b.x), select(where, a.y, b.y)};
}
LaneVector keep(Mask where, const LaneVector& a) { return {keep(where, a.x), keep(where, a.y)}; }
Lanes magnitude(Lanes a) { return max(a, splat(0) - a); }
Lanes clamp(Lanes a, Lanes low, Lanes high) { return min(max(a, low), high); }

// The nearest multiple of a power of two, for values below 2^22 times that.
Lanes to_multiple(Lanes a, float unit) {
  const Lanes no_fraction = splat(0x1.8p23F * unit);
  return (a + no_fraction) - no_fraction;
}

// An integer rounded down to a multiple of a power of two.
Lanes floor_to(Lanes whole, float unit) { return to_multiple(whole - splat((unit - 1) / 2), unit); }

Mask equal(Lanes a, Lanes b) { return (a <= b) & (b <= a); }
Mask no_lanes() { return splat(1) < splat(0); }
Mask none_of(Mask a) { return unless(splat(0) < splat(1), a); }
Lanes with_sign_of(Lanes sign, Lanes a) { return select(sign < splat(0), splat(0) - a, a); }

// Angles are "diamond angles", which need no trigonometry: the distance along the square
// |x| + |y| = 1, in quarter turns from the X axis. This gives one from -2 to 2.
Lanes angle_of(const LaneVector& a) {
  const Lanes size = max(magnitude(a.x) + magnitude(a.y), splat(tiny_length));
  return with_sign_of(a.y, splat(1) - a.x / size);
}

// The unit vector at an angle from -3 to 3.
LaneVector direction_at(Lanes angle) {
  const Lanes turn = magnitude(angle);
  const LaneVector a = {max(splat(1) - turn, turn - splat(3)),
                        with_sign_of(angle, min(turn, splat(2) - turn))};
  return a * (splat(1) / length(a));
}

LaneVector rotated(const LaneVector& a, const LaneVector& by) {
  return a * by.x + perpendicular(a) * by.y;
}

// A move `m` keeps clear of a neighbour or a wall if `dot(normal, m) <= most`.
struct HalfPlane {
  LaneVector normal;
  Lanes most;
};

// Approximately the nearest move to `step` within all half planes. It searches only along the line
// of the half plane that `step` violates most, and then shortens the move until it fits them all.
LaneVector solve_half_planes(const LaneVector& step, Lanes step_length, const HalfPlane* planes,
                             int count) {
  const Lanes zero = splat(0);
  Lanes worst = zero;
  LaneVector normal = {zero, zero};
  for (int i = 0; i < count; ++i) {
    const Lanes excess = dot(planes[i].normal, step) - planes[i].most;
    normal = select(worst < excess, planes[i].normal, normal);
    worst = max(worst, excess);
  }
  const LaneVector on_line = step + normal * (zero - worst);
  const LaneVector along = perpendicular(normal);
  const Lanes slack = step_length * splat(plane_slack) + splat(tiny_length);
  Lanes low = zero - step_length;
  Lanes high = step_length;
  for (int i = 0; i < count; ++i) {
    const Lanes rate = dot(planes[i].normal, along);
    const Lanes reach = (planes[i].most - dot(planes[i].normal, on_line)) /
                        max(magnitude(rate), splat(plane_slack));
    high = select(splat(plane_slack) < rate, min(high, reach), high);
    low = select(rate < splat(-plane_slack), max(low, zero - reach), low);
  }
  const LaneVector move = on_line + along * clamp(zero, low, high);
  // Standing still is within every half plane, so some fraction of any move is too.
  Lanes excess = max(length(move) / (step_length + slack), splat(1));
  for (int i = 0; i < count; ++i) {
    excess = max(excess, dot(planes[i].normal, move) / (planes[i].most + slack));
  }
  return move * keep(zero < dot(move, step), splat(1) / excess);
}

// A hash of each slot, from -1 to 1.
[[gnu::noinline]] Lanes scattered(const std::uint32_t* slots, std::uint32_t factor) {
  float values[lane_count];
  for (int lane = 0; lane < lane_count; ++lane) {
    values[lane] = static_cast<float>(static_cast<std::int32_t>(slots[lane] * factor >> 8));
  }
  return load(values) * splat(0x1p-23F) - splat(1);
}

[[gnu::noinline]] void store_some(float* to, Lanes values, int count) {
  float all[lane_count];
  store(all, values);
  for (int lane = 0; lane < count; ++lane) to[lane] = all[lane];
}

void store_first(float* to, Lanes values, int count) {
  count == lane_count ? store(to, values) : store_some(to, values, count);
}
