// The surfaces of bodies and materials in a stored snapshot.
#pragma once

#include <algorithm>

#include "base/bytes.hpp"
#include "movement/surfaces.hpp"

namespace surefoot::detail {

// `surfaces` may be null. Those of removed bodies are left out.
template <int D>
void write_surfaces(ByteWriter& out, const Bodies<D>& bodies,
                    const movement::Surfaces<D>* surfaces) {
  if (surfaces == nullptr) return out.count(0);
  const auto entries = surfaces->entries();
  const auto is_in_use = [&](const auto& entry) {
    return !entry.body || bodies.find(entry.body) != nullptr;
  };
  out.count(static_cast<std::size_t>(std::count_if(entries.begin(), entries.end(), is_in_use)));
  for (const auto& entry : entries) {
    if (is_in_use(entry))
      out(entry.body, entry.material, entry.surface.friction, entry.surface.velocity);
  }
}

template <int D>
void read_surfaces(ByteReader& in, const Bodies<D>& bodies, movement::Surfaces<D>& surfaces) {
  typename movement::Surfaces<D>::Entry entry;
  for (std::uint32_t left = in.count(sizeof entry.surface); left > 0 && in; --left) {
    in(entry.body, entry.material, entry.surface.friction, entry.surface.velocity);
    const bool is_named = entry.body ? bodies.find(entry.body) != nullptr && entry.material == 0
                                     : entry.body.index == 0;
    if (in.require(is_named, "a surface is of no body or material") &&
        in.require(movement::check_surface(entry.surface))) {
      in.require(surfaces.append(entry), "the surfaces are not in order");
    }
  }
}

}  // namespace surefoot::detail
