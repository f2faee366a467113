/// Entities: handles to which components are attached. See components.hpp.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <surefoot/result.hpp>

namespace surefoot::kit {

/// A handle to one thing in a game. The default is null. After the entity is destroyed, its handle
/// stays stale and is never reused.
struct Entity {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;

  /// False for null.
  explicit constexpr operator bool() const { return generation != 0; }
  friend constexpr auto operator<=>(Entity, Entity) = default;
};

/// An entity as a body's user data, and back. Zero is the null entity.
constexpr std::uint64_t to_user_data(Entity entity) {
  return std::uint64_t{entity.generation} << 32 | entity.index;
}
constexpr Entity entity_of(std::uint64_t user_data) {
  return {static_cast<std::uint32_t>(user_data), static_cast<std::uint32_t>(user_data >> 32)};
}

class Entities;

/// The base of anything that holds data for entities, and must drop it when an entity is destroyed.
class Store {
 public:
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;

  /// Drops the entity's data. Returns whether there was any.
  virtual bool remove(Entity entity) = 0;

 protected:
  /// `entities` must outlive the store.
  explicit Store(Entities& entities);
  ~Store();
  [[nodiscard]] const Entities& entities() const { return entities_; }

 private:
  Entities& entities_;
};

/// Creates and destroys entities. The same calls give the same handles.
class Entities {
 public:
  Entities() = default;
  Entities(const Entities&) = delete;
  Entities& operator=(const Entities&) = delete;

  Entity create();
  /// Destroys an entity at once, with its components and bodies. False if it was not alive.
  bool destroy(Entity entity);

  [[nodiscard]] bool alive(Entity entity) const {
    return entity.index < generations_.size() && generations_[entity.index] == entity.generation &&
           entity.generation % 2 == 1;
  }
  /// How many are alive.
  [[nodiscard]] std::size_t size() const { return size_; }

  /// For saved games: the generation at each index, which is odd where an entity is alive.
  [[nodiscard]] std::span<const std::uint32_t> generations() const { return generations_; }
  /// Restores the entities from their `generations`, without components. Stale handles stay stale.
  /// Free indices are then used from the lowest up. Fails while any entity is alive.
  Status restore(std::span<const std::uint32_t> generations);

 private:
  friend class Store;

  std::vector<std::uint32_t> generations_;
  std::vector<std::uint32_t> free_;
  std::vector<Store*> stores_;
  std::size_t size_ = 0;
};

}  // namespace surefoot::kit
