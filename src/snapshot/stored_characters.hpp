// A character's settings and state in a stored snapshot. Its position is in its state.
#pragma once

#include "base/bytes.hpp"
#include "snapshot/stored_fields.hpp"
#include "snapshot/stored_memory.hpp"
#include "snapshot/version_1.hpp"

namespace surefoot::detail {

template <int D>
void write_character(ByteWriter& out, const CharacterDef<D>& def, const CharacterState<D>& state,
                     const movement::BodyClock& clock) {
  transfer_fields(out, def);
  transfer_fields(out, state);
  ByteWriter measure({});
  transfer_memory(measure, state.memory, clock);
  out(memory_layout);
  out.count(measure.size());
  transfer_memory(out, state.memory, clock);
}

// `def`, `state` and `clock` come with their defaults, and the caller checks them afterwards.
template <int D>
void read_character(ByteReader& in, CharacterDef<D>& def, CharacterState<D>& state,
                    movement::BodyClock& clock) {
  if (in.version() == 1) return read_version_1(in, def, state, clock);
  transfer_fields(in, def);
  transfer_fields(in, state);
  const auto layout = in.next<std::uint32_t>();
  ByteReader block = in.part(in.next<std::uint32_t>());
  if (layout == memory_layout) {
    transfer_memory(block, state.memory, clock);
    block.require_end();
    in.fail(block.error());
  } else {
    // Standing needs the solver's memory. Its next move finds the ground again.
    state.grounded = false;
    state.ground = {};
  }
}

}  // namespace surefoot::detail
