#pragma once

namespace surefoot::detail {

// Emscripten 3.1 has no `std::bit_cast`, but every compiler has what that is made of.
template <class To, class From>
constexpr To bit_cast(const From& from) {
  return __builtin_bit_cast(To, from);
}

}  // namespace surefoot::detail
