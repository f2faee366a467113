// Differential testing with two worlds that must stay identical. The first receives every call. The
// second receives only the changes that the first accepted, and runs the scalar kernels. They
// diverge if a failed call changes something, or if a SIMD kernel differs from the scalar one.
#pragma once

#include <type_traits>
#include <vector>

#include <surefoot/world2.hpp>
#include <surefoot/world3.hpp>

#include "harness.hpp"
#include "helpers/choices.hpp"

namespace surefoot::fuzz {

template <int D>
struct Twins {
  using WorldType = std::conditional_t<D == 2, World2, World3>;

  /// Runs `call` on the second world, with the scalar kernels.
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
    if (!result) return expect(*result.error().message != 0, "an error has no message");
    expect(will_roll_back || on_second(call), "only one of the twins accepts a call");
    ++changes;
    if constexpr (requires { result->generation; }) handles.push_back(*result);
  }

  /// Usually a handle that was issued, which may be stale. Sometimes an invented one.
  BodyId handle(Choices& choices) const {
    const std::uint32_t pick = choices.below(256);
    if (pick < 248 && !handles.empty()) return handles[handles.size() - 1 - pick % handles.size()];
    return {choices.below(4) << choices.below(32), choices.below(4) << choices.below(32)};
  }

  WorldType first, second;
  std::vector<BodyId> handles;
  std::size_t changes = 0;
  /// While set, changes go only to the first world, which will be rolled back.
  bool will_roll_back = false;
  Snapshot<D> snapshot;
};

/// Each makes one call of its kind, and checks what comes back.
template <int D>
void query_world(Twins<D>& twins, Choices& choices);
template <int D>
void query_shapes(Choices& choices);
template <int D>
void change_character(Twins<D>& twins, Choices& choices);
void change_crowd(Twins<2>& twins, Choices& choices);
void try_flow_field(Twins<2>& twins, Choices& choices);

}  // namespace surefoot::fuzz
