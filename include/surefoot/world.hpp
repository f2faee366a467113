/// What `World2` and `World3` have in common beyond a scene: characters and snapshots.
#pragma once

#include <span>

#include <surefoot/character.hpp>
#include <surefoot/scene.hpp>
#include <surefoot/snapshot.hpp>

namespace surefoot {

namespace detail {
template <int D>
class Characters;
class Orders;
class AnyAgents;
}  // namespace detail

/// Bodies and queries (see `Scene`), the character controller, and snapshots for multiplayer.
template <int D>
class World : public Scene<D> {
 public:
  World() = default;
  ~World();
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;

  /// Adds a character, grounded if it starts on a floor. `remove` takes it out again.
  Result<CharacterId> add_character(const CharacterDef<D>& def);

  /// Moves a character for `dt` seconds: depenetration first, then the input, gravity and
  /// collisions. With 0 it stays as it is.
  Result<CharacterMove<D>> move(CharacterId character, const CharacterInput<D>& input, double dt);

  /// Moves each character by its input. On any executor, the result is exactly that of single moves
  /// in this order. `moves` is empty, or gets each outcome. No character may be named twice.
  Status move(std::span<const CharacterId> characters, std::span<const CharacterInput<D>> inputs,
              double dt, const Executor& executor = {}, std::span<CharacterMove<D>> moves = {});

  /// Moves a character by `displacement` in `dt` seconds, which must be above 0, with steps and
  /// ground snap but no gravity or feel: for root motion, and for games that own their velocity.
  Result<CharacterMove<D>> move_and_slide(CharacterId character, Vec<D> displacement, double dt);

  /// The nearest wall within the horizontal gap `reach` of a character, whether or not the
  /// character presses on it.
  [[nodiscard]] Found<Touch<D>> wall_beside(CharacterId character, double reach) const;

  /// What `move` would give from `state`, without changing anything: for client-side prediction.
  [[nodiscard]] Result<CharacterMove<D>> predict(CharacterId character,
                                                 const CharacterState<D>& state,
                                                 const CharacterInput<D>& input, double dt) const;

  /// A character's state now.
  [[nodiscard]] Result<CharacterState<D>> state(CharacterId character) const;

  /// Puts back a state that `state`, `move` or `predict` gave, in any world with the same bodies.
  Status set_state(CharacterId character, const CharacterState<D>& state);

  /// A character's settings, with its position now.
  [[nodiscard]] Result<CharacterDef<D>> settings(CharacterId character) const;

  /// Changes all of a character's settings except `position`. Its feet stay on the same ground. A
  /// new size, shape or `up` that has no room there fails as `blocked`.
  Status set_settings(CharacterId character, const CharacterDef<D>& def);

  /// Crouches or stands in the same way. Fails as `blocked` under a low ceiling.
  Status set_height(CharacterId character, double height);

  /// Puts a character somewhere, at rest, without passing through the space between.
  Status teleport(CharacterId character, Vec<D> position);

  /// Replaces a character's velocity: for jump pads and dashes. An upward part takes it off the
  /// ground. Axes that keep their value go on as they were. A new horizontal velocity lasts until
  /// walls, the ground's friction or its own finite acceleration end it.
  Status set_velocity(CharacterId character, Vec<D> velocity);

  /// Adds to a character's velocity in the same way: for knockback.
  Status add_velocity(CharacterId character, Vec<D> velocity);

  /// Makes a body ice or a conveyor for those who stand on it. `{}` makes it ordinary again.
  Status set_surface(BodyId body, const Surface<D>& surface);

  /// The same for every face of this material, on bodies that have no surface of their own.
  Status set_material_surface(std::uint32_t material, const Surface<D>& surface);

  /// Saves all that can change, for rollback: bodies, characters, tiles, units, orders, the
  /// navigation mesh, agents, handles and pending events.
  void save(Snapshot<D>& snapshot) const;

  /// Rolls this world back to the saved one. It is deterministic: the same calls then give the same
  /// results, events and handles. It fails only for an empty snapshot.
  Status restore(const Snapshot<D>& snapshot);

  /// Writes the same state for a file or another machine, and returns its size. If that is more
  /// than `bytes` holds, they are of no use. Worlds in the same state write the same bytes.
  std::size_t store(std::span<std::byte> bytes) const;

  /// Checks what `store` wrote, and restores it. The bytes only name the shapes that `make_` calls
  /// build, so this world's bodies or `shapes` must have each of them, in any place and scale.
  /// If they have a navigation mesh, it replaces this world's, which must have been set.
  Status load(std::span<const std::byte> bytes, std::span<const Shape<D>> shapes = {});

 protected:
  using Scene<D>::bodies;
  /// Null until the first order is given.
  detail::Orders*& orders() { return orders_; }
  [[nodiscard]] const detail::Orders* orders() const { return orders_; }
  /// Null until navigation is first used, in 3D.
  detail::AnyAgents*& navigation() { return agents_; }
  [[nodiscard]] detail::AnyAgents* navigation() const { return agents_; }

 private:
  detail::Characters<D>* characters_ = nullptr;
  detail::Orders* orders_ = nullptr;
  detail::AnyAgents* agents_ = nullptr;
};

}  // namespace surefoot
