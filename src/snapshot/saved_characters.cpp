#include "snapshot/saved_characters.hpp"

#include "base/prefetch.hpp"

namespace surefoot::detail {
namespace {

// Records are too far apart for the cache to notice that they are read in order.
template <int D>
void prefetch_later(const Array<Character<D>>& records, const Character<D>& now) {
  constexpr std::size_t lead = 6;
  const std::size_t later = static_cast<std::size_t>(&now - records.data()) + lead;
  if (later < records.size()) prefetch(&records[later], sizeof now.state + sizeof now.id + 8);
}

}  // namespace

template <int D>
void SavedCharacters<D>::save(const Bodies<D>& bodies, const Characters<D>* characters) {
  const std::span<const std::uint64_t> stamps = bodies.stamps();
  std::size_t count = 0;
  for (std::uint32_t index = 0; characters != nullptr && index < stamps.size(); ++index) {
    if ((stamps[index] & stamp_of_driven) == 0) continue;
    const Character<D>& character = characters->records_[characters->record_of_slot_[index]];
    prefetch_later(characters->records_, character);
    if (count == names_.size()) {
      add(bodies, character.id, character.profile, character.state);
    } else {
      states_[count] = character.state;
      if (names_[count].stamp != stamps[index]) {
        names_[count] = {character.id, stamps[index]};
        profiles_[count] = character.profile;
      }
    }
    ++count;
  }
  names_.resize(count);
  states_.resize(count);
  profiles_.resize(count);
}

template <int D>
void SavedCharacters<D>::add(const Bodies<D>& bodies, BodyId id,
                             const movement::Profile<D>& profile, const CharacterState<D>& state) {
  names_.push_back({id, bodies.stamps()[id.index]});
  states_.push_back(state);
  profiles_.emplace_back(profile);
}

// Each keeps its vicinity, which checks itself against the world.
template <int D>
void SavedCharacters<D>::restore(const Bodies<D>& bodies, Characters<D>& characters) const {
  const std::span<const std::uint64_t> stamps = bodies.stamps();
  for (std::size_t i = 0; i < names_.size(); ++i) {
    const auto [id, stamp] = names_[i];
    if (id.index < stamps.size() && stamps[id.index] == stamp) {
      Character<D>& character = characters.record(id);
      prefetch_later(characters.records_, character);
      character.state = states_[i];
      character.rest.reset();
    } else {
      characters.put(id, *profiles_[i], states_[i]);
    }
  }
}

template class SavedCharacters<2>;
template class SavedCharacters<3>;

}  // namespace surefoot::detail
