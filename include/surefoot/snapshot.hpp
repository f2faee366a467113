/// A world's state, kept for rollback in multiplayer or stored as bytes. `World` has the calls.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <surefoot/result.hpp>

namespace surefoot {

template <int D>
class World;

namespace detail {
template <int D>
struct SavedWorld;
}

/// What `World::save` keeps in memory. It shares the world's shapes, and may outlive the world.
/// Saving into the same one again uses its memory, and copies only what may have changed.
template <int D>
class Snapshot {
 public:
  /// It holds nothing yet. Nor does one that has been moved from.
  Snapshot() = default;
  ~Snapshot();
  Snapshot(Snapshot&& other) noexcept;
  Snapshot& operator=(Snapshot&& other) noexcept;

 private:
  friend class World<D>;
  detail::SavedWorld<D>* saved_ = nullptr;
};

using Snapshot2 = Snapshot<2>;
using Snapshot3 = Snapshot<3>;

/// The `simulation_version` of the build whose `World::store` wrote these bytes. They load under
/// any other too, but what follows may then differ in its bits.
Result<std::uint32_t> simulation_version_of(std::span<const std::byte> stored);

}  // namespace surefoot
