#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include <surefoot/math.hpp>

namespace surefoot::detail {

// If the closed outline crosses or touches itself, the corner at which that was found. There are at
// least three corners, all from `without_tiny`, and none equals the next.
std::optional<std::uint32_t> find_self_intersection(std::span<const Vec2> corners);

}  // namespace surefoot::detail
