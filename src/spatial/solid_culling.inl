// Culls the triangles that a moving box or ellipsoid cannot hit, as triangle_culling.inl does for a
// capsule. The capsule of its sweep is a ball about the solid's middle, whose radius is the margin.

class SolidCuller : public CapsuleCuller {
 public:
  explicit SolidCuller(const FloatSolidSweep& sweep) : CapsuleCuller(sweep.ball), solid_(sweep) {}

  SUREFOOT_INLINE unsigned by_planes(const TrianglePack& pack) {
    const LaneVector normal = load_vector(pack.normal);
    const Lanes middle = dot(normal, end_);
    return bits(narrow_between(load(pack.low) - middle, load(pack.high) - middle,
                               reach_along(to_local(normal)),
                               dot(normal, splat_vector(sweep_.direction))));
  }

  unsigned by_edges(const TrianglePack& pack) {
    LaneVector corners[3];
    for (int i = 0; i < 3; ++i) corners[i] = to_local(load_vector(pack.corner[i]) - end_);
    const LaneVector direction = to_local(splat_vector(sweep_.direction));
    const Lanes slack = load(pack.slack) * splat(2);  // Turning the corners rounds them again.
    if (solid_.is_box) return by_box_axes(corners, direction, slack);
    const LaneVector normal = at_most_unit(toward_rim(corners));
    return bits(
        narrow(least_along(normal, corners) - reach_along(normal) - slack, dot(normal, direction)));
  }

  LaneVector middle() const { return end_; }
  SUREFOOT_INLINE Lanes lowest_along(const LaneVector& normal) const {
    return dot(normal, end_) - reach_along(to_local(normal)) - splat(sweep_.radius);
  }
  LaneVector away_at_end(const TrianglePack& pack) const {
    const LaneVector end = end_ + direction() * distance();
    LaneVector corners[3];
    for (int i = 0; i < 3; ++i) corners[i] = to_local(load_vector(pack.corner[i]) - end);
    const LaneVector away = solid_.is_box ? away_to_box(corners) : toward_rim(corners) * splat(-1);
    if (!solid_.is_rotated) return away;
    return splat_vector(solid_.axes[0]) * away.x + splat_vector(solid_.axes[1]) * away.y +
           splat_vector(solid_.axes[2]) * away.z;
  }

 private:
  // Approaches the closest points by projecting onto the edges and onto the box in turn.
  LaneVector away_to_box(const LaneVector (&corners)[3]) const {
    const Lanes zero = splat(0);
    const LaneVector half = splat_vector(solid_.half);
    LaneVector on_box = {zero, zero, zero};
    LaneVector on_rim = on_box;
    for (int round = 0; round < 3; ++round) {
      Lanes squared = zero;
      on_rim = on_box - away_from_rim(on_box, corners, squared);
      on_box = {min(max(on_rim.x, zero - half.x), half.x),
                min(max(on_rim.y, zero - half.y), half.y),
                min(max(on_rim.z, zero - half.z), half.z)};
    }
    return on_box - on_rim;
  }

  SUREFOOT_INLINE LaneVector to_local(const LaneVector& v) const {
    if (!solid_.is_rotated) return v;
    return {dot(v, splat_vector(solid_.axes[0])), dot(v, splat_vector(solid_.axes[1])),
            dot(v, splat_vector(solid_.axes[2]))};
  }

  SUREFOOT_INLINE Lanes reach_along(const LaneVector& local) const {
    const LaneVector parts = multiply(local, splat_vector(solid_.half));
    if (!solid_.is_box) return sqrt(dot(parts, parts));
    return magnitude_of(parts.x) + magnitude_of(parts.y) + magnitude_of(parts.z);
  }

  // For an axis on which the triangles run from `low` to `high`, and the solid moves at `rate`.
  SUREFOOT_INLINE Mask narrow_between(const Lanes& low, const Lanes& high, const Lanes& reach,
                                      const Lanes& rate) {
    const Lanes above = splat(0) - high;
    return narrow(max(above, low) - reach, select(above < low, rate, splat(0) - rate));
  }

  // The box's own axes, and each crossed with each edge.
  unsigned by_box_axes(const LaneVector (&corners)[3], const LaneVector& direction,
                       const Lanes& slack) {
    unsigned lanes = 0xff;
    const auto test = [&](const Lanes(&places)[3], const Lanes& reach, const Lanes& rate) {
      lanes &= bits(narrow_between(least(places), most(places), reach + slack, rate));
    };
    constexpr Lanes LaneVector::* coordinates[] = {&LaneVector::x, &LaneVector::y, &LaneVector::z};
    for (int axis = 0; axis < 3; ++axis) {
      const int next = (axis + 1) % 3;
      const auto u = coordinates[axis];
      const auto v = coordinates[next];
      const Lanes half_u = splat(solid_.half[axis]);
      test({corners[0].*u, corners[1].*u, corners[2].*u}, half_u, direction.*u);
      for (int i = 0; i < 3; ++i) {
        const LaneVector& end = corners[(i + 1) % 3];
        Lanes along_u = corners[i].*v - end.*v;
        Lanes along_v = end.*u - corners[i].*u;
        const Lanes to_unit =
            splat(1) / sqrt(max(along_u * along_u + along_v * along_v, splat(1e-30F)));
        along_u = along_u * to_unit;
        along_v = along_v * to_unit;
        const auto place = [&](const LaneVector& p) { return p.*u * along_u + p.*v * along_v; };
        test({place(corners[0]), place(corners[1]), place(corners[2])},
             magnitude_of(along_u) * half_u + magnitude_of(along_v) * splat(solid_.half[next]),
             place(direction));
      }
    }
    return lanes;
  }

  // The ellipsoid's normal toward the point of the edges that is closest in the space where it is a
  // ball.
  LaneVector toward_rim(const LaneVector (&corners)[3]) const {
    const LaneVector half = splat_vector(solid_.half);
    const LaneVector scale = {splat(1), half.x / half.y, half.x / half.z};
    const LaneVector scaled[] = {multiply(corners[0], scale), multiply(corners[1], scale),
                                 multiply(corners[2], scale)};
    const Lanes zero = splat(0);
    Lanes squared = zero;
    return multiply(away_from_rim({zero, zero, zero}, scaled, squared), scale) * splat(-1);
  }

  const FloatSolidSweep& solid_;
};
