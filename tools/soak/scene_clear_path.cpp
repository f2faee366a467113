#include "soak/scene_clear_path.hpp"

#include "soak/fault.hpp"

namespace surefoot::app::soak {
namespace {

// A surface nearer than this share of the radius counts as a contact.
constexpr double contact_share = 0.25;
// Contact normals come from float kernels, and are good to about this.
constexpr double normal_epsilon = 1e-6;
// The cosine of 37 degrees. A character further than that from head-on must slide along a wall.
constexpr double glancing_cosine = 0.8;
// The least cosine between a heading and a face's front that counts as passing it from behind.
constexpr double passing_cosine = 0.2;
// Only rubble up to this share of `step` must be climbed, which leaves a margin at the limit.
constexpr double rubble_share = 0.98;

template <int D>
struct Surroundings {
  const CharacterDef<D>& def;
  Volume<D> volume;
  Vec<D> middle, heading;

  [[nodiscard]] bool is_upright() const { return def.gravity > 0 && def.up == default_up<D>; }
  [[nodiscard]] double feet() const { return dot(middle, def.up) - volume.half_height(); }

  // The piece is under the feet, or is one-sided and either overhead or met from behind.
  [[nodiscard]] bool cannot_block(const PlacedPiece<D>& piece) const {
    if (is_upright() && top_of(piece.bounds) <= feet() + normal_epsilon) return true;
    if (!piece.local->one_sided) return false;
    const Plane<D>& front = piece.planes[0];
    if (front.height_of(middle) < 0 && dot(heading, front.normal) > passing_cosine) return true;
    return is_upright() && dot(front.normal, def.up) > platform_sine &&
           bottom_of(piece.bounds) > feet() + def.step + volume.radius();
  }

  // Heights are from the floor. A piece above half the character's height could overhang and
  // prevent a step up, so it is not rubble.
  [[nodiscard]] bool is_rubble(const PlacedPiece<D>& piece) const {
    return is_upright() && feet() > -max_depth &&
           top_of(piece.bounds) <= rubble_share * std::min(def.step, volume.half_height());
  }

  // Whether the character must make progress along a piece that is its only contact.
  [[nodiscard]] bool slides_along(const PlacedPiece<D>& piece, Vec<D> normal) const {
    const bool is_wall = def.gravity == 0 || std::abs(dot(normal, def.up)) < normal_epsilon;
    if (is_wall) return dot(normal, heading) > -glancing_cosine;
    return is_walkable(def, normal) &&
           std::any_of(piece.planes.begin(), piece.planes.end(), [&](const Plane<D>& face) {
             return dot(face.normal, normal) > 1 - normal_epsilon;
           });
  }
};

}  // namespace

template <int D>
bool path_is_clear(const Geometry<D>& geometry, const CharacterDef<D>& def, Vec<D> middle,
                   Vec<D> heading) {
  const Surroundings<D> here = {def, Volume<D>(def), middle, heading};
  const double contact_gap = contact_share * here.volume.radius();
  const double step_room = 2 * contact_gap + def.step;
  const Box<D> reach = inflated(here.volume.bounds_at(middle), step_room);
  int contacts = 0;
  bool in_rubble = false, room_to_step = true, opposed = false, slides = false;
  for (const PlacedPiece<D>& piece : geometry.static_pieces()) {
    if (!intersect(piece.bounds, reach) || here.cannot_block(piece)) continue;
    const Proximity<D> near = piece.proximity_of(here.volume, middle);
    if (here.is_rubble(piece)) {
      in_rubble = in_rubble || near.distance < contact_gap;
      continue;
    }
    room_to_step = room_to_step && near.distance > step_room;
    if (near.distance > contact_gap) continue;
    if (piece.local->one_sided && near.depth > 0) return false;
    ++contacts;
    opposed = opposed || dot(near.normal, heading) < -normal_epsilon;
    slides = here.slides_along(piece, near.normal);
  }
  if (in_rubble) return room_to_step;
  return !opposed || (contacts == 1 && slides);
}

template <int D>
bool is_unsupported(const Geometry<D>& geometry, const CharacterDef<D>& def, Vec<D> middle) {
  const Volume<D> volume(def);
  const double contact_gap = contact_share * volume.radius();
  const Box<D> reach = inflated(volume.bounds_at(middle), contact_gap);
  return std::none_of(geometry.static_pieces().begin(), geometry.static_pieces().end(),
                      [&](const auto& piece) {
                        if (!intersect(piece.bounds, reach)) return false;
                        const Proximity<D> near = piece.proximity_of(volume, middle);
                        return near.distance < contact_gap &&
                               (near.depth > 0 || dot(near.normal, def.up) > normal_epsilon);
                      });
}

template bool path_is_clear(const Geometry<2>&, const CharacterDef2&, Vec2, Vec2);
template bool path_is_clear(const Geometry<3>&, const CharacterDef3&, Vec3, Vec3);
template bool is_unsupported(const Geometry<2>&, const CharacterDef2&, Vec2);
template bool is_unsupported(const Geometry<3>&, const CharacterDef3&, Vec3);

}  // namespace surefoot::app::soak
