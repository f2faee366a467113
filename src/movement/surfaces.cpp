#include "movement/surfaces.hpp"

#include <algorithm>
#include <tuple>

#include "base/errors.hpp"

namespace surefoot::detail::movement {
namespace {

template <class Entry>
bool comes_before(const Entry& a, const Entry& b) {
  return std::tie(a.body.index, a.body.generation, a.material) <
         std::tie(b.body.index, b.body.generation, b.material);
}

}  // namespace

template <int D>
void Surfaces<D>::set(const Bodies<D>& bodies, const Entry& entry) {
  auto place = std::lower_bound(entries_.begin(), entries_.end(), entry, comes_before<Entry>);
  const bool is_ordinary =
      entry.surface.friction >= unlimited && entry.surface.velocity == Vec<D>{};
  if (place != entries_.end() && !comes_before(entry, *place)) {
    *place = entry;
    if (is_ordinary) entries_.erase(place);
    return;
  }
  if (is_ordinary) return;
  entries_.insert(place, entry);
  erase_if(entries_,
           [&](const Entry& old) { return old.body && bodies.find(old.body) == nullptr; });
}

template <int D>
bool Surfaces<D>::append(const Entry& entry) {
  if (!entries_.empty() && !comes_before(entries_.back(), entry)) return false;
  entries_.push_back(entry);
  return true;
}

template <int D>
Surface<D> Surfaces<D>::search(BodyId body, std::uint32_t material) const {
  for (const Entry& key : {Entry{body, 0, {}}, Entry{{}, material, {}}}) {
    const auto place = std::lower_bound(entries_.begin(), entries_.end(), key, comes_before<Entry>);
    if (place != entries_.end() && !comes_before(key, *place)) return place->surface;
  }
  return {};
}

template <int D>
Error check_surface(const Surface<D>& surface) {
  if (!(surface.friction >= 0)) return invalid("friction must be 0 or more");
  if (!in_range(surface.velocity)) return invalid("velocity must be finite and within 1e12");
  return {};
}

template class Surfaces<2>;
template class Surfaces<3>;
template Error check_surface(const Surface<2>&);
template Error check_surface(const Surface<3>&);

}  // namespace surefoot::detail::movement
