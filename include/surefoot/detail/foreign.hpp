/// Knows other libraries' vectors by their members. Not part of the API.
#pragma once

#include <type_traits>

namespace surefoot::detail {

template <class V>
concept HasXy = std::is_arithmetic_v<decltype(V::x)> && std::is_arithmetic_v<decltype(V::y)>;

template <class V>
concept HasW = requires { V::w; };

template <class V>
concept HoldsFractions = std::is_floating_point_v<decltype(V::x)>;

// The sizes keep rectangles out, and let a vector in that is padded to four numbers.
template <class V>
concept ForeignVec2 = HasXy<V> && sizeof(V) == 2 * sizeof(V::x);

template <class V>
concept ForeignVec3 =
    HasXy<V> && std::is_arithmetic_v<decltype(V::z)> && !HasW<V> && sizeof(V) <= 4 * sizeof(V::x);

template <class Q>
concept ForeignQuaternion = HasXy<Q> && HoldsFractions<Q> && HasW<Q> &&
                            std::is_arithmetic_v<decltype(Q::z)> && sizeof(Q) == 4 * sizeof(Q::x);

template <class T>
constexpr void assign(T& to, double value) {
  to = static_cast<T>(value);
}

}  // namespace surefoot::detail
