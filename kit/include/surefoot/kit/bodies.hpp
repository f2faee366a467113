/// Ties a world's bodies to entities.
#pragma once

#include <type_traits>

#include <surefoot/kit/components.hpp>
#include <surefoot/log.hpp>
#include <surefoot/world2.hpp>
#include <surefoot/world3.hpp>

namespace surefoot::kit {

/// One body, unit or character for each of some entities. It leaves the world when its entity is
/// destroyed. Its user data is the entity, so `entity_of(hit.user_data)` tells what a query met.
/// For a second body, such as a trigger, keep a second store. `W` is `World2` or `World3`.
template <class W>
class Bodies final : public Store {
  static constexpr int dimensions = std::is_same_v<W, World2> ? 2 : 3;

 public:
  /// `entities` and `world` must outlive the store.
  Bodies(Entities& entities, W& world) : Store(entities), world_(world), bodies_(entities) {}

  /// Each replaces the entity's body, if it has one. Fails for a dead entity.
  Result<BodyId> add(Entity entity, const Shape<dimensions>& shape, BodyDef<dimensions> def = {}) {
    def.user_data = to_user_data(entity);
    return keep(entity, [&] { return world_.add(shape, def); });
  }
  Result<CharacterId> add_character(Entity entity, CharacterDef<dimensions> def) {
    def.user_data = to_user_data(entity);
    return keep(entity, [&] { return world_.add_character(def); });
  }
  Result<BodyId> add_unit(Entity entity, UnitDef def)
    requires(dimensions == 2)
  {
    def.user_data = to_user_data(entity);
    return keep(entity, [&] { return world_.add_unit(def); });
  }

  /// Takes the entity's body out of the world.
  bool remove(Entity entity) override {
    const MutedLog muted;  // The game may have removed the body itself.
    if (const BodyId body = (*this)[entity]) world_.remove(body);
    return bodies_.remove(entity);
  }

  /// Null if the entity has none.
  [[nodiscard]] BodyId operator[](Entity entity) const {
    const BodyId* body = bodies_.find(entity);
    return body != nullptr ? *body : BodyId{};
  }

 private:
  template <class Add>
  std::invoke_result_t<Add> keep(Entity entity, const Add& add_to_world) {
    if (!entities().alive(entity)) return Error{ErrorCode::stale_handle, "the entity is dead"};
    auto body = add_to_world();
    if (!body) return body;
    remove(entity);
    bodies_.add(entity, *body);
    return body;
  }

  W& world_;
  // Stores learn of a destroyed entity in the order of their construction, so this member still
  // holds the body when `Bodies::remove` runs.
  Components<BodyId> bodies_;
};

}  // namespace surefoot::kit
