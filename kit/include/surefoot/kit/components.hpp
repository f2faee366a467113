/// Component stores, one for each type.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <utility>
#include <vector>

#include <surefoot/kit/entities.hpp>

namespace surefoot::kit {

/// A `T` for some of the entities, side by side in the order in which they were added.
///
///     for (auto [entity, health] : healths) {
///       if (health.points <= 0) entities.destroy(entity);
///     }
///
/// A loop may create and destroy anything, in any store. It visits what was there when it began
/// and still is, and references stay good until it ends. Outside loops, a reference lasts until
/// the next `add` to its store. `T` needs only to be movable. A removed `T` is destructed later,
/// when its gap is closed. A store is for one thread at a time.
template <class T>
class Components final : public Store {
 public:
  explicit Components(Entities& entities) : Store(entities) {}

  /// Gives an entity its component, or replaces the one that it has. Null if the entity is dead.
  T* add(Entity entity, T value = {}) {
    if (!entities().alive(entity)) return nullptr;
    if (T* old = find(entity)) return &(*old = std::move(value));
    if (loops_ == 0 && owners_.size() - size_ > size_ / 4) compact();
    if (slots_.size() <= entity.index) slots_.resize(entity.index + std::size_t{1}, no_slot);
    if (owners_.size() == pages_.size() * page_size) pages_.emplace_back().reserve(page_size);
    slots_[entity.index] = static_cast<std::uint32_t>(owners_.size());
    owners_.push_back(entity);
    ++size_;
    return &pages_.back().emplace_back(std::move(value));
  }

  bool remove(Entity entity) override {
    if (!contains(entity)) return false;
    owners_[std::exchange(slots_[entity.index], no_slot)] = {};
    --size_;
    return true;
  }

  [[nodiscard]] bool contains(Entity entity) const {
    return entity.index < slots_.size() && slots_[entity.index] != no_slot &&
           owners_[slots_[entity.index]] == entity;
  }

  /// Null if the entity has none, or is dead.
  [[nodiscard]] T* find(Entity entity) {
    return contains(entity) ? &value(slots_[entity.index]) : nullptr;
  }
  [[nodiscard]] const T* find(Entity entity) const {
    return contains(entity) ? &value(slots_[entity.index]) : nullptr;
  }

  /// For a component that must exist. A missing one is a fatal error.
  [[nodiscard]] T& operator[](Entity entity) { return value(slot_of(entity)); }
  [[nodiscard]] const T& operator[](Entity entity) const { return value(slot_of(entity)); }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }

  /// The iterator of a range-based `for`. Nothing in the store moves while one exists.
  template <class Owner, class Value>
  class Loop {
   public:
    explicit Loop(Owner& store) : store_(store), end_(store.owners_.size()) {
      ++store_.loops_;
      skip_gaps();
    }
    ~Loop() { --store_.loops_; }
    Loop(const Loop&) = delete;
    Loop& operator=(const Loop&) = delete;

    std::pair<Entity, Value&> operator*() const {
      return {store_.owners_[slot_], store_.value(slot_)};
    }
    void operator++() {
      ++slot_;
      skip_gaps();
    }
    bool operator==(std::default_sentinel_t) const { return slot_ == end_; }

   private:
    void skip_gaps() {
      while (slot_ < end_ && !store_.owners_[slot_]) ++slot_;
    }

    Owner& store_;
    std::size_t slot_ = 0, end_;
  };

  [[nodiscard]] auto begin() { return Loop<Components, T>(*this); }
  [[nodiscard]] auto begin() const { return Loop<const Components, const T>(*this); }
  [[nodiscard]] std::default_sentinel_t end() const { return {}; }

 private:
  // The array grows by whole pages, so that growing during a loop moves no element.
  static constexpr std::size_t page_size = 1024;
  static constexpr std::uint32_t no_slot = 0xffffffff;

  T& value(std::size_t slot) { return pages_[slot / page_size][slot % page_size]; }
  const T& value(std::size_t slot) const { return pages_[slot / page_size][slot % page_size]; }

  std::size_t slot_of(Entity entity) const {
    if (!contains(entity)) fatal("the entity has no such component");
    return slots_[entity.index];
  }

  void compact() {
    std::uint32_t kept = 0;
    for (std::size_t slot = 0; slot < owners_.size(); ++slot) {
      if (!owners_[slot]) continue;
      if (kept != slot) value(kept) = std::move(value(slot));
      owners_[kept] = owners_[slot];
      slots_[owners_[kept].index] = kept;
      ++kept;
    }
    for (; owners_.size() > kept; owners_.pop_back()) {
      pages_.back().pop_back();
      if (pages_.back().empty()) pages_.pop_back();
    }
  }

  std::vector<std::vector<T>> pages_;
  std::vector<Entity> owners_;        // By slot. Null marks a gap.
  std::vector<std::uint32_t> slots_;  // By the entity's index.
  std::size_t size_ = 0;
  mutable int loops_ = 0;
};

}  // namespace surefoot::kit
