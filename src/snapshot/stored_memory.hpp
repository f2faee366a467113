// The solver's private memory of a character in a stored snapshot.
#pragma once

#include <cstdint>

#include "base/bytes.hpp"
#include "movement/state_fields.hpp"

namespace surefoot::detail {

// Raise this in any release that changes `transfer_memory`, or what a field of it means. Readers
// skip the memory of another layout, so the format's version stays.
inline constexpr std::uint32_t memory_layout = 1;

template <class Number, std::size_t N>
inline constexpr bool is_field<std::array<Number, N>> = is_field<Number>;

// For a `ByteWriter` or a `ByteReader`.
template <class Bytes, class Memory, class Clock>
void transfer_memory(Bytes& bytes, Memory& memory, Clock& clock) {
  movement::visit_memory([&](auto& field) { bytes(field); }, memory);
  bytes(clock.handled, clock.tick_start, clock.tick_age);
}

}  // namespace surefoot::detail
