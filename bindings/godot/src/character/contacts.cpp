#include "character/contacts.hpp"

#include <algorithm>

namespace surefoot::godot {
namespace {

template <int D>
ObjectId owner_of(const Mover<D>& mover, BodyId body) {
  const Result<std::uint64_t> owner = mover.space->world.user_data(body);
  return owner ? *owner : 0;
}

// A stair that the character has climbed is now below it, and has not stopped it.
template <int D>
bool is_climbed(const Mover<D>& mover, const CharacterMove<D>& move, const Touch<D>& touch) {
  constexpr double rounding = 1e-3;
  return move.grounded && dot(move.velocity, touch.normal) < -length(move.velocity) * rounding &&
         dot(touch.point - move.ground.point, mover.link.def.up) < mover.radius() * rounding;
}

template <int D>
void add_touches(Contacts<D>& contacts, const Mover<D>& mover, const CharacterMove<D>& move) {
  const bool is_floating = mover.link.node_settings.is_floating;
  const double flat = mover.link.floor_cosine;
  for (const Touch<D>& touch : move.touches()) {
    const double height = is_floating ? 0 : dot(touch.normal, mover.link.def.up);
    const bool is_floor = height >= flat, is_ceiling = height <= -flat;
    if (is_floor ? contacts.count > 0 && contacts.list[0].body == touch.body
                 : !is_floating && is_climbed(mover, move, touch)) {
      continue;
    }
    const bool is_wall = !is_floor && !is_ceiling;
    contacts.list[contacts.count++] = {owner_of(mover, touch.body), touch.body, touch.point,
                                       touch.normal, is_wall};
    contacts.on_ceiling |= is_ceiling;
    contacts.on_wall |= is_wall;
    if (is_wall) contacts.wall_normal = touch.normal;
  }
}

}  // namespace

template <int D>
void read_floor(Contacts<D>& contacts, const Mover<D>& mover, const CharacterState<D>& state) {
  contacts.on_floor = state.grounded && !mover.link.node_settings.is_floating;
  contacts.floor = contacts.on_floor ? owner_of(mover, state.ground.body) : 0;
  contacts.floor_normal = contacts.on_floor ? state.ground.normal : Vec<D>{};
  // A prop that spins away underfoot must not throw the character.
  const bool is_carried =
      contacts.on_floor && state.frame_velocity != Vec<D>{} && !mover.is_prop(state.ground.body);
  contacts.platform_velocity = is_carried ? state.frame_velocity : Vec<D>{};
  // On a ridge or in a crease the face is steeper than a floor, though the character stands.
  const Vec<D> up = mover.link.def.up;
  if (contacts.on_floor && state.ground.normal != up &&
      dot(state.ground.normal, up) < mover.link.floor_cosine) {
    contacts.floor_normal = up;
  }
}

template <int D>
void read_move(Contacts<D>& contacts, const Mover<D>& mover, const CharacterMove<D>& move,
               Vec<D> velocity, double dt) {
  read_floor(contacts, mover, move);
  contacts.on_wall = contacts.on_ceiling = false;
  contacts.wall_normal = {};
  contacts.travel = move.position - mover.link.position;
  contacts.remainder = velocity * dt - contacts.travel;
  contacts.real_velocity = contacts.travel / dt;
  contacts.count = 0;
  const auto add_floor = [&] {
    if (!contacts.on_floor) return;
    contacts.list[contacts.count++] = {contacts.floor, move.ground.body, move.ground.point,
                                       contacts.floor_normal};
  };
  if (move.landed || dot(velocity, move.ground.normal) < 0) add_floor();
  if (move.touch_count > 0) add_touches(contacts, mover, move);
  // Godot reports the floor of a character that meets nothing else, but in 3D not while it walks.
  if (contacts.count == 0 && (D == 2 || velocity == Vec<D>{})) add_floor();
  contacts.on_ceiling |= move.bumped_head && !contacts.on_wall;
}

template <int D>
Contacts<D> read_godot_move(gd::CharacterBody<D> node) {
  Contacts<D> contacts = {.on_floor = node.is_on_floor(),
                          .on_wall = node.is_on_wall(),
                          .on_ceiling = node.is_on_ceiling(),
                          .floor_normal = node.get_floor_normal(),
                          .wall_normal = node.get_wall_normal(),
                          .platform_velocity = node.get_platform_velocity(),
                          .travel = node.is_inside_tree() ? node.get_position_delta() : Vector<D>{},
                          .real_velocity = node.get_real_velocity()};
  contacts.count = std::min<std::size_t>(node.get_slide_collision_count(), contacts.list.size());
  for (std::size_t i = 0; i < contacts.count; ++i) {
    const auto hit = node.get_slide_collision(static_cast<std::int64_t>(i));
    const auto read = [&](auto... first) -> Contact<D> {
      return {static_cast<ObjectId>(hit.get_collider_id(first...)),
              {},
              hit.get_position(first...),
              hit.get_normal(first...)};
    };
    if constexpr (D == 2) {
      contacts.list[i] = read();
    } else {
      contacts.list[i] = read(0);
    }
  }
  return contacts;
}

#define SUREFOOT_INSTANTIATE(D)                                                                    \
  template void read_floor(Contacts<D>&, const Mover<D>&, const CharacterState<D>&);               \
  template void read_move(Contacts<D>&, const Mover<D>&, const CharacterMove<D>&, Vec<D>, double); \
  template Contacts<D> read_godot_move(gd::CharacterBody<D>);
SUREFOOT_INSTANTIATE(2)
SUREFOOT_INSTANTIATE(3)
#undef SUREFOOT_INSTANTIATE

}  // namespace surefoot::godot
