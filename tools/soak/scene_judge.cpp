#include "soak/scene_judge.hpp"

#include <utility>

#include "soak/scene_open_way.hpp"
#include "soak/scene_script.hpp"
#include "soak/scene_text.hpp"

namespace surefoot::app::soak {
namespace {

// A wedge pushes further than it travels, and may by up to this factor.
constexpr double push_factor = 3;
// These three are shares of the radius. In one move, a push or an overlap may add the first; any
// move or change may add the second, for the gap that it keeps and for rolling off an edge; and a
// ledge may be climbed for each `tread_share` of level travel.
constexpr double parting_share = 0.5;
constexpr double slack_share = 0.25;
constexpr double tread_share = 0.25;
// In metres: what a trip through the coordinates of a small, far world can change.
constexpr double rounding_epsilon = 1e-7;
// How deep two characters may overlap while nothing presses them together, in metres.
constexpr double max_overlap = 5e-3;
// In metres: no moving body is further across, so no depenetration from one is longer.
constexpr double largest_mover = 8;
// In seconds: how long a jump or `drop_through` may act after it was asked for.
constexpr double input_memory = 1;
// It is held if for `held_time` seconds it stays within `held_share` of what it wants to walk, and
// within `held_radius_share` of its radius; or in mid air, within `hanging_share` of its radius.
constexpr double held_time = 1;
constexpr double held_share = 0.05;
constexpr double held_radius_share = 0.25;
constexpr double hanging_share = 0.01;
// The cosine of the largest turn of `up` that must succeed on an open floor: 45 degrees.
constexpr double turn_cosine = 0.707;

template <int D>
bool block_each_other(const CharacterDef<D>& a, const CharacterDef<D>& b) {
  return (a.mask & b.layers) != 0 && (b.mask & a.layers) != 0;
}

template <int D>
double nudge_of(const CharacterDef<D>& def) {
  if constexpr (D == 2) return def.nudge;
  return 0;
}

// A platform that is too steep to walk on is left out, since it lets a body through.
template <int D>
bool front_must_block(const CharacterDef<D>& def, Vec<D> front, bool dropping) {
  if (dot(front, def.up) < wall_rise) return true;
  return !dropping && is_walkable(def, front);
}

template <int D>
double overlap_of(const Volume<D>& a, Vec<D> at_a, const Volume<D>& b, Vec<D> at_b) {
  if (!intersect(a.bounds_at(at_a), b.bounds_at(at_b))) return 0;
  const Found<Proximity<D>> overlap = penetration(a.shape_at(at_a), b.shape_at(at_b));
  return overlap ? overlap->depth : 0;
}

// The depth in the solid piece that it is deepest in, and that piece's body.
template <int D>
std::pair<double, std::size_t> deepest_in(std::span<const PlacedPiece<D>> pieces,
                                          const Volume<D>& volume, Vec<D> middle) {
  const Box<D> bounds = volume.bounds_at(middle);
  std::pair<double, std::size_t> deepest;
  for (const PlacedPiece<D>& piece : pieces) {
    if (!intersect(piece.bounds, bounds) || piece.local->one_sided) continue;
    deepest = std::max(deepest, {piece.depth_of(volume, middle), piece.prop});
  }
  return deepest;
}

}  // namespace

template <int D>
bool SceneJudge<D>::has_room(std::size_t who, const CharacterDef<D>& def) const {
  const Volume<D> volume(def);
  const Vec<D> at = volume.middle_of(def.position);
  const Box<D> bounds = volume.bounds_at(at);
  const Box<D>& room = geometry_->layout().room;
  if (!intersect<D>({at, at}, room)) return false;
  for (const auto pieces : {geometry_->still(), geometry_->moving()}) {
    for (const PlacedPiece<D>& piece : pieces) {
      if (!intersect(piece.bounds, bounds)) continue;
      // Touching is allowed, so that some start on the floor or flush with a wall.
      if (piece.proximity_of(volume, at).depth > rounding_epsilon) return false;
    }
  }
  for (std::size_t i = 0; i < tracks_.size(); ++i) {
    if (i != who && intersect(bounds, tracks_[i].volume.bounds_at(middle(i)))) return false;
  }
  return true;
}

template <int D>
void SceneJudge<D>::place(std::size_t who, const CharacterDef<D>& def) {
  tracks_.resize(std::max(tracks_.size(), who + 1));
  Track& track = tracks_[who] = {};
  track.def = def;
  track.volume = Volume<D>(def);
  track.middle = track.volume.middle_of(def.position);
  for (const PlacedBarrier<D>& barrier : geometry_->barriers()) {
    const Vec<D> nearest = track.middle + track.volume.support(-barrier.plane.normal);
    track.in_front.push_back(barrier.plane.height_of(nearest) >
                             track.volume.uncertainty() - rounding_epsilon);
  }
  restart_watch(track);
}

template <int D>
Verdict SceneJudge<D>::moved(std::size_t who, const MoveRecord<D>& move) {
  const CharacterMove<D>& outcome = move.outcome;
  if (!all_finite(outcome.position) || !all_finite(outcome.velocity)) {
    return Finding{Fault::not_finite, "its position or velocity"};
  }
  Track& track = tracks_[who];
  const Vec<D> to = track.volume.middle_of(outcome.position);
  const double own_travel = own_speed(track, move) * move.dt;
  const Neighbours near = neighbours_of(who, to, own_travel + track.frame_speed * move.dt);
  const Allowance allowance = allowance_of(track, move, own_travel, near);
  // A drop that is asked for in the air may wait for the next platform.
  const bool may_wait = !track.grounded && track.def.gravity > 0;
  if (!may_wait || track.drop_time > move.dt) track.drop_time -= move.dt;
  if (move.input.drop_through) track.drop_time = input_memory;

  track.last_travel = distance(track.middle, to);
  track.speed = std::max(track.last_travel / move.dt, length(outcome.velocity));
  track.near_mover = near.mover;
  track.grounded = outcome.grounded;
  if (Verdict verdict = go_to(track, track.def, track.volume, to, allowance)) return verdict;
  if (Verdict verdict = check_flags(who, move, near, allowance.level)) return verdict;
  return check_progress(track, move, near);
}

template <int D>
Verdict SceneJudge<D>::carried(std::size_t who, Vec<D> position, std::size_t carrier) {
  if (!all_finite(position)) return Finding{Fault::not_finite, "its position, when carried"};
  Track& track = tracks_[who];
  const Vec<D> to = track.volume.middle_of(position);
  // It answers to the moving bodies at the same time.
  const double travel = tracks_[carrier].last_travel + neighbours_of(who, to, 0).mover_travel;
  const double far = push_factor * travel + (parting_share + slack_share) * track.volume.radius() +
                     nudge_of(track.def);
  track.last_travel += distance(track.middle, to);
  track.frame_speed = std::max(track.frame_speed, tracks_[carrier].speed);
  Verdict verdict = go_to(track, track.def, track.volume, to, {far, far + track.def.step});
  restart_watch(track);
  return verdict;
}

template <int D>
Verdict SceneJudge<D>::changed(std::size_t who, const CharacterDef<D>& def) {
  if (!all_finite(def.position)) return Finding{Fault::not_finite, "its position, when changed"};
  Track& track = tracks_[who];
  const Volume<D>& old = track.volume;
  const Volume<D> volume(def);
  const double size = std::max(old.bounding_radius(), volume.bounding_radius());
  // A box's corner moves by up to twice the change in radius; a 3D box may also turn about `up`.
  double change = 2 * std::abs(volume.half_height() - old.half_height()) +
                  2 * std::abs(volume.radius() - old.radius()) +
                  2 * size * distance(def.up, track.def.up);
  if (def.shape != track.def.shape || (def.up != track.def.up && old.is_box())) change += size;
  // Its middle moves by the change itself, and by as much again to make room.
  const double far = 2 * change + slack_share * volume.radius();
  Verdict verdict = go_to(track, def, volume, volume.middle_of(def.position), {far, far});
  track.def = def;
  track.volume = volume;
  restart_watch(track);
  return verdict;
}

template <int D>
Verdict SceneJudge<D>::refused(std::size_t who, const CharacterDef<D>& def) const {
  const Track& track = tracks_[who];
  const Volume<D> volume(def);
  const double size = std::max(track.volume.bounding_radius(), volume.bounding_radius());
  const Neighbours near = neighbours_of(who, track.middle, 2 * size);
  if (near.mover || near.character || dot(def.up, track.def.up) < turn_cosine) return {};
  // Its soles stay in place when it grows taller, so in the air one ceiling is reason enough.
  const double growth = volume.half_height() - track.volume.half_height();
  CharacterDef<D> grown = def;
  grown.position = standing_at(def, track.middle - def.up * track.volume.half_height());
  if (!track.grounded && growth > 0 && (!volume.is_exact() || !has_room(who, grown))) return {};
  if (count_near(who, 2 * size) <= 1) {
    return Finding{Fault::blocked, "its settings were refused with one surface near at most"};
  }
  // Then the new shape lies within the old one. A lower ellipsoid is wider at the ankles.
  bool crouches = def.up == track.def.up && def.shape == track.def.shape &&
                  volume.radius() == track.volume.radius() &&
                  volume.half_height() < track.volume.half_height();
  if constexpr (D == 3) crouches = crouches && def.shape != CharacterShape3::ellipsoid;
  if (crouches) return Finding{Fault::blocked, "it cannot crouch"};
  return {};
}

template <int D>
Verdict SceneJudge<D>::ended_tick() {
  const auto any = [&](bool Track::* flag) {
    return std::any_of(tracks_.begin(), tracks_.end(), [&](const Track& t) { return t.*flag; });
  };
  // Those who have been crushed into each other may move apart into their neighbours.
  double shared = 0;
  for (const Track& track : tracks_) {
    for (const double excused : track.excused_overlap) shared = std::max(shared, excused);
  }
  for (std::size_t i = 0; i < tracks_.size(); ++i) {
    for (std::size_t k = 0; k < i; ++k) {
      Track& a = tracks_[i];
      const Track& b = tracks_[k];
      if (!block_each_other(a.def, b.def)) continue;
      const double depth = overlap_of(a.volume, a.middle, b.volume, b.middle);
      // A push can be handed along a row of characters.
      const double pressed = any(&Track::near_mover)
                                 ? parting_share * std::max(a.volume.radius(), b.volume.radius())
                                 : 0;
      double& excused = a.excused_overlap[k];
      excused =
          a.crushed || b.crushed ? depth : std::min(depth, std::max({excused, pressed, shared}));
      if (depth > excused + max_overlap) {
        return Finding{Fault::merged, text_of("characters ", k, " and ", i, " overlap by ", depth)};
      }
    }
  }
  return {};
}

template <int D>
auto SceneJudge<D>::neighbours_of(std::size_t who, Vec<D> to, double own_travel) const
    -> Neighbours {
  const Track& track = tracks_[who];
  const Volume<D>& volume = track.volume;
  const double margin = own_travel + volume.radius() + track.def.step;
  const Box<D> way = inflated(united(volume.bounds_at(track.middle), volume.bounds_at(to)), margin);
  Neighbours near;
  Box<D> reach = way;
  for (std::size_t i = 0; i < tracks_.size(); ++i) {
    const Track& other = tracks_[i];
    const Box<D> bounds = inflated(other.volume.bounds_at(other.middle), other.last_travel);
    if (i == who || !intersect(way, bounds)) continue;
    // What moves a neighbour can move this one through it.
    reach = united(reach, inflated(bounds, volume.radius()));
    near.character = true;
    near.moving_character = near.moving_character || other.last_travel > 0;
    near.character_speed = std::max(near.character_speed, other.speed);
    near.any_radius = std::max({near.any_radius, other.volume.radius(), volume.radius()});
    if (block_each_other(track.def, other.def)) near.blocking_radius = near.any_radius;
  }
  const PlacedPiece<D>* counted = nullptr;
  for (const PlacedPiece<D>& piece : geometry_->moving()) {
    if (!intersect(piece.bounds, reach) || (counted && counted->prop == piece.prop)) continue;
    counted = &piece;
    const double travel = geometry_->travel(piece.prop, track.middle, volume.bounding_radius());
    near.mover = true;
    near.mover_travel += travel;
    near.may_depenetrate = near.may_depenetrate || (travel == 0 && track.mover_depth > max_depth);
  }
  return near;
}

// A knockback acts beside walking, so a change of input can add to the speed that it had.
template <int D>
double SceneJudge<D>::own_speed(Track& track, const MoveRecord<D>& move) {
  const CharacterInput<D>& input = move.input;
  track.jump_time -= move.dt;
  if (track.jump_time < 0) track.jump_speed = 0;
  if (input.jump > 0 || input.jump_height > 0) {
    const double sine_time = track.def.feel.sine_jump_time;
    const double gravity = track.def.gravity;
    const double height =
        gravity > 0 ? input.jump_height + input.jump * input.jump / (2 * gravity) : 0;
    const double sine = sine_time > 0 ? std::numbers::pi / 2 * height / sine_time : 0;
    const double parabola = std::sqrt(2 * track.def.gravity * input.jump_height);
    track.jump_speed = std::max({track.jump_speed, input.jump, sine, parabola});
    track.jump_time = input_memory;
  }
  return length(move.start_velocity) + length(input.velocity) +
         distance(input.velocity, track.wanted) + track.jump_speed + track.def.gravity * move.dt;
}

template <int D>
auto SceneJudge<D>::allowance_of(Track& track, const MoveRecord<D>& move, double own_travel,
                                 const Neighbours& near) -> Allowance {
  const CharacterDef<D>& def = track.def;
  const double radius = track.volume.radius();
  const bool on_body = def.gravity == 0 || (move.outcome.grounded && !move.on_character);
  // One that passes through characters may still be landed on.
  const double parting =
      on_body && (def.gravity == 0 || track.grounded) ? near.blocking_radius : near.any_radius;
  double level = own_travel + track.frame_speed * move.dt + nudge_of(def) + slack_share * radius +
                 parting_share * parting;
  if (near.mover)
    level += push_factor * near.mover_travel + parting_share * radius + track.mover_depth;
  if (near.may_depenetrate) level += largest_mover;

  const double mover_speed = near.mover_travel / (move.dt * move.moves_per_tick);
  track.frame_speed = std::max({on_body && !near.mover ? 0 : track.frame_speed, mover_speed,
                                on_body ? 0 : near.character_speed});
  if (def.gravity == 0) return {level, level};
  // A round foot may also roll down, or land on, an edge that is up to its radius high.
  const double steps = def.step * (1 + own_travel / (tread_share * radius));
  return {level, level / rotation(def.slope).cos + steps + radius};
}

template <int D>
Verdict SceneJudge<D>::go_to(Track& track, const CharacterDef<D>& def, const Volume<D>& volume,
                             Vec<D> to, Allowance allowance) {
  if (to == track.middle && &volume == &track.volume) return {};
  const double longest_way = allowance.level + 2 * allowance.vertical;
  if (Verdict verdict = check_barriers(track, def, volume, to, longest_way)) return verdict;
  const Vec<D> shift = to - std::exchange(track.middle, to);
  if (const auto [depth, prop] = deepest_in(geometry_->still(), volume, to); depth > max_depth) {
    return Finding{Fault::inside, text_of(depth, " deep in still body ", prop)};
  }
  const double level = length(level_part(shift, def.up));
  const double vertical = std::abs(dot(shift, def.up));
  if (level <= allowance.level && vertical <= allowance.vertical) return {};
  return Finding{Fault::overshoot,
                 text_of("it went ", level, " across and ", vertical, " along up, of ",
                         allowance.level, " and ", allowance.vertical, " allowed")};
}

// A two-sided barrier is judged by the character's middle, since `inside` finds the rest. A
// one-sided one is judged by the point that meets its front first.
template <int D>
Verdict SceneJudge<D>::check_barriers(Track& track, const CharacterDef<D>& def,
                                      const Volume<D>& volume, Vec<D> to,
                                      double longest_way) const {
  const bool dropping = track.drop_time > 0;
  const bool was_leaving = std::exchange(track.leaving_room, false);
  Verdict through_room;
  for (std::size_t i = 0; i < geometry_->barriers().size(); ++i) {
    const PlacedBarrier<D>& barrier = geometry_->barriers()[i];
    const Plane<D>& plane = barrier.plane;
    Vec<D> start = track.middle;
    Vec<D> end = to;
    if (barrier.one_sided) {
      end += volume.support(-plane.normal);
      const double height = plane.height_of(end);
      char& in_front = track.in_front[i];
      in_front = height > volume.uncertainty() - rounding_epsilon ||
                 (in_front != 0 && front_must_block(track.def, plane.normal, dropping) &&
                  front_must_block(def, plane.normal, dropping));
      track.leaving_room = track.leaving_room || (barrier.rim.empty() && in_front == 0);
      if (height >= -max_depth || std::exchange(in_front, 0) == 0) continue;
      start += track.volume.support(-plane.normal);
      start += plane.normal * std::max(-plane.height_of(start), 0.0);
    } else if ((plane.height_of(start) > 0) == (plane.height_of(end) > 0)) {
      continue;
    }
    if (barrier.way_round(start, end) <= longest_way) continue;
    Finding finding = {
        Fault::tunneled,
        text_of("through ", barrier.one_sided ? "the front of " : "", "still body ", barrier.prop)};
    if (!barrier.rim.empty()) return finding;
    through_room = std::move(finding);
  }
  // Out of one side of the room, it can go round the others.
  return was_leaving || track.leaving_room ? Verdict{} : through_room;
}

template <int D>
Verdict SceneJudge<D>::check_flags(std::size_t who, const MoveRecord<D>& move,
                                   const Neighbours& near, double reach) {
  Track& track = tracks_[who];
  const CharacterMove<D>& outcome = move.outcome;
  const bool was_inside = track.mover_depth > max_depth;
  const bool was_crushed = std::exchange(track.crushed, outcome.crushed || outcome.stuck);
  if (outcome.stuck && !outcome.crushed && !was_inside && !was_crushed) {
    return Finding{Fault::stuck, "it was clear of every body before"};
  }
  if (outcome.crushed && !near.mover && !near.character) {
    return Finding{Fault::crushed, "no moving body or character is near"};
  }
  if (outcome.crushed && !was_crushed && count_near(who, reach) < 2) {
    return Finding{Fault::crushed, "there is nothing to be crushed against"};
  }
  // A controller may share a body's move among the character's moves of that tick.
  if (!move.ends_tick && !track.crushed) return {};
  const auto [depth, prop] = deepest_in(geometry_->moving(), track.volume, track.middle);
  track.mover_depth = depth;
  if (depth <= max_depth || track.crushed) return {};
  return Finding{Fault::inside, text_of(depth, " deep in moving body ", prop, ", not crushed")};
}

template <int D>
Verdict SceneJudge<D>::check_progress(Track& track, const MoveRecord<D>& move,
                                      const Neighbours& near) const {
  const CharacterInput<D>& input = move.input;
  const bool steered = std::exchange(track.wanted, input.velocity) != input.velocity;
  if (steered || move.thrown || input.jump > 0 || input.jump_height > 0 || input.drop_through ||
      near.mover || near.moving_character) {
    restart_watch(track);
    return {};
  }
  const double radius = track.volume.radius();
  // A moving frame carries the character once a tick, so its way is smooth only from tick to tick.
  if ((move.ends_tick || track.frame_speed == 0) && track.jitter.shakes(track.middle, radius)) {
    return Finding{Fault::shakes, "it keeps moving and gets nowhere"};
  }
  track.strayed = std::max(track.strayed, distance(track.middle, track.anchor));
  track.watched_time += move.dt;
  if (track.watched_time < held_time && !near.character) return {};
  const double strayed = std::exchange(track.strayed, 0);
  // It may have come free at the last moment, so both ends of the watch are asked about.
  const Vec<D> anchor = std::exchange(track.anchor, track.middle);
  track.watched_time = 0;
  if (near.character || !track.volume.is_exact()) return {};

  const CharacterDef<D>& def = track.def;
  if (def.gravity > 0 && strayed < hanging_share * radius &&
      is_unsupported(*geometry_, def, anchor) && is_unsupported(*geometry_, def, track.middle)) {
    return Finding{Fault::held, "it hangs with nothing under it"};
  }
  const Vec<D> wanted = def.gravity > 0 ? level_part(input.velocity, def.up) : input.velocity;
  const double way = length(wanted) * held_time;
  if (way > hanging_share * radius &&
      strayed < std::min(held_share * way, held_radius_share * radius) &&
      way_is_open(*geometry_, def, anchor, normalized(wanted)) &&
      way_is_open(*geometry_, def, track.middle, normalized(wanted))) {
    return Finding{Fault::held,
                   text_of("it went ", strayed, " of ", way, " where the way is open")};
  }
  return {};
}

template <int D>
void SceneJudge<D>::restart_watch(Track& track) {
  const CharacterDef<D>& def = track.def;
  track.jitter.restart(track.middle,
                       def.gravity > 0 ? level_part(track.wanted, def.up) : track.wanted);
  track.anchor = track.middle;
  track.watched_time = track.strayed = 0;
}

// How many convex pieces and other characters may be within `margin` of it.
template <int D>
int SceneJudge<D>::count_near(std::size_t who, double margin) const {
  const Box<D> reach = inflated(tracks_[who].volume.bounds_at(middle(who)), margin);
  int count = 0;
  for (const auto pieces : {geometry_->still(), geometry_->moving()}) {
    for (const PlacedPiece<D>& piece : pieces) count += intersect(piece.bounds, reach) ? 1 : 0;
  }
  for (std::size_t i = 0; i < tracks_.size(); ++i) {
    count += i != who && intersect(tracks_[i].volume.bounds_at(middle(i)), reach) ? 1 : 0;
  }
  return count;
}

template class SceneJudge<2>;
template class SceneJudge<3>;

}  // namespace surefoot::app::soak
