// A world's characters as they were, in the order of their bodies' slots.
#pragma once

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
           const CharacterState<D>& state);
  bool empty() const { return names_.empty(); }

 private:
  struct Name {
    BodyId id;
    std::uint64_t stamp = 0;  // Its body's, which changes whenever its profile does.
  };

  Array<Name> names_;
  Array<CharacterState<D>> states_;
  Array<std::optional<movement::Profile<D>>> profiles_;
};

}  // namespace surefoot::detail
