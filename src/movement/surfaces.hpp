// The friction and surface velocity that the game has given to bodies and materials.
#pragma once

#include <surefoot/character.hpp>

#include "scene/bodies.hpp"

namespace surefoot::detail::movement {

template <int D>
class Surfaces {
 public:
  struct Entry {
    BodyId body;  // Null for a material's entry.
    std::uint32_t material = 0;
    Surface<D> surface;
  };

  // Replaces the entry with the same body or material, or removes it if the surface is ordinary.
  // It also drops those of removed bodies.
  void set(const Bodies<D>& bodies, const Entry& entry);

  // Adds an entry that comes after all others. False if it does not.
  bool append(const Entry& entry);

  bool any() const { return !entries_.empty(); }

  // A body's surface overrides its material's.
  Surface<D> find(BodyId body, std::uint32_t material) const {
    return entries_.empty() ? Surface<D>{} : search(body, material);
  }

  // In order of body and material.
  std::span<const Entry> entries() const { return entries_; }
  void clear() { entries_.clear(); }

 private:
  Surface<D> search(BodyId body, std::uint32_t material) const;

  Array<Entry> entries_;
};

template <int D>
Error check_surface(const Surface<D>& surface);

}  // namespace surefoot::detail::movement
