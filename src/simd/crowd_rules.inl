// What a unit does about its neighbours, for eight units at a time.
//
// Pushing apart alone lets the pressure of a siege add up toward its middle. So a unit takes only
// as much of its step as fits between its neighbours, and springs mend what overlap there is. A few
// have the right of way and may lean into another, which is all the pushing that there is. Nothing
// has momentum, so a crowd that cannot move stands still.

// The share of the gap to a neighbour that one step may use up. The neighbour has the rest.
constexpr float gap_share = unit_safe_step / unit_look_ahead;
// The share of an overlap that a unit mends in one step.
constexpr float spring = 0.4F;
// With more springs on it than this, a unit would overshoot, so they are scaled down.
constexpr float stable_springs = 3;
// How far a unit leans into one that must give way, as a share of their two radii.
constexpr float lean_depth = 0.05F;
// How far one from behind may be in it before it is pushed on. So a push that goes back through a
// queue meets no resistance, and an arch across a gate falls.
constexpr float back_depth = 0.04F;
// One that is leant on by a higher rank also steps aside, by this share of its step back.
constexpr float sidestep = 0.7F;
// Of two abreast, the one on a fixed side leads: this is the tangent of the angle that decides.
constexpr float abreast_bias = 0.05F;
// Of two that meet head on, the one that goes more along this direction leans. Few go across it.
constexpr float first_course[2] = {0.8F, 0.6F};
// Units whose headings have a cosine below the first are oncoming, and above the second in file.
constexpr float oncoming_cosine = -0.5F;
constexpr float in_file_cosine = 0.9F;

// So that rest is exact, a unit makes no step below the first share of the one that it wants, and
// no move at all below the second; or below the third share of its radius, if it wants none.
constexpr float least_step = 0.04F;
constexpr float least_move = 0.01F;
constexpr float least_nudge = 0.001F;
// A unit with this much overlap in all, in its radii, may be in a pile with no way out that is
// better than another. It gets a kick of this size in a direction of its own.
constexpr float pile_depth = 1;
constexpr float pile_kick = 0.02F;

// A unit swerves fully within about this many radii of walking.
constexpr float swerve_distance = 0.6F;
// A full swerve has this much of a step back in it, which frees a unit from a notch.
constexpr float swerve_back = 0.2F;
// Below the first it has chosen no side. Above the second it leans on those behind it.
constexpr float no_swerve = 0.02F;
constexpr float pressing_swerve = 0.1F;
// It takes on this share of the swerve of one that is ahead within this cosine, so that a whole
// stream moves over.
constexpr float following_share = 0.95F;
constexpr float ahead_cosine = 0.5F;
// It passes the oncoming on the right, and the rest too unless they are this far right, as a sine.
constexpr float keep_right = 0.3F;
// It tries one side for this many radii, the other for twice that, and then gives up. Each radius
// that it gains on its heading takes a few off the count.
constexpr float detour_length = 40;
constexpr float detour_relief = 3;

// Keeps divisions finite. It is far below any radius or step that matters.
constexpr float tiny_length = 1e-12F;
// A limit may be broken by this share of the step, so that rounding does not stop a slide.
constexpr float limit_slack = 1e-3F;

struct LaneVector {
  Lanes x, y;
};

LaneVector operator+(const LaneVector& a, const LaneVector& b) { return {a.x + b.x, a.y + b.y}; }
LaneVector operator*(const LaneVector& a, Lanes scale) { return {a.x * scale, a.y * scale}; }
Lanes dot(const LaneVector& a, const LaneVector& b) { return a.x * b.x + a.y * b.y; }
Lanes cross(const LaneVector& a, const LaneVector& b) { return a.x * b.y - a.y * b.x; }
Lanes length(const LaneVector& a) { return sqrt(dot(a, a)); }
LaneVector perpendicular(const LaneVector& a) { return {splat(0) - a.y, a.x}; }
LaneVector select(Mask where, const LaneVector& a, const LaneVector& b) {
  return {select(where, a.x, b.x), select(where, a.y, b.y)};
}
LaneVector keep(Mask where, const LaneVector& a) { return {keep(where, a.x), keep(where, a.y)}; }
Lanes magnitude(Lanes a) { return max(a, splat(0) - a); }
Lanes clamp(Lanes a, Lanes low, Lanes high) { return min(max(a, low), high); }

// A move `m` keeps clear of a neighbour or a wall if `dot(normal, m) <= most`.
struct MoveLimit {
  LaneVector normal;
  Lanes most;
};

// Eight units, one in each lane.
struct Pack {
  std::uint32_t first;
  Lanes radius, rank;
  LaneVector wanted;
  LaneVector heading;  // Of `wanted`: unit or zero.
  Lanes stride;        // The length of the step that it wants.
  Lanes lean_back;     // How far it leans into equals that it leads.
  LaneVector step;     // What is left of its step, after swerving and the neighbours met so far.

