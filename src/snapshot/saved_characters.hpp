// A world's characters as they were, in the order of their bodies' slots.
#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "world/characters.hpp"

namespace surefoot::detail {

template <int D>
class SavedCharacters {
 public:
  // `characters` is null if the world has never had one.
  void save(const Bodies<D>& bodies, const Characters<D>* characters);
  // Comes before the bodies are restored.
  void restore(const Bodies<D>& bodies, Characters<D>& characters) const;

  // For a character whose body is in `bodies`.
  void add(const Bodies<D>& bodies, BodyId id, const movement::Profile<D>& profile,
           const CharacterState<D>& state, const movement::BodyClock& clock);
  void note_rider() { may_have_riders_ = true; }
  movement::Surfaces<D>& surfaces() { return surfaces_; }
  bool empty() const { return entries_.empty() && surfaces_.entries().empty(); }
  Vec<D> position(std::size_t character) const { return entries_[character].position; }

 private:
  // Saving is limited by memory bandwidth. The tail of a state (knockback and jumps) is usually the
  // same as the previous character's, and is then stored only once.
  static constexpr std::size_t head_size = offsetof(CharacterState<D>, memory.knockback);
  static constexpr std::size_t tail_size = sizeof(CharacterState<D>) - head_size;

  struct Entry {
    BodyId id;
    std::uint64_t stamp = 0;  // Its body's, which changes whenever its profile does.
    Vec<D> position;
    std::size_t tail = 0;
    movement::BodyClock clock = {};
  };

  void store_state(std::size_t character, const CharacterState<D>& state,
                   const movement::BodyClock& clock);
  void load_state(std::size_t character, CharacterState<D>& state) const;

  Array<Entry> entries_;
  Array<std::array<std::byte, head_size>> heads_;
  Array<std::array<std::byte, tail_size>> tails_;
  Array<std::optional<movement::Profile<D>>> profiles_;
  movement::Surfaces<D> surfaces_;
  bool may_have_riders_ = false;
};

}  // namespace surefoot::detail
