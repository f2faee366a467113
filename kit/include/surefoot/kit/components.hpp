/// The data of entities, one store for each type.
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
    if (loops_ == 0 && owners_.size() - size_ > size_ / 4) close_gaps();
    if (places_.size() <= entity.index) places_.resize(entity.index + std::size_t{1}, nowhere);
    if (owners_.size() == pages_.size() * page_size) pages_.emplace_back().reserve(page_size);
    places_[entity.index] = static_cast<std::uint32_t>(owners_.size());
    owners_.push_back(entity);
    ++size_;
    return &pages_.back().emplace_back(std::move(value));
  }

  bool remove(Entity entity) override {
    if (!contains(entity)) return false;
    owners_[std::exchange(places_[entity.index], nowhere)] = {};
    --size_;
    return true;
  }

  [[nodiscard]] bool contains(Entity entity) const {
    return entity.index < places_.size() && places_[entity.index] != nowhere &&
           owners_[places_[entity.index]] == entity;
  }

  /// Null if the entity has none, or is dead.
  [[nodiscard]] T* find(Entity entity) {
    return contains(entity) ? &value(places_[entity.index]) : nullptr;
  }
  [[nodiscard]] const T* find(Entity entity) const {
    return contains(entity) ? &value(places_[entity.index]) : nullptr;
  }

  /// For a component that must be there: if it is not, that is fatal.
  [[nodiscard]] T& operator[](Entity entity) { return value(place_of(entity)); }
  [[nodiscard]] const T& operator[](Entity entity) const { return value(place_of(entity)); }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }

  /// What a range-based `for` holds. Nothing in the store moves while one exists.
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
      return {store_.owners_[place_], store_.value(place_)};
    }
    void operator++() {
      ++place_;
      skip_gaps();
    }
    bool operator==(std::default_sentinel_t) const { return place_ == end_; }

   private:
    void skip_gaps() {
      while (place_ < end_ && !store_.owners_[place_]) ++place_;
    }

    Owner& store_;
    std::size_t place_ = 0, end_;
  };

  [[nodiscard]] auto begin() { return Loop<Components, T>(*this); }
  [[nodiscard]] auto begin() const { return Loop<const Components, const T>(*this); }
  [[nodiscard]] std::default_sentinel_t end() const { return {}; }

 private:
  // The array grows by whole pages, so that growing moves nothing under a loop's feet.
  static constexpr std::size_t page_size = 1024;
  static constexpr std::uint32_t nowhere = 0xffffffff;

  T& value(std::size_t place) { return pages_[place / page_size][place % page_size]; }
  const T& value(std::size_t place) const { return pages_[place / page_size][place % page_size]; }

  std::size_t place_of(Entity entity) const {
    if (!contains(entity)) fatal("the entity has no such component");
    return places_[entity.index];
  }

  void close_gaps() {
    std::uint32_t kept = 0;
    for (std::size_t place = 0; place < owners_.size(); ++place) {
      if (!owners_[place]) continue;
      if (kept != place) value(kept) = std::move(value(place));
      owners_[kept] = owners_[place];
      places_[owners_[kept].index] = kept;
      ++kept;
    }
    for (; owners_.size() > kept; owners_.pop_back()) {
      pages_.back().pop_back();
      if (pages_.back().empty()) pages_.pop_back();
    }
  }

  std::vector<std::vector<T>> pages_;
  std::vector<Entity> owners_;         // By place. Null marks a gap.
  std::vector<std::uint32_t> places_;  // By the entity's index.
  std::size_t size_ = 0;
  mutable int loops_ = 0;
};

}  // namespace surefoot::kit