  // Sums over those neighbours.
  LaneVector push = {};
  Lanes springs = {}, depth = {};
  Lanes obstacle = {};  // How squarely those that it must go round are in its way.
  Lanes oncoming = {};  // The part of that which is walking toward it.
  Lanes side = {};      // Positive if they are to its right.
  Lanes followed = {};  // The greatest swerve among those ahead.
  Lanes crossing = {};  // Above zero if one converges on it, as all do round a goal.
};

Pack start_pack(const UnitArrays& units, std::uint32_t first, float dt) {
  std::uint32_t places[lane_count];
  for (int lane = 0; lane < lane_count; ++lane) places[lane] = first + lane;
  const FourLanes traits = gather_four(&units.traits->radius, places);
  const Mask free = traits.row[1] < splat(rank_of_holding);
  const LaneVector wanted = {keep(free, traits.row[2]), keep(free, traits.row[3])};
  const Lanes speed = length(wanted);
  const Lanes stride = speed * splat(dt);
  const LaneVector heading = wanted * (splat(1) / max(speed, splat(tiny_length)));

  const Lanes aside = load(units.swerve + first);
  const Lanes ahead = splat(1) - magnitude(aside) * splat(1 + swerve_back);
  const LaneVector step =
      (heading * ahead + perpendicular(heading) * aside) * (stride / length({ahead, aside}));
  // If all leant, a siege would churn for ever. Every arch has its feet on walls.
  const LaneVector wall = {load(units.wall_x + first), load(units.wall_y + first)};
  const Mask leans = (splat(0) < dot(wall, wall)) | (splat(pressing_swerve) < magnitude(aside));
  return {
      first, traits.row[0], traits.row[1], wanted, heading, stride, keep(leans, splat(lean_depth)),
      step};
}

// Adds to the pack's sums one neighbour for each of the `listed` lanes.
SUREFOOT_FLAT MoveLimit meet(const UnitArrays& units, const std::uint32_t (&places)[lane_count],
                             Mask listed, Pack& pack) {
  const Lanes zero = splat(0);
  const FourLanes traits = gather_four(&units.traits->radius, places);
  const Mask free = traits.row[1] < splat(rank_of_holding);
  const LaneVector wanted = {keep(free, traits.row[2]), keep(free, traits.row[3])};
  const LaneVector to = {gather_offsets(units.x, places, units.x + pack.first),
                         gather_offsets(units.y, places, units.y + pack.first)};
  const Lanes distance = length(to);
  const Lanes radii = pack.radius + traits.row[0];
  const Lanes look = pack.radius * splat(unit_look_ahead);
  const Lanes gap = distance - radii;
  const Mask near = listed & (gap < look);
  const LaneVector normal = to * keep(near, splat(1) / max(distance, splat(tiny_length)));

  const Lanes above = traits.row[1] - pack.rank;
  const Mask outranked = zero < above;
  const Mask equal = magnitude(above) <= zero;
  const Lanes along = dot(wanted, pack.heading);
  const Lanes alignment = along * magnitude(along);
  const Lanes speed_squared = dot(wanted, wanted);
  const Mask oncoming =
      equal & (alignment < speed_squared * splat(-oncoming_cosine * oncoming_cosine));
  const LaneVector course = pack.wanted + wanted;
  const Mask leads = equal & (dot(normal, course) < cross(normal, course) * splat(abreast_bias));
  const LaneVector first = {splat(first_course[0]), splat(first_course[1])};
  const Mask goes_first =
      (above < zero) | (oncoming & (dot(wanted, first) < dot(pack.wanted, first)));
  const Lanes lean = select(goes_first, splat(lean_depth), keep(leads, pack.lean_back));
  const Lanes room = gap + radii * lean;

  const Lanes give = max(room, gap + radii * keep(leads, splat(back_depth)));
  const Mask pressed = near & (give < zero) & (splat(-rank_of_holding / 2) < above);
  const Lanes overlap = keep(pressed, give);
  const Lanes aside = keep(outranked & (dot(normal, wanted) < zero),
                           select(cross(normal, wanted) < zero, splat(-sidestep), splat(sidestep)));
  pack.push = pack.push + (normal + perpendicular(normal) * aside) * overlap;
  pack.springs = pack.springs + keep(pressed, splat(1));
  pack.depth = pack.depth - overlap;

  const Lanes ahead = dot(normal, pack.heading);
  const Lanes in_the_way = keep(oncoming | outranked, max(ahead, zero) * min(look - gap, look));
  pack.obstacle = pack.obstacle + in_the_way;
  pack.oncoming = pack.oncoming + keep(oncoming, in_the_way);
  pack.side = pack.side + in_the_way * cross(pack.heading, normal);
  const Lanes swerve =
      keep((zero < along) & (splat(ahead_cosine) < ahead), gather(units.swerve, places));
  pack.followed = select(magnitude(pack.followed) < magnitude(swerve), swerve, pack.followed);
  const Mask converges =
      near & (alignment < speed_squared * splat(in_file_cosine * in_file_cosine));
  pack.crossing = max(pack.crossing, keep(converges, along));
  return {normal, max(room, zero) * splat(gap_share)};
}

