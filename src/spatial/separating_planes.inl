// Keeps a separating plane between a collider and each triangle near it. A plane stays true however
// the collider moves, so most moves only test that it is still in front of them all.

template <class Culler>
bool is_separated(const PlanePack* planes, int triangle_count, const FloatSolidSweep& sweep) {
  const Culler culler(sweep);
  unsigned crossed = 0;
  for (int left = triangle_count; left > 0; left -= lane_count) {
    crossed |= crossed_planes(culler, *planes++) & used_lanes(left);
  }
  return crossed == 0;
}

// Of the planes that it is offered, keeps in each lane the one that the collider will cross last.
template <class Culler>
class PlaneChoice {
 public:
  PlaneChoice(const Culler& culler, const PlanePack& kept, const float (&floor)[3])
      : culler_(culler),
        floor_(splat_vector(floor)),
        swerve_(sqrt(dot(culler.direction(), culler.direction())) * splat(swerving_share)),
        normal_(load_vector(kept.normal)),
        offset_(load(kept.offset)),
        time_(time_to(normal_, offset_)) {}

  SUREFOOT_INLINE void offer(const LaneVector& normal, const Lanes& offset) {
    const Lanes time = time_to(normal, offset);
    const Mask is_better = time_ < time;  // False for NaN, from sizes whose squares overflow.
    normal_ = select(is_better, normal, normal_);
    offset_ = select(is_better, offset, offset_);
    time_ = select(is_better, time, time_);
  }

  void put(PlanePack& planes) const {
    store(planes.normal[0], normal_.x);
    store(planes.normal[1], normal_.y);
    store(planes.normal[2], normal_.z);
    store(planes.offset, offset_);
  }

 private:
  // A character that steers may close in on any plane but its floor's at this share of its speed.
  static constexpr float swerving_share = 0.25F;

  // The gap itself, if that is not above zero.
  SUREFOOT_INLINE Lanes time_to(const LaneVector& normal, const Lanes& offset) const {
    const Lanes zero = splat(0);
    const Lanes gap = lowest_on_sweep(culler_, normal) - offset;
    const Lanes level = dot(normal, floor_);
    const Lanes closing =
        max(zero - dot(normal, culler_.direction()), zero) + swerve_ * (splat(1) - level * level);
    return select(zero < gap, gap / max(closing, splat(1e-20F)), gap);
  }

  const Culler& culler_;
  LaneVector floor_;
  Lanes swerve_;
  LaneVector normal_;
  Lanes offset_, time_;
};

// Tries three directions: the floor's normal, the triangle's, and that between the closest points
// at the sweep's end.
template <class Culler>
void replace_planes(const TrianglePack& pack, PlanePack& planes, const Culler& culler,
                    const float (&floor)[3]) {
  PlaneChoice<Culler> choice(culler, planes, floor);
  const LaneVector corners[] = {load_vector(pack.corner[0]), load_vector(pack.corner[1]),
                                load_vector(pack.corner[2])};
  const auto offset_along = [&](const LaneVector& normal) {
    return most_along(normal, corners) + load(pack.slack);
  };
  choice.offer(splat_vector(floor), offset_along(splat_vector(floor)));

  const LaneVector face = load_vector(pack.normal);
  const Mask is_behind = dot(face, culler.middle()) < load(pack.low);
  choice.offer(select(is_behind, face * splat(-1), face),
               select(is_behind, splat(0) - load(pack.low), load(pack.high)));

  const LaneVector away = at_most_unit(culler.away_at_end(pack));
  choice.offer(away, offset_along(away));
  choice.put(planes);
}

template <class Culler>
bool separate(const TrianglePack* packs, PlanePack* planes, int triangle_count,
              const FloatSolidSweep& sweep, const float (&floor)[3]) {
  const Culler culler(sweep);
  for (int left = triangle_count; left > 0; left -= lane_count, ++packs, ++planes) {
    const auto fails = [&] { return (crossed_planes(culler, *planes) & used_lanes(left)) != 0; };
    if (!fails()) continue;
    replace_planes(*packs, *planes, culler, floor);
    if (fails()) return false;
  }
  return true;
}
