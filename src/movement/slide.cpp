#include "movement/slide.hpp"

namespace surefoot::detail {
namespace {

// Adds a contact to the limits. It drops the earlier ones if the figure has moved on since, for a
// round surface no longer lies where its tangent plane does.
void add_limit(const Walker& walker, Limits& limits, Vec3 moved, Vec3 normal) {
  if (norm_squared(moved) > square(walker.figure.skin)) limits.clear();
  limits.push_back({normal});
}

Footing held_by(const Walker& walker, Contact contact, Vec3 slip) {
  contact.normal = unit_or(slip + walker.up, walker.up);
  return {contact, {contact.point, walker.up}};
}

// Another character's head is no place to stay, even at its very top.
Vec3 pull_off_head(const Walker& walker, const Contact& head) {
  const Vec3 aside = walker.level(head.normal);
  const bool centred = norm_squared(aside) < 1e-12;
  return (centred ? perpendicular(walker.up) : unit_or(aside, {})) - walker.up;
}

}  // namespace

void slide(const Walker& walker, Vec3& at, Vec3 displacement,
           FunctionRef<bool(const Contact&)> goes_on) {
  Limits limits;
  for (int turn = 0; turn < tolerance::max_turns; ++turn) {
    const Vec3 before = at;
    const auto stop = walker.advance(at, clipped(displacement, limits.span()));
    if (!stop || !goes_on(stop->contact)) return;
    displacement = displacement * stop->left;
    add_limit(walker, limits, at - before, stop->contact.normal);
  }
}

bool rise(Walker& walker, double distance) {
  const Vec3 start = walker.position;
  bool touched = false;
  bool bumped = false;
  slide(walker, walker.position, walker.up * distance, [&](const Contact& contact) {
    walker.note_touch(contact);
    touched = true;
    bumped = walker.height(contact.normal) < -tolerance::ceiling_cosine;
    return !bumped;
  });
  const bool wedged = touched && walker.height(walker.position - start) <= walker.negligible();
  return !bumped && !wedged;
}

Descent descend(const Walker& walker, Vec3 from, double depth,
                FunctionRef<std::optional<Footing>(const Contact&, Vec3 at)> footing_at) {
  Descent descent = {from, std::nullopt};
  Limits limits;
  Vec3 direction = -walker.up;
  for (int turn = 1;; ++turn) {
    const double distance = depth * descent.slide;
    const auto impact =
        first_impact(walker.around, walker.figure, descent.position, direction, distance);
    const Vec3 moved = direction * (impact ? impact->distance : distance);
    descent.position += moved;
    if (!impact) return descent;
    const Contact& contact = impact->contact;
    descent.footing = footing_at(contact, descent.position);
    if (descent.footing) return descent;

    if (impact->distance > 0) depth *= 1 - impact->distance / distance;
    add_limit(walker, limits, moved, contact.normal);
    const bool on_head =
        limits.size() == 1 && contact.source.is_character() && walker.is_walkable(contact.normal);
    const Vec3 slip = clipped(on_head ? pull_off_head(walker, contact) : -walker.up, limits.span());
    descent.slide = min(norm(slip), 1);
    if (descent.slide <= walker.profile.holding_sine() || limits.full()) {
      descent.footing = held_by(walker, contact, limits.full() ? Vec3{} : slip);
      return descent;
    }
    if (turn == tolerance::max_turns) return descent;
    direction = unit_or(slip, {});
  }
}

}  // namespace surefoot::detail