// About the nearest move to `step` that keeps all limits: it is looked for along the line of the
// limit that `step` breaks most.
LaneVector within_limits(const LaneVector& step, Lanes stride, const MoveLimit* limits, int count) {
  const Lanes zero = splat(0);
  Lanes worst = zero;
  LaneVector normal = {zero, zero};
  for (int i = 0; i < count; ++i) {
    const Lanes excess = dot(limits[i].normal, step) - limits[i].most;
    normal = select(worst < excess, limits[i].normal, normal);
    worst = max(worst, excess);
  }
  const LaneVector on_line = step + normal * (zero - worst);
  const LaneVector along = perpendicular(normal);
  const Lanes slack = stride * splat(limit_slack) + splat(tiny_length);
  Lanes low = zero - stride;
  Lanes high = stride;
  for (int i = 0; i < count; ++i) {
    const Lanes rate = dot(limits[i].normal, along);
    const Lanes reach = (limits[i].most - dot(limits[i].normal, on_line)) /
                        max(magnitude(rate), splat(limit_slack));
    high = select(splat(limit_slack) < rate, min(high, reach), high);
    low = select(rate < splat(-limit_slack), max(low, zero - reach), low);
  }
  const LaneVector move = on_line + along * clamp(zero, low, high);
  // Standing still keeps every limit, so some part of any move does.
  Lanes excess = max(length(move) / (stride + slack), splat(1));
  for (int i = 0; i < count; ++i) {
    excess = max(excess, dot(limits[i].normal, move) / (limits[i].most + slack));
  }
  return move * keep(zero < dot(move, step), splat(1) / excess);
}

// `kick` is a direction of each unit's own.
LaneVector move_of(const Pack& pack, const LaneVector& kick) {
  const Lanes stiffness = splat(spring * stable_springs) / max(pack.springs, splat(stable_springs));
  const Mask piled = pack.radius * splat(pile_depth) < pack.depth;
  const LaneVector push =
      pack.push * stiffness + kick * keep(piled, pack.radius * splat(pile_kick));
  const Lanes most = pack.radius * splat(unit_safe_step);
  const Lanes stride = min(pack.stride, most);
  const LaneVector move = keep(stride * splat(least_step) < length(pack.step), pack.step) +
                          push * (most / max(length(push), most));
  const Lanes least =
      select(splat(0) < stride, stride * splat(least_move), pack.radius * splat(least_nudge));
  return keep(least < length(move), move);
}

// As in `UnitArrays`.
struct Detour {
  Lanes swerve, length;
};

Detour next_detour(const Pack& pack, const Detour& last) {
  const Lanes zero = splat(0);
  const Lanes walked = pack.stride / pack.radius;
  const Lanes own = min(pack.obstacle / (pack.radius * splat(unit_look_ahead / 2)), splat(1));
  // Round a goal, following would set the whole siege turning.
  const Lanes followed = keep(pack.crossing <= zero, pack.followed * splat(following_share));
  const Mask follows = own < magnitude(followed);
  const Lanes need = max(own, magnitude(followed));

  const Lanes gained = dot(pack.step, pack.heading) / pack.radius;
  const Lanes tried = keep(splat(no_swerve) < need, walked) - gained * splat(detour_relief);
  const Lanes length = clamp(last.length + tried, zero, splat(4 * detour_length));
  const Mask turns_back = (last.length < splat(detour_length)) & (splat(detour_length) <= length) &
                          (pack.oncoming < pack.obstacle);
  const Lanes kept = select(turns_back, zero - last.swerve, last.swerve);
  const Lanes fresh = pack.obstacle * splat(keep_right) + pack.oncoming - pack.side;
  const Lanes side =
      select(follows, followed, select(magnitude(kept) < splat(no_swerve), fresh, kept));
  const Lanes target =
      keep(length < splat(3 * detour_length), select(side < zero, zero - need, need));
  const Lanes swerve = kept + (target - kept) * min(walked * splat(1 / swerve_distance), splat(1));
  // A swerve that only dwindled would end in numbers too small for floats.
  const Mask walking = zero < walked;
  return {keep(walking & (splat(no_swerve / 1000) < magnitude(swerve)), swerve),
          keep(walking, length)};
}
