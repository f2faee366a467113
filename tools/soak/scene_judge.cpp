#include "soak/scene_judge.hpp"

#include <utility>

#include "soak/scene_clear_path.hpp"
#include "soak/scene_script.hpp"
#include "soak/scene_text.hpp"

namespace surefoot::app::soak {
namespace {

// In metres: the rounding error of converting to and from a small world far from the origin.
constexpr double rounding_epsilon = 1e-7;
// How deep two characters may overlap while nothing presses them together, in metres.
constexpr double max_overlap = 5e-3;
// A character is `held` if for `held_time` seconds it moves less than both `held_share` of the
// wanted distance and `held_radius_share` of its radius; or, in mid air, less than `hanging_share`
// of its radius.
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

// Whether a one-sided face must stop the character. A one-way platform that is too steep to walk on
// need not.
template <int D>
bool front_must_block(const CharacterDef<D>& def, Vec<D> front, bool dropping) {
  if (dot(front, def.up) < wall_sine) return true;
  return !dropping && is_walkable(def, front);
}

template <int D>
double overlap_of(const Volume<D>& a, Vec<D> at_a, const Volume<D>& b, Vec<D> at_b) {
  if (!intersect(a.bounds_at(at_a), b.bounds_at(at_b))) return 0;
  const Found<Proximity<D>> overlap = penetration(a.shape_at(at_a), b.shape_at(at_b));
  return overlap ? overlap->depth : 0;
}

// The character's deepest penetration into a two-sided piece, and the index of that piece's body.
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
  for (const auto pieces : {geometry_->static_pieces(), geometry_->moving_pieces()}) {
    for (const PlacedPiece<D>& piece : pieces) {
      if (!intersect(piece.bounds, bounds)) continue;
      // Touching is allowed, so that some characters start on the floor or flush with a wall.
      if (piece.proximity_of(volume, at).depth > rounding_epsilon) return false;
    }
  }
  for (std::size_t i = 0; i < histories_.size(); ++i) {
    if (i != who && intersect(bounds, histories_[i].volume.bounds_at(middle(i)))) return false;
  }
  return true;
}

template <int D>
void SceneJudge<D>::place(std::size_t who, const CharacterDef<D>& def) {
  histories_.resize(std::max(histories_.size(), who + 1));
  History& history = histories_[who] = {};
  history.def = def;
  history.volume = Volume<D>(def);
  history.middle = history.volume.middle_of(def.position);
  for (const PlacedBarrier<D>& barrier : geometry_->barriers()) {
    const Vec<D> nearest = history.middle + history.volume.support(-barrier.plane.normal);
    history.in_front.push_back(barrier.plane.height_of(nearest) >
                               history.volume.uncertainty() - rounding_epsilon);
  }
  restart_progress_checks(history);
}

template <int D>
Verdict SceneJudge<D>::moved(std::size_t who, const MoveRecord<D>& move) {
  const CharacterMove<D>& outcome = move.outcome;
  if (!all_finite(outcome.position) || !all_finite(outcome.velocity)) {
    return Finding{Fault::not_finite, "its position or velocity"};
  }
  History& history = histories_[who];
  const Vec<D> to = history.volume.middle_of(outcome.position);
  const double own_travel = own_speed(history, move) * move.dt;
  const Neighbours near = neighbours_of(who, to, own_travel + history.frame_speed * move.dt);
  const Allowance allowance = allowance_of(history, move, own_travel, near);
  // A drop that is asked for in the air may wait for the next platform.
  const bool may_wait = !history.grounded && history.def.gravity > 0;
  if (!may_wait || history.drop_time > move.dt) history.drop_time -= move.dt;
  if (move.input.drop_through) history.drop_time = input_memory;

  history.last_travel = distance(history.middle, to);
  history.speed = std::max(history.last_travel / move.dt, length(outcome.velocity));
  history.near_mover = near.mover;
  history.grounded = outcome.grounded;
  if (Verdict verdict = check_path(history, history.def, history.volume, to, allowance))
    return verdict;
  if (Verdict verdict = check_flags(who, move, near, allowance.horizontal)) return verdict;
  return check_progress(history, move, near);
}

template <int D>
Verdict SceneJudge<D>::carried(std::size_t who, Vec<D> position, std::size_t carrier) {
  if (!all_finite(position)) return Finding{Fault::not_finite, "its position, when carried"};
  History& history = histories_[who];
  const Vec<D> to = history.volume.middle_of(position);
  // Moving bodies may push the character during the same move.
  const double travel = histories_[carrier].last_travel + neighbours_of(who, to, 0).mover_travel;
  const double far = push_factor * travel +
                     (separation_share + slack_share) * history.volume.radius() +
                     nudge_of(history.def);
  history.last_travel += distance(history.middle, to);
  history.frame_speed = std::max(history.frame_speed, histories_[carrier].speed);
  Verdict verdict =
      check_path(history, history.def, history.volume, to, {far, far + history.def.step});
  restart_progress_checks(history);
  return verdict;
}

template <int D>
Verdict SceneJudge<D>::changed(std::size_t who, const CharacterDef<D>& def) {
  if (!all_finite(def.position)) return Finding{Fault::not_finite, "its position, when changed"};
  History& history = histories_[who];
  const Volume<D>& old = history.volume;
  const Volume<D> volume(def);
  const double size = std::max(old.bounding_radius(), volume.bounding_radius());
  // A box's corner moves by up to twice the change in radius; a 3D box may also turn about `up`.
  double change = 2 * std::abs(volume.half_height() - old.half_height()) +
                  2 * std::abs(volume.radius() - old.radius()) +
                  2 * size * distance(def.up, history.def.up);
  if (def.shape != history.def.shape || (def.up != history.def.up && old.is_box())) change += size;
  // The character's middle moves by the change itself, and a wedge may push it further.
  const double far = (1 + push_factor) * change + slack_share * volume.radius();
  Verdict verdict = check_path(history, def, volume, volume.middle_of(def.position), {far, far});
  history.def = def;
  history.volume = volume;
  restart_progress_checks(history);
  return verdict;
}

template <int D>
Verdict SceneJudge<D>::refused(std::size_t who, const CharacterDef<D>& def) const {
  const History& history = histories_[who];
  const Volume<D> volume(def);
  const double size = std::max(history.volume.bounding_radius(), volume.bounding_radius());
  const Neighbours near = neighbours_of(who, history.middle, 2 * size);
  if (near.mover || near.character || dot(def.up, history.def.up) < turn_cosine) return {};
  // A character grows upward from its feet, so in the air a ceiling alone may block the growth.
  const double growth = volume.half_height() - history.volume.half_height();
  CharacterDef<D> grown = def;
  grown.position = standing_at(def, history.middle - def.up * history.volume.half_height());
  if (!history.grounded && growth > 0 && (!volume.is_exact() || !has_room(who, grown))) return {};
  if (count_near(who, 2 * size) <= 1) {
    return Finding{Fault::blocked, "its settings were refused with one surface near at most"};
  }
  // A crouch must succeed, since the new shape lies within the old one. That is not so for an
  // ellipsoid, which widens at the ankles.
  bool crouches = def.up == history.def.up && def.shape == history.def.shape &&
                  volume.radius() == history.volume.radius() &&
                  volume.half_height() < history.volume.half_height();
  if constexpr (D == 3) crouches = crouches && def.shape != CharacterShape3::ellipsoid;
  if (crouches) return Finding{Fault::blocked, "it cannot crouch"};
  return {};
}

template <int D>
Verdict SceneJudge<D>::ended_tick() {
  const auto any = [&](bool History::* flag) {
    return std::any_of(histories_.begin(), histories_.end(),
                       [&](const History& t) { return t.*flag; });
  };
  // Characters that were crushed into each other may push into their neighbours as they separate.
  double shared = 0;
  for (const History& history : histories_) {
    for (const double excused : history.excused_overlap) shared = std::max(shared, excused);
  }
  for (std::size_t i = 0; i < histories_.size(); ++i) {
    for (std::size_t k = 0; k < i; ++k) {
      History& a = histories_[i];
      const History& b = histories_[k];
      if (!block_each_other(a.def, b.def)) continue;
      const double depth = overlap_of(a.volume, a.middle, b.volume, b.middle);
      // A push can be handed along a row of characters.
      const double pressed = any(&History::near_mover)
                                 ? separation_share * std::max(a.volume.radius(), b.volume.radius())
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
Neighbours SceneJudge<D>::neighbours_of(std::size_t who, Vec<D> to, double own_travel) const {
  const History& history = histories_[who];
  const Volume<D>& volume = history.volume;
  const double margin = own_travel + volume.radius() + history.def.step;
  const Box<D> way =
      inflated(united(volume.bounds_at(history.middle), volume.bounds_at(to)), margin);
  Neighbours near;
  Box<D> reach = way;
  for (std::size_t i = 0; i < histories_.size(); ++i) {
    const History& other = histories_[i];
    const Box<D> bounds = inflated(other.volume.bounds_at(other.middle), other.last_travel);
    if (i == who || !intersect(way, bounds)) continue;
    // A body that pushes a neighbour can push this character too.
    reach = united(reach, inflated(bounds, volume.radius()));
    near.character = true;
    near.moving_character = near.moving_character || other.last_travel > 0;
    near.character_speed = std::max(near.character_speed, other.speed);
    near.any_radius = std::max({near.any_radius, other.volume.radius(), volume.radius()});
    if (block_each_other(history.def, other.def)) near.blocking_radius = near.any_radius;
  }
  const PlacedPiece<D>* counted = nullptr;
  for (const PlacedPiece<D>& piece : geometry_->moving_pieces()) {
    if (!intersect(piece.bounds, reach) || (counted && counted->prop == piece.prop)) continue;
    counted = &piece;
    const double travel = geometry_->travel(piece.prop, history.middle, volume.bounding_radius());
    near.mover = true;
    near.mover_travel += travel;
    near.may_depenetrate = near.may_depenetrate || (travel == 0 && history.mover_depth > max_depth);
  }
  return near;
}

template <int D>
Verdict SceneJudge<D>::check_path(History& history, const CharacterDef<D>& def,
                                  const Volume<D>& volume, Vec<D> to, Allowance allowance) {
  if (to == history.middle && &volume == &history.volume) return {};
  const double longest_path = allowance.horizontal + 2 * allowance.vertical;
  if (Verdict verdict = check_barriers(history, def, volume, to, longest_path)) return verdict;
  const Vec<D> shift = to - std::exchange(history.middle, to);
  if (const auto [depth, prop] = deepest_in(geometry_->static_pieces(), volume, to);
      depth > max_depth) {
    return Finding{Fault::inside, text_of(depth, " deep in still body ", prop)};
  }
  const double horizontal = length(perpendicular_part(shift, def.up));
  const double vertical = std::abs(dot(shift, def.up));
  if (horizontal <= allowance.horizontal && vertical <= allowance.vertical) return {};
  return Finding{Fault::overshoot,
                 text_of("it went ", horizontal, " across and ", vertical, " along up, of ",
                         allowance.horizontal, " and ", allowance.vertical, " allowed")};
}

// Where the point that is now deepest behind a one-sided barrier came from, relative to the old
// middle. When `up` turns, it need not be the point that was nearest: a character that rests on the
// barrier can swing its foot past the rim. That excuses nothing if it ends in the barrier.
template <int D>
Vec<D> SceneJudge<D>::start_of_deepest_point(const History& history, const CharacterDef<D>& def,
                                             const Volume<D>& volume, Vec<D> to,
                                             const PlacedBarrier<D>& barrier) const {
  const Vec<D> inward = -barrier.plane.normal;
  const auto is_entered = [&](const PlacedPiece<D>& piece) {
    return piece.prop == barrier.prop && piece.depth_of(volume, to) > max_depth;
  };
  const auto pieces = geometry_->static_pieces();
  if (def.up == history.def.up || std::any_of(pieces.begin(), pieces.end(), is_entered)) {
    return history.volume.support(inward);
  }
  const Vec<D> point = volume.support(inward);
  return history.def.up * dot(point, def.up) + perpendicular_part(point, def.up);
}

// Finds tunneling. A two-sided barrier is tested against the character's middle, since `inside`
// catches a partial crossing. A one-sided barrier is tested against the character's point that
// reaches the front first.
template <int D>
Verdict SceneJudge<D>::check_barriers(History& history, const CharacterDef<D>& def,
                                      const Volume<D>& volume, Vec<D> to,
                                      double longest_path) const {
  const bool dropping = history.drop_time > 0;
  const bool was_leaving = std::exchange(history.leaving_room, false);
  Verdict through_room;
  for (std::size_t i = 0; i < geometry_->barriers().size(); ++i) {
    const PlacedBarrier<D>& barrier = geometry_->barriers()[i];
    const Plane<D>& plane = barrier.plane;
    Vec<D> start = history.middle;
    Vec<D> end = to;
    if (barrier.one_sided) {
      end += volume.support(-plane.normal);
      const double height = plane.height_of(end);
      char& in_front = history.in_front[i];
      in_front = height > volume.uncertainty() - rounding_epsilon ||
                 (in_front != 0 && front_must_block(history.def, plane.normal, dropping) &&
                  front_must_block(def, plane.normal, dropping));
      history.leaving_room = history.leaving_room || (barrier.rim.empty() && in_front == 0);
      if (height >= -max_depth || std::exchange(in_front, 0) == 0) continue;
      start += start_of_deepest_point(history, def, volume, to, barrier);
      start += plane.normal * std::max(-plane.height_of(start), 0.0);
    } else if ((plane.height_of(start) > 0) == (plane.height_of(end) > 0)) {
      continue;
    }
    if (barrier.shortest_detour(start, end) <= longest_path) continue;
    Finding finding = {
        Fault::tunneled,
        text_of("through ", barrier.one_sided ? "the front of " : "", "still body ", barrier.prop)};
    if (!barrier.rim.empty()) return finding;
    through_room = std::move(finding);
  }
  // Once outside the room, the character can go round its other walls.
  return was_leaving || history.leaving_room ? Verdict{} : through_room;
}

template <int D>
Verdict SceneJudge<D>::check_flags(std::size_t who, const MoveRecord<D>& move,
                                   const Neighbours& near, double reach) {
  History& history = histories_[who];
  const CharacterMove<D>& outcome = move.outcome;
  const bool was_inside = history.mover_depth > max_depth;
  const bool was_crushed = std::exchange(history.crushed, outcome.crushed || outcome.stuck);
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
  if (!move.ends_tick && !history.crushed) return {};
  const auto [depth, prop] = deepest_in(geometry_->moving_pieces(), history.volume, history.middle);
  history.mover_depth = depth;
  if (depth <= max_depth || history.crushed) return {};
  return Finding{Fault::inside, text_of(depth, " deep in moving body ", prop, ", not crushed")};
}

template <int D>
Verdict SceneJudge<D>::check_progress(History& history, const MoveRecord<D>& move,
                                      const Neighbours& near) const {
  const CharacterInput<D>& input = move.input;
  const bool steered = std::exchange(history.wanted, input.velocity) != input.velocity;
  if (steered || move.thrown || input.jump > 0 || input.jump_height > 0 || input.drop_through ||
      near.mover || near.moving_character) {
    restart_progress_checks(history);
    return {};
  }
  const double radius = history.volume.radius();
  // A moving body carries the character once a tick, so only the ends of ticks form a smooth path.
  if ((move.ends_tick || history.frame_speed == 0) &&
      history.jitter.shakes(history.middle, radius)) {
    return Finding{Fault::shakes, "it keeps moving and gets nowhere"};
  }
  history.drift = std::max(history.drift, distance(history.middle, history.anchor));
  history.watched_time += move.dt;
  if (history.watched_time < held_time && !near.character) return {};
  const double drift = std::exchange(history.drift, 0);
  // The character may have come free at the last moment, so both the start and the end are tested.
  const Vec<D> anchor = std::exchange(history.anchor, history.middle);
  history.watched_time = 0;
  if (near.character || !history.volume.is_exact()) return {};

  const CharacterDef<D>& def = history.def;
  if (def.gravity > 0 && drift < hanging_share * radius &&
      is_unsupported(*geometry_, def, anchor) && is_unsupported(*geometry_, def, history.middle)) {
    return Finding{Fault::held, "it hangs with nothing under it"};
  }
  const Vec<D> wanted =
      def.gravity > 0 ? perpendicular_part(input.velocity, def.up) : input.velocity;
  const double way = length(wanted) * held_time;
  if (way > hanging_share * radius &&
      drift < std::min(held_share * way, held_radius_share * radius) &&
      path_is_clear(*geometry_, def, anchor, normalized(wanted)) &&
      path_is_clear(*geometry_, def, history.middle, normalized(wanted))) {
    return Finding{Fault::held, text_of("it went ", drift, " of ", way, " where the way is open")};
  }
  return {};
}

template <int D>
void SceneJudge<D>::restart_progress_checks(History& history) {
  const CharacterDef<D>& def = history.def;
  history.jitter.restart(history.middle, def.gravity > 0
                                             ? perpendicular_part(history.wanted, def.up)
                                             : history.wanted);
  history.anchor = history.middle;
  history.watched_time = history.drift = 0;
}

// How many convex pieces and other characters may be within `margin` of character `who`.
template <int D>
int SceneJudge<D>::count_near(std::size_t who, double margin) const {
  const Box<D> reach = inflated(histories_[who].volume.bounds_at(middle(who)), margin);
  int count = 0;
  for (const auto pieces : {geometry_->static_pieces(), geometry_->moving_pieces()}) {
    for (const PlacedPiece<D>& piece : pieces) count += intersect(piece.bounds, reach) ? 1 : 0;
  }
  for (std::size_t i = 0; i < histories_.size(); ++i) {
    count += i != who && intersect(histories_[i].volume.bounds_at(middle(i)), reach) ? 1 : 0;
  }
  return count;
}

template class SceneJudge<2>;
template class SceneJudge<3>;

}  // namespace surefoot::app::soak
