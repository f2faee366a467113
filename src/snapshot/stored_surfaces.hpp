// The surfaces of bodies and materials: the last part of a stored snapshot, if it has any.
#pragma once

#include <algorithm>

#include "base/bytes.hpp"
#include "movement/surfaces.hpp"

namespace surefoot::detail {

// Those of removed bodies are left out.
template <int D>
void write_surfaces(ByteWriter& out, const Bodies<D>& bodies,
                    const movement::Surfaces<D>& surfaces) {
  const auto entries = surfaces.entries();
  const auto is_in_use = [&](const auto& entry) {
    return !entry.body || bodies.find(entry.body) != nullptr;
  };
  const auto count = std::count_if(entries.begin(), entries.end(), is_in_use);
  if (count > 0) out.count(static_cast<std::size_t>(count));
  for (const auto& entry : entries) {
    if (is_in_use(entry))
      out(entry.body, entry.material, entry.surface.friction, entry.surface.velocity);
  }
}

template <int D>
void read_surfaces(ByteReader& in, movement::Surfaces<D>& surfaces) {
  typename movement::Surfaces<D>::Entry entry;
  const std::uint32_t count = in.count(sizeof entry.surface);
  in.require(count > 0, "the list of surfaces is empty");
  for (std::uint32_t i = 0; i < count && in; ++i) {
    in(entry.body, entry.material, entry.surface.friction, entry.surface.velocity);
    const bool is_named = entry.body ? entry.material == 0 : entry.body.index == 0;
    if (in.require(is_named, "a surface is of both a body and a material") &&
        in.require(movement::check_surface(entry.surface))) {
      in.require(surfaces.append(entry), "the surfaces are not in order");
    }
  }
}

}  // namespace surefoot::detail
