#include "snapshot/saved_characters.hpp"

#include <cstring>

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
  tails_.clear();
  for (std::uint32_t index = 0; characters != nullptr && index < stamps.size(); ++index) {
    if ((stamps[index] & stamp_of_driven) == 0) continue;
    const Character<D>& character = characters->records_[characters->record_of_slot_[index]];
    prefetch_later(characters->records_, character);
    if (count == names_.size()) {
      add(bodies, character.id, character.profile, character.state);
    } else {
      if (names_[count].stamp != stamps[index]) {
        names_[count] = {character.id, stamps[index], {}};
        profiles_[count] = character.profile;
      }
      keep(count, character.state);
    }
    ++count;
  }
  names_.resize(count);
  heads_.resize(count);
  tails_.reserve(count);  // So that no later save of as many allocates.
  profiles_.resize(count);
}

template <int D>
void SavedCharacters<D>::add(const Bodies<D>& bodies, BodyId id,
                             const movement::Profile<D>& profile, const CharacterState<D>& state) {
  names_.push_back({id, bodies.stamps()[id.index], {}});
  heads_.emplace_back();
  profiles_.emplace_back(profile);
  keep(names_.size() - 1, state);
}

template <int D>
void SavedCharacters<D>::keep(std::size_t character, const CharacterState<D>& state) {
  const auto* bytes = reinterpret_cast<const std::byte*>(&state);
  std::memcpy(heads_[character].data(), bytes, head_size);
  if (tails_.empty() || std::memcmp(tails_.back().data(), bytes + head_size, tail_size) != 0) {
    std::memcpy(tails_.emplace_back().data(), bytes + head_size, tail_size);
  }
  names_[character].position = state.position;
  names_[character].tail = tails_.size() - 1;
}

template <int D>
void SavedCharacters<D>::give(std::size_t character, CharacterState<D>& state) const {
  auto* bytes = reinterpret_cast<std::byte*>(&state);
  std::memcpy(bytes, heads_[character].data(), head_size);
  std::memcpy(bytes + head_size, tails_[names_[character].tail].data(), tail_size);
}

// Each keeps its vicinity, which checks itself against the world.
template <int D>
void SavedCharacters<D>::restore(const Bodies<D>& bodies, Characters<D>& characters) const {
  const std::span<const std::uint64_t> stamps = bodies.stamps();
  for (std::size_t i = 0; i < names_.size(); ++i) {
    const auto& [id, stamp, position, tail] = names_[i];
    if (id.index < stamps.size() && stamps[id.index] == stamp) {
      Character<D>& character = characters.record(id);
      prefetch_later(characters.records_, character);
      give(i, character.state);
      character.rest.reset();
    } else {
      CharacterState<D> state;
      give(i, state);
      characters.put(id, *profiles_[i], state);
    }
  }
}

template class SavedCharacters<2>;
template class SavedCharacters<3>;

}  // namespace surefoot::detail
