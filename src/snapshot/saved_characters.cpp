#include "snapshot/saved_characters.hpp"

#include <cstring>

#include "base/prefetch.hpp"

namespace surefoot::detail {
namespace {

// The records are too far apart for the hardware prefetcher.
template <int D>
void prefetch_later(const Array<movement::Character<D>>& records,
                    const movement::Character<D>& now) {
  constexpr std::size_t lead = 6;
  const std::size_t later = static_cast<std::size_t>(&now - records.data()) + lead;
  if (later < records.size())
    prefetch(&records[later], sizeof now.state + sizeof now.id + sizeof now.clock + 8);
}

}  // namespace

template <int D>
void SavedCharacters<D>::save(const Bodies<D>& bodies, const Characters<D>* characters) {
  const VersionedArray<std::uint64_t>& stamps = bodies.stamps();
  std::size_t count = 0;
  tails_.clear();
  const auto save_one = [&](std::uint32_t index) {
    const movement::Character<D>& character = characters->table_[{index}];
    prefetch_later(characters->table_.records, character);
    if (count == entries_.size()) {
      add(bodies, character.id, character.profile, character.state, character.clock);
    } else {
      if (entries_[count].stamp != stamps[index]) {
        entries_[count] = {character.id, stamps[index], {}};
        profiles_[count] = character.profile;
      }
      store_state(count, character.state, character.clock);
    }
    ++count;
  };
  if (characters != nullptr) bodies.each_character(save_one);
  entries_.resize(count);
  heads_.resize(count);
  tails_.reserve(count);  // So that no later save of as many allocates.
  profiles_.resize(count);
  may_have_riders_ = characters != nullptr && characters->table_.may_have_riders;
  if (characters != nullptr) {
    surfaces_ = characters->surfaces();
  } else {
    surfaces_.clear();
  }
}

template <int D>
void SavedCharacters<D>::add(const Bodies<D>& bodies, BodyId id,
                             const movement::Profile<D>& profile, const CharacterState<D>& state,
                             const movement::BodyClock& clock) {
  entries_.push_back({id, bodies.stamps()[id.index], {}});
  heads_.emplace_back();
  profiles_.emplace_back(profile);
  store_state(entries_.size() - 1, state, clock);
}

template <int D>
void SavedCharacters<D>::store_state(std::size_t character, const CharacterState<D>& state,
                                     const movement::BodyClock& clock) {
  const auto* bytes = reinterpret_cast<const std::byte*>(&state);
  std::memcpy(heads_[character].data(), bytes, head_size);
  if (tails_.empty() || std::memcmp(tails_.back().data(), bytes + head_size, tail_size) != 0) {
    std::memcpy(tails_.emplace_back().data(), bytes + head_size, tail_size);
  }
  entries_[character].position = state.position;
  entries_[character].clock = clock;
  entries_[character].tail = tails_.size() - 1;
}

template <int D>
void SavedCharacters<D>::load_state(std::size_t character, CharacterState<D>& state) const {
  auto* bytes = reinterpret_cast<std::byte*>(&state);
  std::memcpy(bytes, heads_[character].data(), head_size);
  std::memcpy(bytes + head_size, tails_[entries_[character].tail].data(), tail_size);
}

// Characters keep their contact caches, which check themselves against the change log.
template <int D>
void SavedCharacters<D>::restore(const Bodies<D>& bodies, Characters<D>& characters) const {
  characters.table_.surfaces = surfaces_;
  characters.table_.may_have_riders = may_have_riders_;
  const VersionedArray<std::uint64_t>& stamps = bodies.stamps();
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const auto& [id, stamp, position, tail, clock] = entries_[i];
    if (id.index < stamps.size() && stamps[id.index] == stamp) {
      movement::Character<D>& character = characters.table_[id];
      prefetch_later(characters.table_.records, character);
      load_state(i, character.state);
      character.clock = clock;
      character.sleep.wake();
    } else {
      CharacterState<D> state;
      load_state(i, state);
      characters.put(id, *profiles_[i], state, clock);
    }
  }
}

template class SavedCharacters<2>;
template class SavedCharacters<3>;

}  // namespace surefoot::detail
