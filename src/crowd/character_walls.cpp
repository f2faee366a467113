#include "crowd/character_walls.hpp"

#include <tuple>

namespace surefoot::detail {
namespace {

// At this gap, in its radii, a unit has left a character behind.
constexpr double parted_gap = 0.25;

// Bearings are multiplied by the first number, up to the second. Otherwise a unit that meets a
// character nearly head on would slide too slowly to move at all.
constexpr double bearing_gain = 8;
constexpr double widest_gained_bearing = 0.5;

// Below this, a unit aims at the character's very centre.
constexpr double aimed_bearing = 1e-4;

double side_of(Passing passing) {
  return passing == Passing::turning_right ? 1 : passing == Passing::turning_left ? -1 : 0;
}

// The direction from which `heading` has the sine `bearing`.
Vec2 at_bearing(Vec2 heading, double bearing) {
  return heading * sqrt(1 - square(bearing)) - perpendicular(heading) * bearing;
}

}  // namespace

CharacterSlide::Nearest CharacterSlide::nearest() const {
  Nearest found;
  const Box2 region = inflated(Box2{disc_.center, disc_.center}, disc_.radius * (1 + parted_gap));
  bodies_.visit_characters(region, disc_.mask, [&](const Body<2>& body) {
    const Separation<2> from =
        separation(convex_point(disc_.center), *as_convex(body.shape, body.pose));
    const Nearest next = {from.gap - disc_.radius, from.normal, body.pose.position - disc_.center};
    if (next.gap <= disc_.radius * parted_gap &&
        std::tie(next.gap, next.to_center.x, next.to_center.y, next.normal.x, next.normal.y) <
            std::tie(found.gap, found.to_center.x, found.to_center.y, found.normal.x,
                     found.normal.y)) {
      found = next;
    }
    return true;
  });
  return found;
}

bool CharacterSlide::walks_into(const Nearest& character) const {
  return character.gap < touching_wall * disc_.radius && dot(heading_, character.normal) < 0;
}

double CharacterSlide::bearing(const Nearest& character) const {
  return cross(unit_or(character.to_center, heading_), heading_);
}

// As long as keeps it in contact with a circle.
double CharacterSlide::sidestep(const Nearest& character) const {
  return sqrt(touching_wall * disc_.radius * norm(character.to_center));
}

// A unit that is only passing may meet a character exactly head on, as one that chases it does. So
// it steps aside once, by too little to see. The chaser aims again and stays, and the other slides
// on. If that leads it into the notch between the character and a wall, it turns back, once.
double CharacterSlide::next_side(const Nearest& character, Vec2 wall_normal) {
  const double sine = bearing(character);
  const double side = sine < 0 ? -1 : 1;
  if (const double turn = side_of(passing_); turn != 0) {
    if (sine * turn < -aimed_bearing) return 0;
    passing_ = Passing::turned;
    return turn;
  }
  const bool is_head_on = abs(sine) * norm(character.to_center) < sidestep(character);
  if (passing_ == Passing::unmet) {
    passing_ = Passing::met;
    return is_head_on ? side : 0;
  }
  if (passing_ == Passing::met && abs(sine) > aimed_bearing &&
      dot(perpendicular(character.to_center), wall_normal) * side < 0) {
    passing_ = side < 0 ? Passing::turning_right : Passing::turning_left;
  }
  return 0;
}

Vec2 CharacterSlide::moved(WallSlide& slide, Vec2 move, SlideRules rules) {
  rules.sees_characters = true;
  const double tolerance = wall_tolerance(disc_);
  Nearest character = nearest();
  const auto go = [&](Vec2 displacement) {
    disc_.center = slide.moved(disc_, displacement, WallSet::all, rules);
    character = nearest();
  };
  if (character.gap < -tolerance) {
    move += character.normal * max(-character.gap - dot(move, character.normal), 0);
  }
  go(move);
  if (character.gap < -tolerance && slide.touched() != Vec2{}) {
    // A wall is in the shortest way out, so it tries along that wall.
    const Vec2 along = perpendicular(slide.touched());
    go(along * (dot(along, character.to_center) < 0 ? -character.gap : character.gap));
  }
  if (character.gap == infinity) passing_ = Passing::unmet;
  if (!walks_into(character)) return disc_.center;
  if (const double side = next_side(character, slide.touched()); side != 0) {
    go(perpendicular(character.normal) * (-side * sidestep(character)));
  }
  return disc_.center;
}

Vec2 CharacterSlide::wall() const {
  const Nearest character = nearest();
  if (!walks_into(character)) return {};
  if (const double turn = side_of(passing_); turn != 0) {
    return at_bearing(heading_, turn * widest_gained_bearing);
  }
  if (dot(heading_, character.to_center) <= 0) return -character.normal;
  const double sine = bearing(character);
  if (abs(sine) < widest_gained_bearing) {
    return at_bearing(heading_,
                      clamp(sine * bearing_gain, -widest_gained_bearing, widest_gained_bearing));
  }
  // A flat face that leads the same way round, and more quickly, is followed as it is.
  const bool follows_face = cross(heading_, character.normal) * sine > square(sine);
  return follows_face ? -character.normal : unit_or(character.to_center, {});
}

}  // namespace surefoot::detail
