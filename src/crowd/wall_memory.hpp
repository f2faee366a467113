// What units remember of walls and characters from one step to the next.
#pragma once

#include <cstdint>
#include <span>

#include "crowd/units.hpp"

namespace surefoot::detail {

// How far a unit has got in passing the character that it touches; see character_walls.hpp.
enum class Passing : std::uint8_t { unmet, met, turning_left, turning_right, turned };

// A byte for each slot, so that threads can write those of different units. A crowd whose walls
// never change, and that no character blocks, needs none.
class WallMemory {
 public:
  // Call before anything is written.
  void make_room(const Units& units) { grow_to(bytes_, units.links.size()); }
  // For a unit that has just been put down.
  void clear(std::uint32_t slot) {
    if (slot < bytes_.size()) bytes_[slot] = 0;
  }

  // In the last step.
  bool was_crushed(std::uint32_t slot) const { return (byte(slot) & crushed_before) != 0; }
  // Then or since.
  bool is_crushed(std::uint32_t slot) const { return (byte(slot) & crushed_bits) != 0; }
  void crush(std::uint32_t slot) {
    if (slot < bytes_.size()) bytes_[slot] |= crushed_now;
  }
  // At least the slots for which `was_crushed` holds, in order. Their units may have been removed.
  std::span<const std::uint32_t> crushed_slots() const { return crushed_slots_; }

  Passing passing(std::uint32_t slot) const { return Passing(byte(slot) >> passing_shift); }
  void set_passing(std::uint32_t slot, Passing passing) {
    bytes_[slot] = static_cast<std::uint8_t>((bytes_[slot] & crushed_bits) |
                                             static_cast<unsigned>(passing) << passing_shift);
  }

  void forget_passing(std::uint32_t slot) {
    if (slot < bytes_.size()) bytes_[slot] &= crushed_bits;
  }

  void finish_step() {
    crushed_slots_.clear();
    std::uint8_t any = 0;
    for (const std::uint8_t bits : bytes_) any |= bits;
    if ((any & crushed_bits) == 0) return;
    for (std::uint32_t slot = 0; slot < bytes_.size(); ++slot) {
      const bool crushed = (bytes_[slot] & crushed_now) != 0;
      bytes_[slot] = (bytes_[slot] & ~crushed_bits) | (crushed ? crushed_before : 0);
      if (crushed) crushed_slots_.push_back(slot);
    }
  }

 private:
  friend class SavedCrowd;

  static constexpr std::uint8_t crushed_before = 1, crushed_now = 2, crushed_bits = 3;
  static constexpr int passing_shift = 2;

  std::uint8_t byte(std::uint32_t slot) const { return slot < bytes_.size() ? bytes_[slot] : 0; }

  Array<std::uint8_t> bytes_;
  Array<std::uint32_t> crushed_slots_;
};

}  // namespace surefoot::detail
