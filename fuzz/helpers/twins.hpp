// Two worlds that must stay the same. The first is given every call. The second is given only the
// changes that the first accepted, and runs the scalar kernels. So a refused call that changes
// something, or a kernel that differs, sets them apart.
#pragma once

#include <type_traits>
#include <vector>

#include <surefoot/world2.hpp>
#include <surefoot/world3.hpp>

#include "frame.hpp"
#include "helpers/choices.hpp"

namespace surefoot::fuzz {

template <int D>
struct Twins {
  using WorldType = std::conditional_t<D == 2, World2, World3>;

  /// Gives `call` the second world.
  template <class Call>
  auto on_second(const Call& call) {
    const Simd usual = simd();
    set_simd(Simd::scalar);
    auto result = call(second);
    set_simd(usual);
    return result;
  }

  template <class Call>
  void change(const Call& call) {
    const auto result = call(first);
    if (!result) return expect(*result.error().message != 0, "a refusal gives no reason");
    expect(on_detour || on_second(call), "only one of the twins accepts a call");
    ++changes;
    if constexpr (requires { result->generation; }) handles.push_back(*result);
  }

  /// Any that was ever given out, stale or not, or one that never was.
  BodyId handle(Choices& choices) const {
    const std::uint32_t pick = choices.below(256);
    if (pick < 248 && !handles.empty()) return handles[handles.size() - 1 - pick % handles.size()];
    return {choices.below(4) << choices.below(32), choices.below(4) << choices.below(32)};
  }

  WorldType first, second;
  std::vector<BodyId> handles;
  std::size_t changes = 0;
  /// The changes are to be rolled back, so the second gets none.
  bool on_detour = false;
  Snapshot<D> snapshot;
};

/// Each makes one call of its kind, and checks what comes back.
template <int D>
void ask_world(Twins<D>& twins, Choices& choices);
template <int D>
void ask_of_shapes(Choices& choices);
template <int D>
void change_character(Twins<D>& twins, Choices& choices);
void change_crowd(Twins<2>& twins, Choices& choices);
void try_flow_field(Twins<2>& twins, Choices& choices);

}  // namespace surefoot::fuzz
